import { gravest } from "@/lib/model/finding";
import { needOf } from "@/lib/model/need";
import { formatPath } from "@/lib/model/path";
import { counted } from "@/lib/model/prose";
import type { Report } from "@/lib/model/report";
import { rowsOf } from "@/lib/model/rows";
import { CAUSE_LABELS, VERDICT_LABELS, printable } from "./labels";
import { Narrator } from "./narrator";
import { effectOf, headline, summarize } from "./summary";

export type ScopeKind = "run" | "resource" | "finding";

/** A frozen copy, as a visitor gets it. */
export interface SharedReport {
  scope: ScopeKind;
  anonymized: boolean;
  report: Report;
}

/** A share's heading, which is also what its link unfurls to. */
export function describeShare({ scope, report }: SharedReport): { title: string; summary: string } {
  const [resource] = report.resources;
  const [finding] = resource?.findings ?? [];
  if (scope === "run" || !resource || !finding)
    return {
      title: `A ${report.meta.tool} plan, sifted`,
      summary: headline(report.meta, summarize(rowsOf(report.resources))),
    };

  const subject = printable(resource.type || "an output");
  if (scope === "resource") {
    const effect = effectOf(resource, needOf(resource, resource.findings));
    return {
      title: `${VERDICT_LABELS[gravest(resource.findings)]} in ${subject}`,
      summary: `${counted(resource.findings.length, "finding")}. Effect of applying: ${effect}.`,
    };
  }
  const returned = finding.standing?.confirmed
    ? ` It returned after ${counted(finding.standing.applies, "apply", "applies")}.`
    : "";
  return {
    title: `${CAUSE_LABELS[finding.cause]} in ${subject}${finding.path.length > 0 ? `: ${printable(formatPath(finding.path))}` : ""}`,
    summary: `${VERDICT_LABELS[finding.verdict]}. ${new Narrator(resource).text(finding.explanation)}${returned}`,
  };
}
