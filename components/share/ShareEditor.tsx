"use client";

import { keepPreviousData, useMutation, useQuery } from "@tanstack/react-query";
import { useMemo, useState, type ReactNode } from "react";
import { counted } from "@/lib/model/prose";
import { bugReport, isProvidersFault } from "@/lib/report/bug-report";
import { findingMarkdown, renderMarkdown } from "@/lib/report/markdown";
import type { SharedReport } from "@/lib/report/share-text";
import type { ShareInfo } from "@/lib/server/shares";
import { api, request } from "../api";
import { Problem } from "../ui/Problem";
import { CopyButton } from "../viewer/CopyButton";
import { SharedView } from "../viewer/SharedView";
import { Snippet } from "../viewer/Snippet";

interface Props {
  runId: string;
  scope: { finding?: number; resource?: number };
  linksAreOn: boolean;
  startsWithBugReport: boolean;
}

const EXPIRIES = { "1": "1 day", "7": "7 days", "30": "30 days", "365": "1 year", never: "Never" };

function saveAs(blob: Blob, name: string): void {
  const link = Object.assign(document.createElement("a"), { href: URL.createObjectURL(blob), download: name });
  link.click();
  URL.revokeObjectURL(link.href);
}

/** Chooses what a share holds, above a preview of exactly what a visitor will get. */
export function ShareEditor({ runId, scope, linksAreOn, startsWithBugReport }: Props): ReactNode {
  const [anonymize, setAnonymize] = useState(true);
  // What is hidden is named as it is shown, so each setting of the switch has its own list.
  const [hidden, setHidden] = useState<Record<string, string[]>>({});
  const [expiry, setExpiry] = useState("30");
  const hide = hidden[String(anonymize)] ?? [];
  const body = { ...scope, anonymize, hide, expiresInDays: expiry === "never" ? null : Number(expiry) };
  const path = `/api/v1/runs/${runId}/shares`;

  const preview = useQuery({
    queryKey: [path, scope, anonymize, hide],
    queryFn: async () => (await request(`${path}/preview`, "POST", body)).text(),
    placeholderData: keepPreviousData,
    gcTime: 0,
  });
  const create = useMutation({
    mutationFn: (sent: typeof body) => api<ShareInfo & { url: string }>(path, "POST", sent),
  });
  const download = useMutation({
    mutationFn: async () => saveAs(await (await request(`${path}/file`, "POST", body)).blob(), "plansift-share.html"),
  });
  const isCurrent = preview.isSuccess && !preview.isPlaceholderData;
  const link = JSON.stringify(create.variables) === JSON.stringify(body) ? create.data?.url : undefined;

  return (
    <div className="stack">
      <div className="card stack share-controls">
        <div className="actions between">
          <div className="actions">
            <label className="check">
              <input
                type="checkbox"
                role="switch"
                checked={anonymize}
                onChange={(event) => setAnonymize(event.target.checked)}
              />{" "}
              <strong>Anonymize</strong>
            </label>
            <span className="muted">
              {hide.length > 0 ? (
                <>
                  {counted(hide.length, "value")} hidden.{" "}
                  <button
                    type="button"
                    className="link"
                    onClick={() => setHidden({ ...hidden, [String(anonymize)]: [] })}
                  >
                    Show again
                  </button>
                </>
              ) : (
                "Click any value in the preview to hide it too."
              )}
            </span>
          </div>
          <div className="actions">
            {linksAreOn && (
              <label className="check">
                Expires{" "}
                <select value={expiry} onChange={(event) => setExpiry(event.target.value)}>
                  {Object.entries(EXPIRIES).map(([value, label]) => (
                    <option key={value} value={value}>
                      {label}
                    </option>
                  ))}
                </select>
              </label>
            )}
            <button
              type="button"
              className="button"
              disabled={!isCurrent || download.isPending}
              onClick={() => download.mutate()}
            >
              Download as HTML
            </button>
            {linksAreOn && (
              <button
                type="button"
                className="button primary"
                disabled={!isCurrent || create.isPending || link !== undefined}
                onClick={() => create.mutate(body)}
              >
                Create link
              </button>
            )}
          </div>
        </div>
        {!linksAreOn && (
          <p className="muted">An admin has switched public links off. The file and the Markdown still work.</p>
        )}
        {!anonymize && (
          <p className="notice warn">Real names, ids and addresses are in this share. Secrets stay masked.</p>
        )}
        <Problem error={preview.error ?? create.error ?? download.error} />
        {link && (
          <div className="stack" role="status">
            <Snippet code={link} label="Copy the share link" />
            <p className="muted">
              Anyone with this link can open it, with no sign-in. You can revoke it under <a href="/shares">Shares</a>.
            </p>
          </div>
        )}
      </div>
      {preview.data ? (
        <Previews
          json={preview.data}
          link={link}
          startsWithBugReport={startsWithBugReport}
          onHide={(value) => setHidden({ ...hidden, [String(anonymize)]: [...hide, value] })}
        />
      ) : (
        !preview.error && <p className="empty">Making the preview…</p>
      )}
    </div>
  );
}

function Previews({
  json,
  link,
  startsWithBugReport,
  onHide,
}: {
  json: string;
  link?: string;
  startsWithBugReport: boolean;
  onHide(value: string): void;
}): ReactNode {
  const [chosen, setChosen] = useState(startsWithBugReport ? "Bug report for the provider" : "Page");
  const texts = useMemo(() => {
    const { report, scope } = JSON.parse(json) as SharedReport;
    const [resource] = report.resources;
    const finding = scope === "finding" ? resource?.findings[0] : undefined;
    if (!resource || !finding) return new Map([["Markdown", renderMarkdown(report, link)]]);
    const made = new Map([["Markdown", findingMarkdown(resource, finding, link)]]);
    return isProvidersFault(resource, finding)
      ? made.set("Bug report for the provider", bugReport(report.meta, resource, finding, link))
      : made;
  }, [json, link]);
  const text = texts.get(chosen);

  return (
    <>
      <div className="actions between">
        <span className="switch" role="group" aria-label="Preview">
          {["Page", ...texts.keys()].map((name) => (
            <button
              key={name}
              type="button"
              aria-pressed={name === (text ? chosen : "Page")}
              onClick={() => setChosen(name)}
            >
              {name}
            </button>
          ))}
        </span>
        {text ? (
          <CopyButton className="button primary" text={text}>
            Copy the Markdown
          </CopyButton>
        ) : (
          <span className="muted">Exactly what a visitor will see</span>
        )}
      </div>
      {text ? (
        <pre className="card markdown-preview">{text}</pre>
      ) : (
        <div className="share-frame">
          <SharedView json={json} onHideValue={onHide} />
        </div>
      )}
    </>
  );
}
