import { randomBytes } from "node:crypto";
import { analyze } from "@/lib/analyze/analyze";
import { tuneForOneAnalysis } from "@/lib/analyze/tuning";
import { afterApplying } from "@/lib/history/previous";
import { holdsPlan, type RedactedReport } from "@/lib/model/report";
import { toJsonReport } from "@/lib/report/json";
import { renderMarkdown } from "@/lib/report/markdown";
import { renderText } from "@/lib/report/text";
import { CommandError } from "./errors";
import { EXIT_FAIL_ON, meetsFailOn } from "./fail-on";
import type { NamedFile } from "./files";
import type { OutputOptions } from "./options";

export interface AnalyzeOptions extends OutputOptions {
  previous?: string;
}

/** `files` starts with the previous plan, where there is one. */
export function analyzeCommand(files: NamedFile[], { previous, format, failOn }: AnalyzeOptions): void {
  tuneForOneAnalysis();
  const report = previous === undefined ? analyze(files, { isOnlyPrinted: true }).report : reportAfterApply(files);
  const json = toJsonReport(report);
  process.stdout.write(
    format === "json"
      ? `${JSON.stringify(json, null, 2)}\n`
      : format === "markdown"
        ? renderMarkdown(report)
        : renderText(json),
  );
  if (meetsFailOn(json, failOn)) process.exitCode = EXIT_FAIL_ON;
}

function reportAfterApply(files: NamedFile[]): RedactedReport {
  const options = { digestKey: randomBytes(32), isOnlyPrinted: true };
  const previous = analyze(files.slice(0, 1), options);
  if (!holdsPlan(previous.report.meta))
    throw new CommandError(`${files[0]?.name}: --previous takes the plan that was applied, and this is not a plan.`);
  return afterApplying(previous, analyze(files.slice(1), options));
}
