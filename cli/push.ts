import { randomUUID } from "node:crypto";
import { basename } from "node:path";
import type { JsonReport } from "@/lib/report/json";
import { renderText } from "@/lib/report/text";
import { detectCi } from "./ci";
import { call, type ServerOptions } from "./client";
import { EXIT_FAIL_ON, meetsFailOn } from "./fail-on";
import { readFiles } from "./files";
import type { OutputOptions } from "./options";

export interface PushOptions extends ServerOptions, OutputOptions {
  stack: string;
  proposed?: boolean;
  tracked?: boolean;
  afterApply?: boolean;
  commit?: string;
  branch?: string;
  ciUrl?: string;
  idempotencyKey?: string;
}

export async function pushCommand(paths: string[], options: PushOptions): Promise<void> {
  const ci = detectCi(process.env);
  const { stack, afterApply, commit = ci.commit, branch = ci.branch, ciUrl = ci.ciUrl, format } = options;
  const proposed = options.proposed ?? (ci.proposed && !options.tracked);
  const form = new FormData();
  for (const [name, value] of Object.entries({ stack, proposed, afterApply, commit, branch, ciUrl }))
    if (value) form.set(name, String(value));
  for (const { name, bytes } of await readFiles(paths))
    form.append("file", new Blob([bytes as Buffer<ArrayBuffer>]), basename(name));

  // One key for all tries, so that an answer that was lost on its way makes no second run.
  const headers = { "Idempotency-Key": encodeURIComponent(options.idempotencyKey ?? randomUUID()) };
  const { id, url } = JSON.parse(await call(options, "/api/v1/runs", { method: "POST", body: form, headers })) as {
    id: string;
    url: string;
  };
  const report = JSON.parse(await call(options, `/api/v1/runs/${id}/report`)) as JsonReport;

  if (format === "markdown") process.stdout.write(await call(options, `/api/v1/runs/${id}/report?format=markdown`));
  else
    process.stdout.write(
      format === "json"
        ? `${JSON.stringify({ id, url, ...report }, null, 2)}\n`
        : `${renderText(report)}\nRun ${id}: ${url}\n`,
    );
  if (meetsFailOn(report, options.failOn)) process.exitCode = EXIT_FAIL_ON;
}

export async function appliedCommand(idOrLink: string, options: ServerOptions & { justNow?: boolean }): Promise<void> {
  const runId = /\/runs\/([\w-]+)/.exec(idOrLink)?.[1] ?? idOrLink;
  const body = JSON.stringify({ justNow: options.justNow });
  await call(options, `/api/v1/runs/${encodeURIComponent(runId)}/applied`, { method: "POST", body });
  console.log(`Run ${runId} is marked as applied.`);
}
