import { gravest, type Verdict } from "./finding";
import type { ResourceHead } from "./report";

export type Need = "needless" | "maybe-needless";

/** Whether a replacement is forced by nothing but permadiffs. */
export function needOf(
  resource: ResourceHead,
  findings: { verdict: Verdict; forcesReplacement: boolean }[],
): Need | undefined {
  const forcing = resource.blamesAttributes ? findings.filter(({ forcesReplacement }) => forcesReplacement) : [];
  if (forcing.length === 0) return undefined;
  const verdict = gravest(forcing);
  return verdict === "noise" ? "needless" : verdict === "suspect" ? "maybe-needless" : undefined;
}
