import { z } from "zod";
import { isBefore, type Position } from "@/lib/model/position";
import { whyNotApplied } from "@/lib/model/report";
import { atomically } from "@/lib/store/client";
import * as store from "@/lib/store/runs";
import type { Actor } from "./access";
import { replayStack } from "./history";
import { conflict } from "./http-error";
import { describeRun, requireRun, type RunInfo } from "./runs";

/** Without `from`, the apply is taken to have come straight after its plan. */
export function markApplied(actor: Actor, { seq }: store.Run, from?: Position): Promise<void> {
  return store.updateRun(seq, {
    appliedAt: Date.now(),
    appliedBy: actor.name,
    appliedFromAt: from?.at ?? null,
    appliedFromSeq: from?.seq ?? null,
  });
}

export const appliedSchema = z.object({ justNow: z.boolean().default(false) });

/** With `justNow`, every plan that the stack already has was made before the apply. */
export function setApplied(actor: Actor, id: string, applied: boolean, justNow: boolean = false): Promise<RunInfo> {
  return atomically(async () => {
    const run = await requireRun(actor, id);
    const objection = applied && whyNotApplied(run.meta);
    if (objection) throw conflict(objection);
    if (applied === (run.appliedAt !== null)) return describeRun(run);

    if (applied) {
      const [latest] = justNow && run.stack ? await store.runsOfStack(run.stack.id, "all", 1) : [];
      await markApplied(actor, run, latest && { at: latest.at, seq: latest.seq + 1 });
    } else {
      await store.updateRun(run.seq, { appliedAt: null, appliedBy: null, appliedFromAt: null, appliedFromSeq: null });
    }
    if (run.stack) await replayStack(run.stack, run);
    return describeRun(await requireRun(actor, id));
  });
}

/**
 * `afterApply` says that the tracked plan before a run was applied just before it. Follows that flag on a new run,
 * and on the next one where the new run came late. Returns the earliest place at which the history has changed.
 */
export async function followAfterApply(actor: Actor, stackId: number, run: store.Run): Promise<Position> {
  const previous = await store.neighbouringPlan(stackId, run, "before");
  // A failed apply's log outweighs a flag that a pipeline sets every time.
  const marksPrevious =
    run.afterApply &&
    previous !== undefined &&
    !whyNotApplied(previous.meta) &&
    (previous.appliedAt === null || (previous.appliedFrom !== undefined && isBefore(run, previous.appliedFrom)));
  if (marksPrevious) await markApplied(actor, previous, run);

  if (!run.proposed && run.appliedAt === null && !whyNotApplied(run.meta)) {
    const next = await store.neighbouringPlan(stackId, run, "after");
    const isSpent = !marksPrevious && previous?.appliedFrom?.seq === next?.seq;
    if (next?.afterApply && !isSpent) await markApplied(actor, run, next);
  }
  return marksPrevious ? previous : run;
}
