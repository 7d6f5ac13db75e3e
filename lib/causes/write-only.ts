import { differencesIn } from "@/lib/diff/node";
import { prose } from "@/lib/model/prose";
import { isEmpty, isObject, isUnknown, isZero, textOf } from "@/lib/model/value";
import { fieldName } from "./knowledge/field";
import { ROLE } from "./knowledge/table";
import type { NodeRule } from "./rule";
import { ignoreFix } from "./support/fixes";
import { at, configStoodStill, current, storedAsPlanned } from "./support/say";

const API_MASK =
  /^(?:[*•]{3,}\w{0,4}|\w{1,4}[*•]{4,}\w{0,4}|x{6,}|[<[(_*]*(?:redacted|hidden|masked|sensitive|encrypted|secret_?masked)[>\])_*]*)$/i;

/** The usual labels of a hash or a ciphertext: `$6$…`, `{SSHA}…`, `enc:…`. */
const SCRAMBLED = /^(?:\$\w{1,12}\$|\{[A-Z][A-Z\d-]{2,15}\}|enc(?:rypted)?[: (])\S/i;

/** Never noise: the API shows nothing, so nobody can tell whether the value in force is the one in the plan. */
export const writeOnly: NodeRule = (node, subject) => {
  if (subject.section === "drift" || node.children || (node.status !== "changed" && node.status !== "added"))
    return undefined;
  if (isZero(node.after) || isUnknown(node.after) || node.key === undefined) return undefined;

  const text = textOf(node.before) ?? "";
  const isSecret = typeof node.after !== "boolean" && (node.marks === true || ROLE.secret.test(fieldName(node)));
  const becomesPlain = (pattern: RegExp): boolean => pattern.test(text) && !pattern.test(textOf(node.after) ?? "");
  const isReference = isObject(node.before) && !isEmpty(node.before) && typeof node.after === "string";
  const isMasked =
    (text.length < 200 && becomesPlain(API_MASK)) || (isSecret && (isReference || becomesPlain(SCRAMBLED)));
  // A map entry that is gone was removed by someone. An API that hides a value keeps its key.
  const isBlanked =
    isEmpty(node.before) &&
    (isSecret || (storedAsPlanned(node) && typeof node.after === "string" && node.status === "changed"));
  if (!isMasked && !isBlanked) return undefined;

  const evidence = [
    isMasked
      ? prose`The API returned a mask, a hash or a reference, ${current(node)}, in place of the value.`
      : prose`The API returned ${current(node)}, as it would for a value that it accepts and never shows again.`,
  ];
  if (storedAsPlanned(node)) evidence.push(configStoodStill(node));
  return {
    node,
    covers: differencesIn(node),
    cause: "write-only",
    verdict: "suspect",
    explanation: prose`The API does not return ${at(node)}, so the plan sets it again.`,
    evidence,
    settledBy: prose`Check whether the value is new in the configuration or was changed there. A new value would look the same.`,
    fixes: [
      {
        title: prose`Use the argument's write-only form, if the provider has one`,
        caveat: prose`It needs Terraform or OpenTofu 1.11. Such arguments end in _wo and are sent only when their version argument changes.`,
      },
      ...ignoreFix(node, subject),
    ],
  };
};
