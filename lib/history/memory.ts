import type { Cause, Verdict } from "@/lib/model/finding";
import type { TracedRow } from "@/lib/model/report";

export interface HistoryRun {
  id: string;
  /** When the plan was made, and when it arrived, in milliseconds. */
  at: number;
  receivedAt: number;
  /** A pull request's plan, which counts toward history only once it is applied. */
  proposed: boolean;
  applied: boolean;
  complete: boolean;
  terraformVersion?: string;
  rows: TracedRow[];
}

/** One path that an apply wrote. */
export interface Write {
  path: string;
  planned: string;
  current?: string;
  inputs: string;
  /** How many applies before this one it had already returned from. */
  applies: number;
}

export interface AppliedAction {
  /** The number of the plan that was applied. */
  plan: number;
  writes: Write[];
  /** For a create: its attributes with their values. Kept only for the very next plan. */
  created?: string[];
}

export type ItemStatus = "new" | "ongoing" | "not-seen" | "resolved" | "returned";

/** One permadiff of one stack, over time. */
export interface ItemState {
  address: string;
  /** The other side of an ownership conflict. */
  otherAddress?: string;
  type: string;
  path: string;
  cause: Cause;
  verdict: Verdict;
  forcesReplacement: boolean;
  status: ItemStatus;
  /** Complete plans in a row that it was absent from. */
  absences: number;
  firstSeenAt: number;
  firstVersion?: string;
  lastSeenAt: number;
  lastRunId: string;
  /** When its last two sightings arrived. */
  arrivals: number[];
  returnedAt?: number;
  resolvedAt?: number;
  appliesSurvived: number;
  /** Applies since it was last seen, which it has survived if it is seen again. */
  appliesPending: number;
  replacements: number;
  /** What its latest diff looks like, for each resource that it shows on. */
  signatures: Record<string, string[]>;
}

/** All that the runs of a stack so far mean for the next one. Plain JSON; every key is a digest. */
export interface Memory {
  /** How many runs have counted. */
  plans: number;
  /** For a resource that was moved: the first address that it had. */
  origins: Record<string, string>;
  lastActions: Record<string, AppliedAction>;
  /** For each configuration block: the number of the last applied plan that really changed it. */
  realChanges: Record<string, number>;
  items: Record<string, ItemState>;
}

export const emptyMemory = (): Memory => ({ plans: 0, origins: {}, lastActions: {}, realChanges: {}, items: {} });

export function originOf(memory: Memory, { resource, movedFrom }: { resource: string; movedFrom?: string }): string {
  const address = movedFrom ?? resource;
  return memory.origins[address] ?? address;
}
