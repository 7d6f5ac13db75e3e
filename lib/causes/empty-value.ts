import { differencesIn, documentOf, type DiffNode } from "@/lib/diff/node";
import { snakeCase } from "@/lib/model/names";
import { prose, type Prose } from "@/lib/model/prose";
import { entriesOf, isEmpty, isObject, isUnknown, isZero, type Maybe } from "@/lib/model/value";
import { configuredAt } from "./context/config";
import { isInTrigger, isUserEntry, policyAround } from "./knowledge/field";
import type { NodeRule, Subject } from "./rule";
import { ignoreFix, rewriteFix } from "./support/fixes";
import { APPLY_AND_PLAN_AGAIN, at, configStoodStill, current, planned, storedAsPlanned } from "./support/say";

interface Emptiness {
  isSure: boolean;
  reason: Prose;
}

const isUnset = (value: Maybe): boolean => value === undefined || value === null;

export const emptyValue: NodeRule = (node, subject) => {
  const emptiness = node.parent && !isInTrigger(node) ? judge(node, subject) : undefined;
  if (!emptiness) return undefined;
  const isComputed = isUnknown(node.after);
  return {
    node,
    covers: differencesIn(node),
    cause: "empty-value",
    verdict: emptiness.isSure ? "noise" : "suspect",
    ifConfirmed: isComputed ? "suspect" : "noise",
    explanation: prose`${at(node)} is ${current(node)} in the API and ${planned(node)} in ${subject.otherSide}: two ways to say that nothing is set.`,
    evidence: storedAsPlanned(node) ? [emptiness.reason, configStoodStill(node)] : [emptiness.reason],
    settledBy: APPLY_AND_PLAN_AGAIN,
    fixes: isComputed
      ? []
      : [
          ...rewriteFix(
            node,
            subject,
            "value",
            isUnset(node.before) || (isEmpty(node.before) && !isEmpty(node.after))
              ? prose`Leave ${at(node)} out of the configuration`
              : prose`Write the empty value that the API returns`,
            prose`An explicit empty value can claim a field that another resource manages. In a module, emit a block only when it has content.`,
          ),
          ...ignoreFix(node, subject),
        ],
  };
};

function judge(node: DiffNode, subject: Subject): Emptiness | undefined {
  const { before, after } = node;
  const doubt = (reason: Prose): Emptiness => ({ isSure: false, reason });
  if (isUnknown(after)) {
    const isUnexplained =
      before === null && node.parent?.parent && configuredAt(node, subject.config).state !== "written";
    return isUnexplained
      ? doubt(
          prose`The API holds ${current(node)} here, and the provider plans to ask for it again. The answer may be the same.`,
        )
      : undefined;
  }
  if (node.key === undefined) return undefined;

  if (isEmpty(before) && isEmpty(after)) {
    // An attribute of a schema is null when unset. A key that comes or goes is a map's, and may be a flag.
    const comesOrGoes =
      node.status !== "changed" &&
      !documentOf(node) &&
      (before ?? after ?? null) !== null &&
      !Array.isArray(before ?? after);
    if (isUserEntry(node) || comesOrGoes)
      return doubt(prose`An entry with an empty value can be a flag: ${current(node)} is not always ${planned(node)}.`);
    // `emptyDir: {}` is a whole setting, an empty value in YAML often overrides a default, and in a policy `"Resource": []` matches nothing.
    const isSetting =
      documentOf(node) &&
      (isObject(before) ||
        isObject(after) ||
        documentOf(node)?.format === "yaml" ||
        (policyAround(node) && node.key !== "Sid"));
    if (isSetting || !(isUnset(before) || isUnset(after)))
      return doubt(
        prose`${current(node)} and ${planned(node)} are both empty, but an empty value can be a setting of its own.`,
      );
    return { isSure: true, reason: prose`Neither ${current(node)} nor ${planned(node)} holds a value.` };
  }
  if (!isEmpty(before) && !isEmpty(after)) return undefined;

  const present = isEmpty(before) ? after : before;
  if (
    after === null &&
    !documentOf(node) &&
    isObject(before) &&
    entriesOf(before).every(([, value]) => value === null)
  ) {
    return {
      isSure: true,
      reason: prose`Every attribute of ${current(node)} is null, which is how the API returns an object that was left out.`,
    };
  }
  if (isZero(present)) {
    return doubt(
      prose`${isEmpty(before) ? planned(node) : current(node)} is what many providers store for "not set". It can also be a setting of its own, where the default is something else.`,
    );
  }
  if (Array.isArray(present) && present.length === 1 && isSwitchedOff(present[0])) {
    return doubt(
      prose`${isEmpty(before) ? planned(node) : current(node)} switches a feature off, and many APIs return no block at all for that.`,
    );
  }
  return undefined;
}

const isSwitchedOff = (block: Maybe): boolean =>
  entriesOf(block).some(([key, value]) => /^enabled?$/.test(snakeCase(key)) && value === false);
