import { createHash } from "node:crypto";
import { settle, type Decision, type DecisionKind } from "@/lib/history/decisions";
import type { TrackedJudgement } from "@/lib/history/judge";
import { emptyMemory, type HistoryRun, type ItemState, type Memory } from "@/lib/history/memory";
import { advance, countsTowardHistory } from "@/lib/history/record";
import { addTo } from "@/lib/model/collections";
import { summarize, type Summary } from "@/lib/report/summary";
import { readTracedRows, writeJudgements, type StoredJudgement } from "@/lib/store/findings";
import { deleteItems, readDecisions, readItemStates, writeItems, type ItemRow } from "@/lib/store/items";
import { isBefore, runsFrom, runsOfStack, type Position, type Run } from "@/lib/store/runs";
import { readCheckpoint, writeStackHistory, type Checkpoint } from "@/lib/store/stacks";

const TREND_LENGTH = 14;

export interface StackHead {
  id: number;
  name: string;
}

export const summaryOf = (run: Run): Summary => JSON.parse(run.summary) as Summary;

const counts = ({ proposed, appliedAt }: Run): boolean =>
  countsTowardHistory({ proposed, applied: appliedAt !== null });

/**
 * Brings a stack's verdicts and items up to date after something happened at `changed`. Call it within the
 * transaction that made the change. Memory is saved as it was before the latest plan, so the usual changes (a new
 * plan, or the latest one applied) cost the same however long the history is.
 */
export async function replayStack(stack: StackHead, changed: Position): Promise<void> {
  const saved = await readCheckpoint<Memory>(stack.id);
  const start = saved && !isBefore(changed, saved.position) ? saved : undefined;
  const memory = start?.memory ?? emptyMemory();
  const runs = await runsFrom(stack.id, start?.position);
  const latest = runs.findLast(counts);

  let checkpoint: Checkpoint | undefined;
  for (const run of runs) {
    if (run === latest) checkpoint = { position: { at: run.at, seq: run.seq }, memory: JSON.stringify(memory) };
    if (counts(run) || !isBefore(run, changed)) await judgeRun(stack, run, memory);
  }
  await saveItems(stack, memory);
  const recent = await runsOfStack(stack.id, "counting", TREND_LENGTH);
  await writeStackHistory(
    stack.id,
    recent[0]?.at ?? null,
    JSON.stringify(recent.toReversed().map((run) => summaryOf(run).verdicts)),
    checkpoint,
  );
}

async function judgeRun(stack: StackHead, run: Run, memory: Memory): Promise<void> {
  const { rows, judgements: stored } = await readTracedRows(run.seq);
  const { id, at, receivedAt, proposed, meta } = run;
  const facts: HistoryRun = {
    id,
    at,
    receivedAt,
    proposed,
    applied: run.appliedAt !== null,
    complete: meta.complete,
    terraformVersion: meta.terraformVersion,
    rows,
  };
  const judgements = new Map(
    [...advance(memory, facts)].map(([finding, judgement]) => [finding, toStored(stack, judgement, memory)]),
  );
  const changed = [...judgements].filter(([finding, judgement]) => JSON.stringify(judgement) !== stored.get(finding));
  if (changed.length > 0)
    await writeJudgements(
      run.seq,
      changed,
      JSON.stringify(summarize(rows.map((row) => ({ ...row, ...judgements.get(row.id) })))),
    );
}

function toStored(
  stack: StackHead,
  { cause, verdict, standing, fingerprint, signature }: TrackedJudgement,
  memory: Memory,
): StoredJudgement {
  // What only a pull request has shown is not tracked yet.
  const itemId = fingerprint && memory.items[fingerprint] ? itemIdOf(stack, fingerprint) : undefined;
  return { cause, verdict, standing: { ...standing, itemId }, signature };
}

/** For a run that leaves its stack: its findings are again as the analysis made them. */
export async function forgetJudgements(run: Run): Promise<void> {
  const { rows } = await readTracedRows(run.seq);
  await writeJudgements(
    run.seq,
    rows.map(({ id }) => [id, null]),
    JSON.stringify(summarize(rows)),
  );
}

const itemIdOf = (stack: StackHead, fingerprint: string): string =>
  createHash("sha256").update(`${stack.name}\n${fingerprint}`).digest("hex").slice(0, 20);

async function saveItems(stack: StackHead, memory: Memory): Promise<void> {
  const stale = await readItemStates(stack.id);
  const decisions = await decisionsBy({ stackId: stack.id });
  const changed: ItemRow[] = [];
  for (const [fingerprint, state] of Object.entries(memory.items)) {
    const id = itemIdOf(stack, fingerprint);
    if (stale.get(id) !== JSON.stringify(state)) changed.push(toItemRow(id, stack, state, decisions.get(id) ?? []));
    stale.delete(id);
  }
  await writeItems(changed);
  await deleteItems([...stale.keys()]);
}

/** By item, oldest first. */
export async function decisionsBy(where: { stackId: number } | { itemId: string }): Promise<Map<string, Decision[]>> {
  const byItem = new Map<string, Decision[]>();
  for (const { itemId, kind, at, by, note, url, expiresAt, signatures } of await readDecisions(where)) {
    addTo(byItem, itemId, {
      kind: kind as DecisionKind,
      at,
      by,
      note: note ?? undefined,
      url: url ?? undefined,
      expiresAt: expiresAt ?? undefined,
      signatures: JSON.parse(signatures) as string[],
    });
  }
  return byItem;
}

export function toItemRow(id: string, stack: StackHead, state: ItemState, decisions: Decision[]): ItemRow {
  const { status, returnedAt = null, resolvedAt = null, ruling, issueUrl = null } = settle(state, decisions);
  const { address, type, cause, firstSeenAt, lastSeenAt } = state;
  return {
    id,
    stackId: stack.id,
    stackName: stack.name,
    address,
    type,
    cause,
    status,
    firstSeenAt,
    lastSeenAt,
    returnedAt,
    resolvedAt,
    issueUrl,
    attribute: state.path.replace(/\[\d+\]/g, ""),
    isHazard: state.verdict === "hazard",
    replaces: state.forcesReplacement,
    isOpen: status !== "resolved",
    ruling: ruling?.kind ?? null,
    rulingExpires: ruling?.expiresAt ?? null,
    state: JSON.stringify(state),
  };
}
