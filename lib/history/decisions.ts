import { graver, gravest } from "@/lib/model/finding";
import type { FindingRow } from "@/lib/model/report";
import type { ItemState, ItemStatus } from "./memory";

export const DECISION_KINDS = ["accept", "real", "reopen", "resolve", "link", "note"] as const;
export type DecisionKind = (typeof DECISION_KINDS)[number];

/** Something that a person said of an item. Decisions are only ever added, and no recomputation touches them. */
export interface Decision {
  kind: DecisionKind;
  at: number;
  by: string;
  note?: string;
  url?: string;
  expiresAt?: number;
  /** The diffs that it was made for. */
  signatures: string[];
}

/** The acceptance or the "this is real" that is in force for all these signatures, if one is. `decisions` is in time order. */
export function rulingFor(decisions: Decision[], signatures: string[], now: number): Decision | undefined {
  const latest = decisions.findLast(({ kind }) => kind === "accept" || kind === "real" || kind === "reopen");
  const holds = latest && latest.kind !== "reopen" && (latest.expiresAt ?? Infinity) > now;
  return holds && signatures.every((signature) => latest.signatures.includes(signature)) ? latest : undefined;
}

export const signaturesOf = (item: ItemState): string[] => Object.values(item.signatures).flat();

export interface SettledItem {
  status: ItemStatus;
  returnedAt?: number;
  resolvedAt?: number;
  ruling?: Decision;
  issueUrl?: string;
}

/** An item's standing once people have had their say. An expiry is left for the reader to check, as time passes. */
export function settle(item: ItemState, decisions: Decision[]): SettledItem {
  const settled: SettledItem = {
    status: item.status,
    returnedAt: item.returnedAt,
    resolvedAt: item.resolvedAt,
    ruling: rulingFor(decisions, signaturesOf(item), 0),
    issueUrl: decisions.findLast(({ kind }) => kind === "link")?.url,
  };
  const resolution = decisions.findLast(({ kind }) => kind === "resolve" || kind === "reopen");
  if (resolution?.kind !== "resolve" || item.status === "resolved") return settled;
  const sightingsSince = item.arrivals.filter((arrival) => arrival > resolution.at).length;
  if (sightingsSince === 0) return { ...settled, status: "resolved", resolvedAt: resolution.at };
  return sightingsSince === 1 && item.absences === 0
    ? { ...settled, status: "returned", returnedAt: item.lastSeenAt }
    : settled;
}

/** Findings as people's decisions leave them: accepted, or overruled as real together with whatever follows from them. */
export function withRulings<Row extends FindingRow>(rows: Row[], rulingOf: (row: Row) => Decision | undefined): Row[] {
  const ruled = rows.map((row) => {
    const kind = rulingOf(row)?.kind;
    if (!kind || !row.standing) return row;
    return kind === "accept"
      ? { ...row, standing: { ...row.standing, accepted: true } }
      : { ...row, verdict: graver(row.verdict, "real"), standing: { ...row.standing, overruled: true } };
  });
  const overruled = new Map(ruled.filter(({ standing }) => standing?.overruled).map((row) => [row.id, row]));
  if (overruled.size === 0) return ruled;
  return ruled.map((row) => {
    const roots = row.roots?.flatMap((id) => overruled.get(id) ?? []) ?? [];
    return roots.length > 0
      ? { ...row, verdict: gravest([row, ...roots]), standing: row.standing && { ...row.standing, accepted: false } }
      : row;
  });
}
