import { configuredKeys } from "@/lib/causes/context/config";
import { Subject, type PlanContext } from "@/lib/causes/rule";
import { align, type Cursor } from "@/lib/diff/align";
import { actionOf } from "@/lib/model/action";
import { compare } from "@/lib/model/compare";
import type { Change, ResourceConfig } from "@/lib/model/plan";
import { entriesOf, field, isObject, isUnknown, setField, type Maybe, type ValueObject } from "@/lib/model/value";
import { markConsequences, markReplacePaths } from "./consequences";

/** Aligns a planned change. `drift` is the resource's entry in the drift section, which holds its stored value. */
export function plannedSubject(
  change: Change,
  drift: Change | undefined,
  config: ResourceConfig | undefined,
  plan: PlanContext,
): Subject {
  const action = actionOf(change);
  const isOutput = change.mode === "output";
  const cursor: Cursor = {
    before: isOutput
      ? action === "create"
        ? undefined
        : change.before
      : action === "read"
        ? {}
        : (change.before ?? {}),
    after: isOutput
      ? action === "delete"
        ? undefined
        : change.after
      : isUnknown(change.after)
        ? change.after
        : (change.after ?? {}),
    drift:
      drift && isObject(drift.after) && isObject(change.before)
        ? { stored: storedValue(drift, change, plan), marks: drift.beforeMarks }
        : undefined,
    beforeMarks: change.beforeMarks,
    afterMarks: change.afterMarks,
  };
  const tree = align(cursor, config ? { identityKeys: (list) => configuredKeys(list, config) } : {});
  const subject = new Subject(change, action, "plan", tree, config, plan);
  markReplacePaths(tree, change.replacePaths);
  if (subject.compares) markConsequences(subject);
  return subject;
}

/** In plan text the two sections print different parts of a resource. What the drift section leaves out did not drift. */
function storedValue(drift: Change, change: Change, { isText }: PlanContext): Maybe {
  if (!isText) return drift.before;
  const stored: ValueObject = { ...(change.before as ValueObject) };
  for (const [key, value] of entriesOf(drift.before))
    if (compare(value, field(drift.after, key)) === "different") setField(stored, key, value);
  return stored;
}

/**
 * Aligns what changed outside Terraform and leads to no planned change. The stored value takes the planned one's
 * place, since it is what the configuration last asked for, so the same rules apply.
 */
export function driftSubject(drift: Change, subject: Subject | undefined, plan: PlanContext): Subject | undefined {
  const hasVanished = !isObject(drift.after);
  const planned = subject?.change;
  if (planned && (hasVanished || !isObject(planned.after))) return undefined;
  const stored = planned
    ? withoutPlanned(withoutCollisions(drift, subject), drift.after, planned.before, planned.after)
    : drift.before;
  if (compare(stored, drift.after) !== "different") return undefined;
  const tree = align({
    before: drift.after ?? {},
    after: stored,
    beforeMarks: drift.afterMarks,
    afterMarks: drift.beforeMarks,
  });
  return new Subject(drift, hasVanished ? "delete" : "update", "drift", tree, undefined, plan);
}

/** The stored value, but equal to the current one wherever the plan acts on the difference. */
function withoutPlanned(stored: Maybe, current: Maybe, before: Maybe, after: Maybe): Maybe {
  if (compare(before, after) === "same" || (before === undefined && after === undefined)) return stored;
  if (!isObject(stored) || !isObject(current) || !isObject(after)) return current;
  const rest: ValueObject = {};
  for (const key of new Set([...Object.keys(stored), ...Object.keys(current)])) {
    const value = withoutPlanned(field(stored, key), field(current, key), field(before, key), field(after, key));
    if (value !== undefined) setField(rest, key, value);
  }
  return rest;
}

/** A set's changing survivor is already the evidence of a finding, and nobody changed it. */
function withoutCollisions({ before, after }: Change, { claims }: Subject): Maybe {
  const sets = claims.filter(({ cause }) => cause === "set-collision").map(({ node }) => node.key);
  return Object.fromEntries(
    entriesOf(before).map(([key, value]) => [key, sets.includes(key) ? (field(after, key) ?? null) : value]),
  );
}
