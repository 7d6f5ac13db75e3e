import { gravest, gravity, type Cause, type Verdict } from "@/lib/model/finding";
import { groupBy } from "@/lib/model/collections";
import type { TracedRow } from "@/lib/model/report";
import type { Counts, ItemSummary, Paged, StackSummary } from "@/lib/report/review";
import { readTracedRows, sightingsIn } from "@/lib/store/findings";
import { runsOfStack, type Run } from "@/lib/store/runs";
import * as store from "@/lib/store/stacks";
import { visiblePrefix, type Actor } from "./access";
import { pageOfItems } from "./items";
import { judgedRun } from "./reports";
import { describeRun, requireStackNamed, type RunInfo } from "./runs";
import { isoTimeOrNull } from "./time";
import { paged } from "./validation";

const RUNS_SHOWN = 30;
const PROPOSED_SHOWN = 10;
const ITEMS_SHOWN = 25;

const describeStack = ({ name, lastPlanAt, trend }: store.Stack): StackSummary => ({
  name,
  lastPlanAt: isoTimeOrNull(lastPlanAt),
  trend: JSON.parse(trend) as Counts[],
});

/** A stack's name from the segments of a URL. Pages get these still encoded, and a name has no percent sign. */
export const stackNameIn = (segments: string[]): string =>
  segments.join("/").replace(/%(?:2F|40|2B)/gi, decodeURIComponent);

export function listStacks(
  actor: Actor,
  query: store.StackQuery,
  page: number,
  size: number,
): Promise<Paged<StackSummary>> {
  return paged(page, size, async (take, skip) => {
    const { total, stacks } = await store.listStacks(
      { ...query, prefix: visiblePrefix(actor, query.prefix) },
      take,
      skip,
    );
    return { total, rows: stacks.map(describeStack) };
  });
}

export interface GridCell {
  finding: number;
  verdict: Verdict;
  /** The difference shows on the second party to an ownership conflict. */
  isOtherSide: boolean;
}

export interface StackView extends StackSummary {
  /** The plans that count toward history, oldest first. */
  runs: RunInfo[];
  hasOlderRuns: boolean;
  proposed: RunInfo[];
  /** Each with a cell for each of `runs`. */
  items: Paged<ItemSummary & { cells: (GridCell | null)[] }>;
}

export async function readStack(actor: Actor, name: string, runPage: number, itemPage: number): Promise<StackView> {
  const stack = await requireStackNamed(actor, name);
  const newest = await runsOfStack(stack.id, "counting", RUNS_SHOWN + 1, (runPage - 1) * RUNS_SHOWN);
  const runs = newest.slice(0, RUNS_SHOWN).toReversed();
  const items = await pageOfItems({ stackId: stack.id }, itemPage, ITEMS_SHOWN);
  const sightings = groupBy(
    await sightingsIn(
      items.rows.map(({ id }) => id),
      runs.map(({ seq }) => seq),
    ),
    ({ itemId, runSeq }) => `${itemId} ${runSeq}`,
  );

  const cellOf = (item: ItemSummary, run: Run): GridCell | null => {
    const own = sightings.get(`${item.id} ${run.seq}`);
    return own?.[0]
      ? { finding: own[0].id, verdict: gravest(own), isOtherSide: own[0].resource.address === item.otherAddress }
      : null;
  };
  return {
    ...describeStack(stack),
    runs: runs.map(describeRun),
    hasOlderRuns: newest.length > RUNS_SHOWN,
    proposed: (await runsOfStack(stack.id, "proposed", PROPOSED_SHOWN)).map(describeRun),
    items: { ...items, rows: items.rows.map((item) => ({ ...item, cells: runs.map((run) => cellOf(item, run)) })) },
  };
}

export interface ComparedFinding {
  runId: string;
  id: number;
  address: string;
  path: string;
  cause: Cause;
  verdict: Verdict;
}

export type Comparison = Record<"new" | "gone" | "unchanged", { total: number; findings: ComparedFinding[] }>;

const COMPARED_SHOWN = 50;

/** A finding is unchanged only if it plans the same, for the same reason, with the same things upstream. */
export async function compareRuns(from: Run, to: Run): Promise<Comparison> {
  const read = async (run: Run): Promise<{ keys: string[]; finding: ComparedFinding }[]> => {
    const { outline } = await judgedRun(run);
    const planned = (await readTracedRows(run.seq)).rows.filter(({ resource }) => resource.section === "plan");
    return planned.map((row) => {
      const { cause, verdict } = outline.finding(row.id) ?? row;
      return {
        keys: keysOf(row),
        finding: { runId: run.id, id: row.id, address: row.resource.address, path: row.path, cause, verdict },
      };
    });
  };
  const [before, after] = [await read(from), await read(to)];
  const [inBefore, inAfter] = [before, after].map((side) => new Set(side.flatMap(({ keys }) => keys))) as [
    Set<string>,
    Set<string>,
  ];
  const part = (side: typeof before, other: Set<string>, isShared: boolean): Comparison["new"] => {
    const findings = side
      .filter(({ keys }) => keys.some((key) => other.has(key)) === isShared)
      .map(({ finding }) => finding);
    return {
      total: findings.length,
      findings: findings.sort((a, b) => gravity(b.verdict) - gravity(a.verdict)).slice(0, COMPARED_SHOWN),
    };
  };
  return {
    new: part(after, inBefore, false),
    gone: part(before, inAfter, false),
    unchanged: part(after, inBefore, true),
  };
}

function keysOf({ trace, cause, resource }: TracedRow): string[] {
  const rest = [resource.action, trace.path, cause, trace.planned, trace.inputs, trace.upstream].join();
  return [trace.resource, ...(trace.movedFrom ? [trace.movedFrom] : [])].map((address) => `${address},${rest}`);
}
