import { changedChildren, childNamed, differencesIn, pathOf, visitChanged, type DiffNode } from "@/lib/diff/node";
import { once } from "@/lib/model/collections";
import { same } from "@/lib/model/compare";
import { snakeCase } from "@/lib/model/names";
import { prose, type Prose } from "@/lib/model/prose";
import { entriesOf, field, isEmpty, isObject, isZero, type Maybe } from "@/lib/model/value";
import { isUserEntry } from "../knowledge/field";
import { ROLE } from "../knowledge/table";
import type { Claim, Subject } from "../rule";
import { ignoreFix, rewriteFix } from "./fixes";
import { APPLY_AND_PLAN_AGAIN, at, configStoodStill, current, planned, storedAsPlanned } from "./say";

/** Values that belong to a controller, an autoscaler or the provider's own defaults. */
export function foreignValues(subject: Subject): Claim[] {
  const claims: Claim[] = [];
  const hasScaler = once(
    () =>
      mentionsScaler(subject.change.after) ||
      subject.plan.neighbours.holding(field(subject.change.before, "name")).some(({ type }) => ROLE.scaler.test(type)),
  );
  const add = (node: DiffNode, explanation: Prose, evidence: Prose): void => {
    claims.push({
      node,
      covers: differencesIn(node),
      cause: "ownership-conflict",
      verdict: "suspect",
      explanation,
      evidence: storedAsPlanned(node) ? [evidence, configStoodStill(node)] : [evidence],
      settledBy: APPLY_AND_PLAN_AGAIN,
      fixes: [
        {
          title: prose`Leave ${at(node)} to its other owner`,
          caveat: prose`Some providers have a setting for this, such as ignore_tags or ignore_annotations, which covers all resources at once.`,
        },
        ...ignoreFix(node, subject),
      ],
    });
  };
  visitChanged(subject.tree, (node) => {
    const { key = "", before, after } = node;
    if (node.children || !subject.isOpen(node)) return;
    const duplicate = duplicateOfDefault(node, subject);
    if (duplicate) claims.push(duplicate);
    else if (after === undefined && isUserEntry(node) && ROLE.controllerKey.test(key)) {
      add(
        node,
        prose`The plan removes ${at(node)}, which another controller seems to own and would set again.`,
        prose`Its key has the prefix of another system, and the plan has no value for it. It is now ${current(node)}.`,
      );
    } else if (
      after === null &&
      isObject(before) &&
      !isEmpty(before) &&
      Object.keys(before).every((name) => ROLE.controllerKey.test(name))
    ) {
      add(
        node,
        prose`The plan empties ${at(node)}, whose keys another controller seems to own and would set again.`,
        prose`Every key of ${current(node)} has the prefix of another system.`,
      );
    } else if (storedAsPlanned(node) && ROLE.scaled.test(snakeCase(key)) && hasScaler()) {
      add(
        node,
        prose`An autoscaler seems to have set ${at(node)} to ${current(node)}, and the plan sets it back to ${planned(node)}.`,
        prose`The resource is autoscaled, and applying really resizes it.`,
      );
    }
  });
  return claims;
}

function mentionsScaler(value: Maybe): boolean {
  if (Array.isArray(value)) return value.some(mentionsScaler);
  return entriesOf(value).some(([key, child]) => (ROLE.scaler.test(key) && !isZero(child)) || mentionsScaler(child));
}

/** A key that the provider's defaults also set comes or goes, while the merged copy, which is what the API gets, stays. */
function duplicateOfDefault(node: DiffNode, subject: Subject): Claim | undefined {
  const { parent: map, key } = node;
  const merged =
    map?.parent && key !== undefined && node.status !== "changed"
      ? childNamed(map.parent, `${map.key}_all`)
      : undefined;
  if (!map || !merged || key === undefined || changedChildren(merged).some((entry) => entry.key === key))
    return undefined;
  const value = node.before ?? node.after;
  if (!same(field(merged.before, key), value) || !same(field(merged.after, key), value)) return undefined;
  return {
    node,
    covers: [node],
    cause: "ownership-conflict",
    verdict: "noise",
    explanation: prose`${at(node)} is set both here and in the provider's defaults, to the same value.`,
    evidence: [
      prose`${at(merged)}, which is what the API gets, has ${{ path: pathOf(node).slice(-1) }} as ${node.before === undefined ? planned(node) : current(node)} before and after.`,
    ],
    fixes: rewriteFix(
      node,
      subject,
      "value",
      prose`Set the key in one place only`,
      prose`If the provider's default changes, this resource then follows it.`,
    ),
  };
}
