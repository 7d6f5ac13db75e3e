import type { Position } from "@/lib/model/position";
import { db } from "./client";
import { pack, unpack } from "./packing";

export interface Checkpoint<Memory> {
  position: Position;
  memory: Memory;
}

/** Gives the last checkpoint that a change at `changed` leaves true, and removes it together with all later ones. */
export async function rewindTo<Memory>(stackId: number, changed: Position): Promise<Checkpoint<Memory> | undefined> {
  const found = await db().checkpoint.findFirst({
    where: { stackId, OR: [{ at: { lt: changed.at } }, { at: changed.at, seq: { lte: changed.seq } }] },
    orderBy: [{ at: "desc" }, { seq: "desc" }],
  });
  await db().checkpoint.deleteMany({
    where: { stackId, ...(found && { OR: [{ at: { gt: found.at } }, { at: found.at, seq: { gte: found.seq } }] }) },
  });
  return found ? { position: { at: found.at, seq: found.seq }, memory: unpack<Memory>(found.memory) } : undefined;
}

export async function writeCheckpoint(stackId: number, { at, seq }: Position, memory: object): Promise<void> {
  await db().checkpoint.create({
    data: { stackId, at, seq, memory: pack(JSON.stringify(memory)) },
    select: { seq: true },
  });
}
