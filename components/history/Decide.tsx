"use client";

import type { ReactNode } from "react";
import { api } from "../api";
import { FormDialog } from "../ui/FormDialog";

/** Which items a decision is about: some by id, or a row of the review, as they were when the page was made. */
export type DecisionTarget = ({ items: string[] } | { group: object }) & { asOf?: string };

interface Form {
  opener: string;
  title: string;
  explanation: string;
  needsNote?: boolean;
}

const FORMS = {
  accept: {
    opener: "Accept",
    title: "Accept this permadiff",
    needsNote: true,
    explanation:
      "This covers the diff in the latest tracked plan. It stays visible, and no longer fails a pipeline by its verdict. If its cause, its planned value or anything upstream of it changes, it counts again.",
  },
  real: {
    opener: "Mark as real",
    title: "Mark this as a real change",
    explanation: "This very diff is then shown as real wherever it appears.",
  },
  resolve: {
    opener: "Mark as resolved",
    title: "Mark this as resolved",
    explanation: "If a later plan shows it, it is listed as returned.",
  },
  reopen: {
    opener: "Take back the decision",
    title: "Take back the last decision",
    explanation: "The item is no longer accepted, marked as real or marked as resolved.",
  },
  link: {
    opener: "Link an issue",
    title: "Link the upstream issue",
    explanation: "Where the provider's maintainers, or your team, track the fix.",
  },
  note: {
    opener: "Add a note",
    title: "Add a note",
    explanation: "Your name and the time are kept with it.",
    needsNote: true,
  },
} satisfies Record<string, Form>;

/** In the reader's time zone, as a date field takes it. Swedish happens to write dates that way. */
const today = (): string => new Date().toLocaleDateString("sv");

export function Decide({
  kind,
  target,
  isSmall,
}: {
  kind: keyof typeof FORMS;
  target: DecisionTarget;
  isSmall?: boolean;
}): ReactNode {
  const { opener, title, explanation, needsNote }: Form = FORMS[kind];
  const send = ({ note, url, until }: Record<string, string>): Promise<unknown> =>
    api("/api/v1/decisions", "POST", {
      ...target,
      kind,
      note,
      url,
      expiresAt: until && new Date(`${until}T23:59:59`).toISOString(),
    });
  return (
    <FormDialog
      opener={opener}
      openerClass={isSmall ? "button small" : "button"}
      title={title}
      submit="Save"
      onSubmit={send}
    >
      <p className="muted">
        {explanation}
        {"group" in target && " This goes for every stack in the row."}
      </p>
      {kind === "link" ? (
        <label className="field">
          URL <input name="url" type="url" required placeholder="https://" />
        </label>
      ) : (
        <label className="field">
          Note <textarea name="note" rows={3} maxLength={4000} required={needsNote} />
        </label>
      )}
      {kind === "accept" && (
        <label className="field">
          <span>
            Until <span className="muted">(optional)</span>
          </span>
          <input name="until" type="date" onFocus={({ target }) => (target.min = today())} />
        </label>
      )}
    </FormDialog>
  );
}
