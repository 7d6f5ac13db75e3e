import { whyNotApplied, type Report, type Trace, type TracedRow } from "@/lib/model/report";
import { rowsOf, withJudgements } from "@/lib/model/rows";
import { emptyMemory, type HistoryRun } from "./memory";
import { advance } from "./record";

export interface TracedReport<R extends Report = Report> {
  report: R;
  traces: Trace[];
}

export const tracedRows = ({ report, traces }: TracedReport): TracedRow[] =>
  rowsOf(report.resources).map((row) => ({ ...row, trace: traces[row.id]! }));

/** The history of two runs, with no server: `previous` was applied, and `current` is the very next plan. */
export function afterApplying<R extends Report>(previous: TracedReport, current: TracedReport<R>): R {
  const run = (traced: TracedReport, applied: boolean): HistoryRun => ({
    id: "",
    at: 0,
    seq: 0,
    receivedAt: 0,
    proposed: false,
    applied,
    complete: traced.report.meta.complete,
    rows: tracedRows(traced),
  });
  const memory = emptyMemory();
  advance(memory, run(previous, !whyNotApplied(previous.report.meta)));
  const judgements = advance(memory, run(current, false));
  return {
    ...current.report,
    resources: current.report.resources.map((resource) => withJudgements(resource, judgements)),
  };
}
