import { db } from "./client";
import { pack, unpack } from "./packing";
import { startingWith, type Position } from "./runs";

export interface Stack {
  id: number;
  name: string;
  lastPlanAt: number | null;
  trend: string;
}

const HEAD = { id: true, name: true, lastPlanAt: true, trend: true } as const;

export const findStack = (name: string): Promise<Stack | null> =>
  db().stack.findUnique({ where: { name }, select: HEAD });

export const ensureStack = (name: string): Promise<Stack> =>
  db().stack.upsert({ where: { name }, create: { name }, update: {}, select: HEAD });

export interface StackQuery {
  prefix?: string;
  search?: string;
  /** Only those whose latest plan is older than this. */
  quietSince?: number;
}

export async function listStacks(
  { prefix, search, quietSince }: StackQuery,
  take: number,
  skip: number,
): Promise<{ total: number; stacks: Stack[] }> {
  const where = {
    name: { ...startingWith(prefix ?? ""), contains: search || undefined },
    lastPlanAt: quietSince === undefined ? undefined : { lt: quietSince },
  };
  return {
    total: await db().stack.count({ where }),
    stacks: await db().stack.findMany({ where, orderBy: { name: "asc" }, take, skip, select: HEAD }),
  };
}

export interface Checkpoint {
  position: Position;
  /** History's memory, as JSON. */
  memory: string;
}

export async function readCheckpoint<Memory>(id: number): Promise<{ position: Position; memory: Memory } | undefined> {
  const { checkpoint, checkpointAt, checkpointSeq } = await db().stack.findUniqueOrThrow({ where: { id } });
  if (!checkpoint || checkpointAt === null || checkpointSeq === null) return undefined;
  return { position: { at: checkpointAt, seq: checkpointSeq }, memory: unpack<Memory>(checkpoint) };
}

export async function writeStackHistory(
  id: number,
  lastPlanAt: number | null,
  trend: string,
  checkpoint: Checkpoint | undefined,
): Promise<void> {
  await db().stack.update({
    where: { id },
    data: {
      lastPlanAt,
      trend,
      checkpointAt: checkpoint?.position.at ?? null,
      checkpointSeq: checkpoint?.position.seq ?? null,
      checkpoint: checkpoint ? pack(checkpoint.memory) : null,
    },
    select: { id: true },
  });
}

/** A stack is only a name, so it goes with its last run, unless people have recorded decisions in it. */
export async function dropStackIfEmpty(id: number): Promise<void> {
  await db().stack.deleteMany({ where: { id, runs: { none: {} }, decisions: { none: {} } } });
}
