import { closest, differencesIn, documentOf, visitChanged, type DiffNode } from "@/lib/diff/node";
import { prose, type Prose } from "@/lib/model/prose";
import { isEmpty, isObject, isUnknown, isZero } from "@/lib/model/value";
import { configuredAt } from "./context/config";
import { fieldName, isInTrigger, isUserEntry, policyAround } from "./knowledge/field";
import { ROLE, TEXT } from "./knowledge/table";
import type { Claim, ResourceRule, Subject } from "./rule";
import { UPGRADE_PROVIDER, ignoreFix, rewriteFix } from "./support/fixes";
import { APPLY_AND_PLAN_AGAIN, at, configStoodStill, current, storedAsPlanned } from "./support/say";

/** Never noise: deleting an argument from the configuration gives the same plan. */
export const serverDefault: ResourceRule = (subject) => {
  if (!subject.compares || subject.section === "drift" || subject.change.mode === "output") return [];
  const claims: Claim[] = [];
  const covered = new Set<DiffNode>();
  visitChanged(subject.tree, (node) => {
    if (node.key === undefined || closest(node, (above) => covered.has(above))) return;
    const evidence = isUnknown(node.after) ? recomputed(node, subject) : leftOut(node, subject);
    if (!evidence || !differencesIn(node).every((difference) => subject.isOpen(difference))) return;
    covered.add(node);
    claims.push(claim(node, subject, evidence));
  });
  return claims;
};

function leftOut(node: DiffNode, { config }: Subject): Prose | undefined {
  if (isEmpty(node.before)) return undefined;
  // The older SDK plans an argument that is left out as its zero value.
  const configured = configuredAt(node, config);
  const isZeroed = configured.state === "absent" && !node.children && isZero(node.after);
  if (!isEmpty(node.after) && !isZeroed) return undefined;
  const name = fieldName(node);
  if (ROLE.guard.test(name) || isInTrigger(node) || isUserEntry(node)) return undefined;

  if (documentOf(node.parent)) {
    const isPolicyTerm = policyAround(node) && !["Version", "Id", "Sid"].includes(node.key ?? "");
    return node.after === undefined && !isPolicyTerm
      ? prose`The document in the plan has no such key, and the API's has ${current(node)}.`
      : undefined;
  }
  if (configured.state === "written") {
    // A key that a written map lacks may be the API's. An argument that is written as empty is the user's wish.
    return configured.argument !== node && isEmpty(node.after) && node.after !== ""
      ? prose`The configuration leaves this key out, and the API has ${current(node)}.`
      : undefined;
  }
  if (configured.state === "absent")
    return prose`The configuration has no expression for it, and the API has ${current(node)}.`;
  return TEXT.freeFormMap.test(name) && isObject(node.before)
    ? undefined
    : prose`The plan leaves it unset, and the API has ${current(node)}.`;
}

/** A provider that does not keep what the API filled in plans it as unknown every time. In a set it cannot keep it. */
function recomputed(node: DiffNode, subject: Subject): Prose | undefined {
  const { state } = configuredAt(node, subject.config);
  if (subject.action !== "update" || state === "written") return undefined;
  // Only blocks can come from a `dynamic`, which a plan does not record.
  if (state === "absent" && !Array.isArray(node.before))
    return prose`The configuration has no expression for it, so it is the provider that plans it as unknown. It is ${current(node)} now.`;
  const element = node.parent;
  if (element?.parent?.shape !== "list" || isEmpty(node.before)) return undefined;
  const unknowns = differencesIn(element);
  return unknowns.length > 1 && unknowns.every(({ after }) => isUnknown(after))
    ? prose`Its block keeps every known value, and only the fields that the API fills in, such as ${current(node)}, go unknown.`
    : undefined;
}

function claim(node: DiffNode, subject: Subject, evidence: Prose): Claim {
  const isComputed = isUnknown(node.after);
  const writeItOut = rewriteFix(
    node,
    subject,
    "value",
    prose`Write the API's default into the configuration`,
    prose`This pins the value, so it no longer follows the API's default. It works only where the argument can be set.`,
  );
  return {
    node,
    covers: differencesIn(node),
    cause: "server-default",
    verdict: "suspect",
    explanation: isComputed
      ? prose`${at(node)} is ${current(node)}, which the API may have filled in, and the plan asks for it again.`
      : prose`The plan removes ${current(node)} from ${at(node)}. The API may have filled it in, and would do so again.`,
    evidence: storedAsPlanned(node) ? [evidence, configStoodStill(node)] : [evidence],
    settledBy: prose`Check whether this was just deleted from the configuration, or set by hand. ${APPLY_AND_PLAN_AGAIN}`,
    fixes: [
      ...(isEmpty(node.before) ? [] : writeItOut),
      ...(isComputed ? [UPGRADE_PROVIDER] : ignoreFix(node, subject)),
    ],
  };
}
