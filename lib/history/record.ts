import { groupBy } from "@/lib/model/collections";
import { gravity } from "@/lib/model/finding";
import { needOf } from "@/lib/model/need";
import type { TracedRow } from "@/lib/model/report";
import { judge, type TrackedJudgement } from "./judge";
import { originOf, type HistoryRun, type ItemState, type Memory } from "./memory";

/** A permadiff can skip a plan and return, so it takes this many complete plans in a row to call it resolved. */
const ABSENCES_TO_RESOLVE = 3;

interface Sighting {
  row: TracedRow;
  judgement: TrackedJudgement;
}

export const countsTowardHistory = ({ proposed, applied }: Pick<HistoryRun, "proposed" | "applied">): boolean =>
  !proposed || applied;

/** Judges a run by the runs before it, and then adds it to `memory`. */
export function advance(memory: Memory, run: HistoryRun): Map<number, TrackedJudgement> {
  const judgements = judge(memory, run.rows);
  if (!countsTowardHistory(run)) return judgements;

  const sightings = run.rows
    .filter(({ resource }) => resource.section === "plan")
    .map((row) => ({ row, judgement: judgements.get(row.id)! }));
  memory.plans++;
  for (const action of Object.values(memory.lastActions)) delete action.created;
  for (const { row } of sightings)
    if (row.trace.movedFrom) memory.origins[row.trace.resource] = originOf(memory, row.trace);
  if (run.applied) recordApply(memory, sightings);
  recordItems(memory, run, sightings);
  return judgements;
}

function recordApply(memory: Memory, sightings: Sighting[]): void {
  const acted = sightings.filter(({ row }) => !["none", "move", "import"].includes(row.resource.action));
  for (const [origin, own] of groupBy(acted, ({ row }) => originOf(memory, row.trace))) {
    const writes = own.flatMap(({ row: { trace }, judgement }) =>
      trace.planned === undefined
        ? []
        : [
            {
              path: trace.path,
              planned: trace.planned,
              current: trace.current,
              inputs: trace.inputs,
              applies: judgement.standing.applies,
            },
          ],
    );
    const created = own.find(({ row }) => row.resource.action === "create")?.row.trace.attributes;
    if (writes.length > 0) memory.lastActions[origin] = { plan: memory.plans, writes, created };
    else delete memory.lastActions[origin];
  }
  for (const { row, judgement } of acted) {
    if (gravity(judgement.verdict) >= gravity("real"))
      for (const block of row.trace.blocks) memory.realChanges[block] = memory.plans;
  }
}

function recordItems(memory: Memory, run: HistoryRun, sightings: Sighting[]): void {
  const seen = groupBy(
    sightings.filter(({ judgement }) => judgement.fingerprint),
    ({ judgement }) => judgement.fingerprint ?? "",
  );
  const byResource = groupBy(sightings, ({ row }) => row.resource.index);
  // A permadiff is not to blame for a replacement that a real change forces anyway.
  const isToBlame = ({ row }: Sighting): boolean =>
    row.forcesReplacement &&
    needOf(
      row.resource,
      byResource.get(row.resource.index)!.map((other) => ({ ...other.row, ...other.judgement })),
    ) !== undefined;
  for (const [fingerprint, own] of seen)
    memory.items[fingerprint] = sight(memory.items[fingerprint], run, own, own.some(isToBlame), memory);
  // A partial plan may simply have left the resource out.
  if (!run.complete) return;
  for (const [fingerprint, item] of Object.entries(memory.items)) {
    if (seen.has(fingerprint) || item.status === "resolved") continue;
    item.status = ++item.absences >= ABSENCES_TO_RESOLVE ? "resolved" : "not-seen";
    if (item.status === "resolved") item.resolvedAt = run.at;
  }
}

function sight(
  item: ItemState | undefined,
  run: HistoryRun,
  own: Sighting[],
  forcesReplacement: boolean,
  memory: Memory,
): ItemState {
  const { row, judgement } = own.reduce((a, b) =>
    gravity(b.judgement.verdict) > gravity(a.judgement.verdict) ? b : a,
  );
  const isOtherSide = row.trace.owner !== undefined;
  const named = item && isOtherSide ? item : { address: row.resource.address, type: row.resource.type, path: row.path };
  const hasReturned = item?.status === "resolved";
  return {
    address: named.address,
    type: named.type,
    path: named.path,
    otherAddress: isOtherSide ? row.resource.address : item?.otherAddress,
    cause: judgement.cause,
    verdict: judgement.verdict,
    forcesReplacement,
    status: !item ? "new" : hasReturned ? "returned" : "ongoing",
    absences: 0,
    firstSeenAt: item?.firstSeenAt ?? run.at,
    firstVersion: item ? item.firstVersion : run.terraformVersion,
    lastSeenAt: run.at,
    lastRunId: run.id,
    arrivals: [...(item?.arrivals.slice(-1) ?? []), run.receivedAt],
    returnedAt: hasReturned ? run.at : item?.returnedAt,
    // A diff that is seen for the first time may already have survived the apply that wrote the value.
    appliesSurvived: item ? item.appliesSurvived + item.appliesPending : judgement.standing.applies,
    appliesPending: Number(run.applied),
    replacements: (item?.replacements ?? 0) + Number(run.applied && forcesReplacement),
    signatures: {
      ...item?.signatures,
      [originOf(memory, row.trace)]: own.map((sighting) => sighting.judgement.signature ?? ""),
    },
  };
}
