import type { DiffNode } from "@/lib/diff/node";
import { same } from "@/lib/model/compare";
import { prose, type Prose, type Ref, type ValueRef } from "@/lib/model/prose";

export const at = (node: DiffNode): Ref => ({ pathOf: node.id });
export const current = (node: DiffNode): ValueRef => ({ node: node.id, side: "before" });
export const planned = (node: DiffNode): ValueRef => ({ node: node.id, side: "after" });
export const stored = (node: DiffNode): ValueRef => ({ node: node.id, side: "stored" });

/** The last run stored just what is now planned: the configuration stood still, and the refresh brought the difference. */
export const storedAsPlanned = (node: DiffNode): boolean => node.drifted === true && same(node.stored, node.after);

export const configStoodStill = (node: DiffNode): Prose =>
  prose`The last run stored ${stored(node)}, just as it is planned now, so the configuration has not changed. The refresh read it back as ${current(node)}.`;

export const APPLY_AND_PLAN_AGAIN: Prose = prose`Apply and plan again: a permadiff returns, and a real change does not.`;
