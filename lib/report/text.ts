import { groupBy } from "@/lib/model/collections";
import { VERDICTS, gravest } from "@/lib/model/finding";
import { counted } from "@/lib/model/prose";
import type { JsonFinding, JsonReport } from "./json";
import { ACTION_SYMBOLS, CAUSE_LABELS, VERDICT_LABELS, printable, resourceLabel } from "./labels";
import { effectOf } from "./summary";

/** A longer fix is left to the JSON report and the page. */
const MAX_SNIPPET_LINES = 24;

/** For a terminal: the answer, then each resource under its gravest verdict. */
export function renderText(report: JsonReport): string {
  const { summary, findings, drift, warnings } = report;
  const resources = [...groupBy(findings, (finding) => resourceLabel({ ...finding, unit: finding.unit ?? "" }))];
  const lines = [summary.headline, ...warnings.map((warning) => `Warning: ${warning}`)];
  for (const verdict of VERDICTS.toReversed()) {
    const group = resources.filter(([, own]) => gravest(own) === verdict);
    if (group.length > 0)
      lines.push("", `${VERDICT_LABELS[verdict].toUpperCase()} (${counted(group.length, "resource")})`);
    for (const [label, own] of group)
      lines.push("", resourceLine(label, own[0]!), own.flatMap(findingLines).join("\n"));
  }

  const outside = drift.filter(({ verdict }) => verdict !== "noise");
  if (drift.length > 0)
    lines.push(
      "",
      `CHANGED OUTSIDE TERRAFORM, WITH NO PLANNED CHANGE (${counted(drift.length, "difference")}, ${drift.length - outside.length} of them noise)`,
    );
  for (const { address, explanation } of outside) lines.push(`  ${printable(address)}: ${explanation}`);
  return `${lines.join("\n")}\n`;
}

function resourceLine(label: string, { action, replacement }: JsonFinding): string {
  const effect = effectOf({ section: "plan", action }, replacement);
  return `${ACTION_SYMBOLS[action]} ${label}  (${effect})`;
}

function findingLines(finding: JsonFinding): string[] {
  const { verdict, cause, explanation, evidence, settledBy, fixes } = finding;
  const tags = [
    VERDICT_LABELS[verdict],
    cause !== "change" && CAUSE_LABELS[cause],
    finding.forcesReplacement && "forces replacement",
    finding.accepted && "accepted",
  ];
  const lines = [`    [${tags.filter(Boolean).join(", ")}] ${explanation}`];
  // The explanation of a plain change already shows both values.
  if (cause !== "change" || finding.roots || verdict !== "real")
    lines.push(...evidence.map((line) => `      - ${line}`));
  if (settledBy) lines.push(`      To settle it: ${settledBy}`);
  const [fix] = fixes;
  if (!fix) return lines;
  const snippet = fix.snippet ? fix.snippet.split("\n", MAX_SNIPPET_LINES + 1) : [];
  const shown = snippet.length > MAX_SNIPPET_LINES ? ["(too long to show here; see --format json)"] : snippet;
  return [
    ...lines,
    `      Fix: ${fix.title}`,
    ...shown.map((line) => `        ${printable(line)}`),
    ...(fix.caveat ? [`        ${fix.caveat}`] : []),
  ];
}
