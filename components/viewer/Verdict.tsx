import type { ReactNode } from "react";
import type { Verdict } from "@/lib/model/finding";
import { VERDICT_LABELS } from "@/lib/report/labels";

const SHAPES: Record<Verdict, ReactNode> = {
  hazard: <path d="M6 1 11.5 11H.5z" />,
  real: <rect x="1.5" y="1.5" width="9" height="9" rx="1.5" />,
  suspect: (
    <>
      <circle cx="6" cy="6" r="4.5" fill="none" strokeWidth="1.5" stroke="currentColor" />
      <path d="M6 1.5a4.5 4.5 0 0 0 0 9z" />
    </>
  ),
  noise: <circle cx="6" cy="6" r="4.25" fill="none" strokeWidth="2" stroke="currentColor" />,
};

/** Each verdict has a shape of its own, so that colour is never the only signal. */
export function VerdictIcon({ verdict, labelled }: { verdict: Verdict; labelled?: boolean }): ReactNode {
  return (
    <svg
      className={`verdict-icon is-${verdict}`}
      viewBox="0 0 12 12"
      fill="currentColor"
      {...(labelled ? { role: "img", "aria-label": VERDICT_LABELS[verdict] } : { "aria-hidden": true })}
    >
      {SHAPES[verdict]}
    </svg>
  );
}

export function VerdictBadge({ verdict }: { verdict: Verdict }): ReactNode {
  return (
    <span className={`verdict is-${verdict}`}>
      <VerdictIcon verdict={verdict} />
      {VERDICT_LABELS[verdict]}
    </span>
  );
}
