import { graver, gravest } from "@/lib/model/finding";
import type { Judgement, TracedRow } from "@/lib/model/report";
import { originOf, type Memory } from "./memory";

/** Raise this when items are to be told apart in another way. Decisions on older items then need a migration. */
const FINGERPRINT_VERSION = 1;

export interface TrackedJudgement extends Judgement {
  /** The item that the finding is a sighting of. Real changes are not tracked. */
  fingerprint?: string;
  /** Changes with the cause, the planned value and anything upstream. A person's decision holds for one signature. */
  signature?: string;
}

/** What history makes of each finding of a run, by finding id. */
export function judge(memory: Memory, rows: TracedRow[]): Map<number, TrackedJudgement> {
  const judgements = new Map(rows.map((row) => [row.id, judgeAlone(memory, row)]));
  for (const row of rows) {
    const judgement = judgements.get(row.id)!;
    const roots = row.roots?.flatMap((id) => judgements.get(id) ?? []) ?? [];
    if (row.cause === "cascade" && roots.length > 0) {
      if (!roots.every(({ standing }) => standing.confirmed))
        judgement.standing = { ...judgement.standing, confirmed: false, applies: 0 };
      judgement.verdict = row.trace.followsRoots ? gravest(roots) : graver(row.verdict, gravest(roots));
    }
    if (row.resource.section === "plan" && judgement.cause !== "change" && judgement.cause !== "drift") {
      const { trace } = row;
      judgement.fingerprint = `${FINGERPRINT_VERSION}:${originOf(memory, trace.owner ?? trace)}:${(trace.owner ?? trace).path}`;
      judgement.signature = [judgement.cause, trace.planned, trace.inputs, trace.upstream].join(":");
    }
  }
  return judgements;
}

function judgeAlone(memory: Memory, row: TracedRow): TrackedJudgement {
  const { cause, verdict, trace } = row;
  const unconfirmed: TrackedJudgement = { cause, verdict, standing: { confirmed: false, applies: 0 } };
  const last = memory.lastActions[originOf(memory, trace)];
  if (!last || trace.planned === undefined) return unconfirmed;

  const isNextPlan = last.plan === memory.plans;
  const write = last.writes.find(({ path, planned }) => path === trace.path && planned === trace.planned);
  const hasChangedSince = (block: string): boolean => (memory.realChanges[block] ?? 0) > last.plan;
  if (trace.upstream !== "" || trace.dependsOn.some(hasChangedSince) || (write && write.inputs !== trace.inputs)) {
    return write ? { cause, verdict, standing: { ...unconfirmed.standing, upstreamChanged: true } } : unconfirmed;
  }
  const byCreate =
    isNextPlan &&
    row.resource.action !== "create" &&
    trace.attributes.some((attribute) => last.created?.includes(attribute));
  // A stand-in that follows the newest of something has really moved on if the current value has.
  const hasMovedOn = trace.current !== undefined && write !== undefined && write.current !== trace.current;
  if ((!write && !byCreate) || hasMovedOn) return unconfirmed;

  const standing = { confirmed: true, applies: (write?.applies ?? 0) + 1 };
  if (cause === "change" || cause === "drift")
    return isNextPlan && verdict !== "hazard" ? { cause: "recurring", verdict: "suspect", standing } : unconfirmed;
  return { cause, verdict: write ? trace.ifConfirmed : verdict, standing };
}
