import { graver, gravest } from "@/lib/model/finding";
import type { Judgement, Trace, TracedRow } from "@/lib/model/report";
import { originOf, type Memory } from "./memory";

/** Raise this when items are to be told apart in another way. Decisions on older items then need a migration. */
const FINGERPRINT_VERSION = 1;

export interface TrackedJudgement extends Judgement {
  /** The item that the finding is a sighting of. Real changes are not tracked. */
  fingerprint?: string;
  /** A person's decision holds for one signature. */
  signature?: string;
}

export interface Sighting {
  row: TracedRow;
  judgement: TrackedJudgement;
}

export function fingerprintOf(memory: Memory, trace: Trace): string {
  const place = trace.owner ?? trace;
  return `${FINGERPRINT_VERSION}:${originOf(memory, place)}:${place.path}`;
}

/** Changes with what a finding plans, and with anything upstream of it in its own plan. */
export const contentOf = ({ planned, inputs, upstream }: Trace): string => [planned, inputs, upstream].join(":");

/** Also changes with the cause, with the harm, and with each real change that is applied upstream. */
function signatureOf(memory: Memory, { trace, forcesReplacement }: TracedRow, { cause, verdict }: Judgement): string {
  const changes = trace.dependsOn.flatMap((block) => memory.realChanges[block] ?? []);
  const [latest] = changes.sort((a, b) => b.apply - a.apply);
  const harm = (verdict === "hazard" ? "h" : "") + (forcesReplacement ? "r" : "");
  return [cause, harm, contentOf(trace), latest?.run].join(":");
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
      judgement.fingerprint = fingerprintOf(memory, row.trace);
      judgement.signature = signatureOf(memory, row, judgement);
    }
  }
  return judgements;
}

function judgeAlone(memory: Memory, row: TracedRow): TrackedJudgement {
  const { cause, verdict, trace } = row;
  const unconfirmed: TrackedJudgement = { cause, verdict, standing: { confirmed: false, applies: 0 } };
  const last = memory.lastActions[originOf(memory, trace)];
  if (!last || !trace.canRepeat) return unconfirmed;

  const isNextPlan = last.plans === memory.plans;
  const write = last.writes.find(({ path, planned }) => path === trace.path && planned === trace.planned);
  const hasChangedSince = (block: string): boolean => (memory.realChanges[block]?.apply ?? 0) > last.apply;
  if (trace.upstream !== "" || trace.dependsOn.some(hasChangedSince) || (write && write.inputs !== trace.inputs)) {
    const looksTheSame = write?.cause === cause;
    return looksTheSame
      ? { cause, verdict, standing: { ...unconfirmed.standing, upstreamChanged: true } }
      : unconfirmed;
  }
  const byCreate =
    isNextPlan &&
    row.resource.action !== "create" &&
    trace.attributes.some((attribute) => last.created?.includes(attribute));
  // What a stand-in stood for is gone: a newer release has come, or someone has narrowed the list.
  const hasMovedOn = trace.current !== undefined && write?.current?.some((part) => !trace.current?.includes(part));
  if ((!write && !byCreate) || hasMovedOn) return unconfirmed;

  const standing = { confirmed: true, applies: (write?.applies ?? 0) + 1 };
  if (cause === "change" || cause === "drift")
    return isNextPlan && verdict !== "hazard" ? { cause: "recurring", verdict: "suspect", standing } : unconfirmed;
  return { cause, verdict: write ? trace.ifConfirmed : verdict, standing };
}
