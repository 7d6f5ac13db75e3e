import { changedChildren, differencesIn, type DiffNode } from "@/lib/diff/node";
import type { Verdict } from "@/lib/model/finding";
import { prose, type Prose } from "@/lib/model/prose";
import { isObject } from "@/lib/model/value";
import { configuredKeys } from "./context/config";
import { orderMeaning } from "./knowledge/field";
import type { NodeRule, Subject } from "./rule";
import { ignoreFix, rewriteFix } from "./support/fixes";
import { fieldsLeftInPlace, keepsItsElements } from "./support/positional";
import { APPLY_AND_PLAN_AGAIN, at, configStoodStill, current, planned, storedAsPlanned } from "./support/say";

/** Claims the order of a list, and nothing within its elements: an edit there is judged on its own. */
export const reorder: NodeRule = (node, subject) => {
  if (!node.reordered) return undefined;
  const meaning = orderMeaning(node, subject);
  if (meaning.kind === "meaning") return undefined;

  const shared = node.children?.filter(({ from, to }) => from !== undefined && to !== undefined) ?? [];
  const moved = shared.filter(({ from, to }) => from !== to);
  const unprinted = moved.flatMap(differencesIn).filter(({ status }) => status === "undecided");
  const leftBehind = computedFieldsLeftBehind(node, subject);
  const first = moved[0] ?? node;

  const evidence: Prose[] = [
    prose`${moved.length} of ${shared.length} elements stand elsewhere. For one, ${current(first)} is now at index ${first.from ?? 0}, and at index ${first.to ?? 0} in ${subject.otherSide}.`,
  ];
  const apiReordered = subject.section === "drift" || storedAsPlanned(node);
  if (storedAsPlanned(node)) evidence.push(configStoodStill(node));
  if (meaning.kind === "free") evidence.push([meaning.reason]);
  if (meaning.kind === "may-matter")
    evidence.push(prose`In this kind of list the order often decides something, such as which element is tried first.`);
  if (leftBehind[0])
    evidence.push(
      prose`${at(leftBehind[0])} is computed, and stayed at its position as ${planned(leftBehind[0])} while its block moved.`,
    );
  if (unprinted.length > 0) evidence.push(prose`Some values of the moved elements are hidden, and could differ.`);

  const canBeNoise = meaning.kind !== "may-matter" && unprinted.length === 0;
  const ifConfirmed: Verdict = canBeNoise ? "noise" : "suspect";
  const isProven = (meaning.kind === "free" || apiReordered) && leftBehind.length === 0;
  const noun = [isObject(first.before) ? "blocks" : "values"];
  return {
    node,
    covers: [node, ...unprinted, ...leftBehind.flatMap(differencesIn)],
    cause: "reorder",
    verdict: isProven ? ifConfirmed : "suspect",
    ifConfirmed,
    explanation: keepsItsElements(node)
      ? prose`${at(node)} holds the same ${shared.length} ${noun} in another order.`
      : prose`The ${shared.length} ${noun} that stay in ${at(node)} are in another order.`,
    evidence,
    settledBy:
      meaning.kind === "may-matter"
        ? prose`Check in the provider's documentation whether this order matters, and whether someone meant to change it.`
        : APPLY_AND_PLAN_AGAIN,
    fixes: [
      ...rewriteFix(
        node,
        subject,
        "order",
        prose`Write ${at(node)} in the order that the API returns`,
        prose`This does not help where the API's order is random: the diff then comes and goes, and only the provider can end it.`,
      ),
      ...ignoreFix(node, subject),
    ],
  };
};

/** The older SDK leaves computed fields at their index when blocks move. The configuration shows which those are. */
function computedFieldsLeftBehind(list: DiffNode, { config }: Subject): DiffNode[] {
  const configured = keepsItsElements(list) ? configuredKeys(list, config) : undefined;
  if (!configured) return [];
  return changedChildren(list)
    .flatMap((element) => fieldsLeftInPlace(list, element))
    .filter(({ key = "" }) => !configured.includes(key));
}
