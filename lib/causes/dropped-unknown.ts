import { differencesIn, type DiffNode } from "@/lib/diff/node";
import { firstOf } from "@/lib/model/collections";
import { keyOf } from "@/lib/model/compare";
import type { Verdict } from "@/lib/model/finding";
import { wordsOf } from "@/lib/model/names";
import { valueAt } from "@/lib/model/path";
import { prose, type Prose } from "@/lib/model/prose";
import {
  entriesOf,
  holdsUnknown,
  isCollection,
  isMark,
  isObject,
  isUnknown,
  itemsOf,
  someLeaf,
  type Maybe,
} from "@/lib/model/value";
import { configuredAt } from "./context/config";
import { ROLE } from "./knowledge/table";
import type { Claim, ResourceRule, Subject } from "./rule";
import { UPGRADE_PROVIDER } from "./support/fixes";
import { at, current, planned } from "./support/say";

export const droppedUnknown: ResourceRule = (subject) => {
  if (
    subject.section === "drift" ||
    subject.change.mode !== "managed" ||
    !(subject.compares || subject.action === "create")
  )
    return [];
  return claimsUnder(subject.tree, subject);
};

function claimsUnder(node: DiffNode, subject: Subject): Claim[] {
  const children = node.children ?? [];
  const unknowns =
    node.shape === "object"
      ? children.filter(
          ({ after }) => isUnknown(after) || (isCollection(after) && Object.values(after).some(isUnknown)),
        )
      : [];
  return children.flatMap((child) => {
    const isKnown = child.key !== undefined && (child.after === null || isCollection(child.after));
    const claim = isKnown
      ? (firstOf(unknowns, (source) => ofCopy(child, source, subject)) ?? ofReference(child, subject))
      : undefined;
    return claim ? [claim] : child.format ? [] : claimsUnder(child, subject);
  });
}

const membersOf = (value: Maybe): string[] => [...itemsOf(value).map(keyOf), ...entriesOf(value).map(([key]) => key)];

/** The provider derives `copy` from `source` while planning, and took the unknown source for an empty one. */
function ofCopy(copy: DiffNode, source: DiffNode, subject: Subject): Claim | undefined {
  if (!isCollection(copy.after) || someLeaf(copy.after, isMark)) return undefined;
  if (configuredAt(copy, subject.config).state === "written" || configuredAt(source, subject.config).state === "absent")
    return undefined;

  const [sourceWords, copyWords] = [wordsOf(source.key ?? ""), wordsOf(copy.key ?? "")];
  const added = copyWords.filter((word) => !sourceWords.includes(word));
  const isNamedAsCopy =
    added.length > 0 &&
    added.every((word) => ROLE.mergedCopy.test(word)) &&
    sourceWords.every((word) => copyWords.includes(word));

  const [had, stays] = [new Set(membersOf(copy.before)), new Set(membersOf(copy.after))];
  const inherited = membersOf(source.before);
  const losesSource =
    inherited.length > 0 &&
    inherited.every((member) => had.has(member)) &&
    !inherited.some((member) => stays.has(member));
  // On a create there is no earlier value to show the link. A provider's own non-empty collection is a weaker sign.
  const isFilledByProvider =
    subject.action === "create" &&
    stays.size > 0 &&
    configuredAt(copy, subject.config).state === "absent" &&
    sourceWords.some((word) => copyWords.includes(word));
  if (!isNamedAsCopy && !losesSource && !isFilledByProvider) return undefined;

  const evidence = [
    prose`${at(source)} is not known until the apply, yet ${at(copy)}, which is made from it, is planned as ${planned(copy)}.`,
  ];
  if (losesSource)
    evidence.push(
      prose`${at(copy)} is now ${current(copy)}, and is planned to lose just what it has from ${at(source)}.`,
    );
  // The older SDK merges a provider's defaults into a map. For a list, the name alone proves nothing.
  const isMergedMap =
    isNamedAsCopy && isObject(copy.after) && stays.size > 0 && (inherited.length === 0 || subject.action === "create");
  const isSure = isMergedMap || (losesSource && (isNamedAsCopy || subject.config !== undefined));
  return claim(copy, isSure ? "hazard" : "suspect", evidence);
}

/** The expression refers to something unknown, and the planned collection shows no trace of it. */
function ofReference(node: DiffNode, subject: Subject): Claim | undefined {
  // An unchanged value may be held in place by ignore_changes, which a plan does not record.
  if (node.status === "same" || holdsUnknown(node.after)) return undefined;
  const configured = configuredAt(node, subject.config);
  if (configured.state !== "written" || configured.argument !== node || configured.expression.kind !== "value")
    return undefined;
  const { targets, isMixed } = subject.plan.references.trace(subject.change.address, configured.expression.references);
  const target = targets.find(
    ({ changes, path }) => path.length > 0 && changes.every(({ after }) => isUnknown(valueAt(after, path))),
  );
  if (!target?.changes[0] || isMixed) return undefined;
  return claim(node, "suspect", [
    prose`${at(node)} refers to ${{ path: target.path }} of ${{ address: target.changes[0].address }}, which is not known until the apply, yet it is planned as ${planned(node)}.`,
  ]);
}

function claim(node: DiffNode, verdict: Verdict, evidence: Prose[]): Claim {
  return {
    node,
    covers: differencesIn(node).filter(
      ({ status, after }) => status === "removed" || (status === "changed" && after === null),
    ),
    cause: "dropped-unknown",
    verdict,
    explanation: prose`${at(node)} is planned as fully known although an input to it is not. When the missing elements appear, the apply fails with "inconsistent final plan".`,
    evidence,
    settledBy: prose`The apply settles it. A condition in the expression may also leave the unknown value out on purpose.`,
    picture: { kind: "ghosts", note: "left out of the plan, appears at apply" },
    fixes: [
      {
        title: prose`Create what the unknown value comes from first, then plan again`,
        snippet: { kind: "fixed", text: "terraform apply -target=ADDRESS_OF_THE_INPUT\nterraform apply" },
        caveat: prose`Applied as it is, this plan makes that input and then fails here, leaving the run half done. A second plan and apply gets past it. The fault returns whenever the input is unknown again.`,
      },
      UPGRADE_PROVIDER,
    ],
  };
}
