import { randomBytes } from "node:crypto";
import { analyze } from "@/lib/analyze/analyze";
import { afterApplying } from "@/lib/history/previous";
import type { RedactedReport } from "@/lib/model/report";
import { toJsonReport } from "@/lib/report/json";
import { renderMarkdown } from "@/lib/report/markdown";
import { renderText } from "@/lib/report/text";
import { CommandError } from "./errors";
import { EXIT_FAIL_ON, meetsFailOn } from "./fail-on";
import { readFiles } from "./files";
import type { OutputOptions } from "./options";

export interface AnalyzeOptions extends OutputOptions {
  previous?: string;
}

export async function analyzeCommand(paths: string[], { previous, format, failOn }: AnalyzeOptions): Promise<void> {
  const report = await reportFor(paths, previous);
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

async function reportFor(paths: string[], previousPath: string | undefined): Promise<RedactedReport> {
  if (previousPath === undefined) return analyze(await readFiles(paths)).report;
  const files = await readFiles([previousPath, ...paths]);
  const key = randomBytes(32);
  const previous = analyze(files.slice(0, 1), key);
  if (!["json", "text"].includes(previous.report.meta.source))
    throw new CommandError(`${previousPath}: --previous takes the plan that was applied, and this is not a plan.`);
  return afterApplying(previous, analyze(files.slice(1), key));
}
