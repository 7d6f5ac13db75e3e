import type { Claim, Subject } from "@/lib/causes/rule";
import { at, current, planned, stored, storedAsPlanned } from "@/lib/causes/support/say";
import { changedChildren, differencesIn, isDifference, type DiffNode } from "@/lib/diff/node";
import { isPastYamlLimit, looksLikeYaml } from "@/lib/formats/yaml";
import { looksLikeJson, nestsDeeperThan } from "@/lib/model/json";
import { MAX_DEPTH } from "@/lib/model/limits";
import { counted, prose, type Prose } from "@/lib/model/prose";
import { isUnknown } from "@/lib/model/value";

/** A collection with more changed entries than this gets one finding for all of them. */
const MAX_SEPARATE_CHANGES = 50;

/**
 * Gives every difference that no rule has claimed a finding of its own, as a real change. This, and not any rule,
 * is what keeps a real change from being left out.
 */
export function claimRemainder(subject: Subject, include: (difference: DiffNode) => boolean): void {
  const isLeft = (node: DiffNode): boolean => isDifference(node) && subject.isOpen(node) && include(node);
  const accept = (node: DiffNode, covers: DiffNode[], what: (covers: DiffNode[]) => Prose): void => {
    if (covers.length > 0) subject.accept(claimOf(node, covers, subject, what(covers)));
  };
  const visit = (node: DiffNode): void => {
    const children = changedChildren(node);
    if (!node.children) return accept(node, [node].filter(isLeft), () => describeValue(node, subject));
    // The keys of a sensitive value are not shown, so findings for each would all read the same.
    if (node.marks === true || (node.parent && children.length > MAX_SEPARATE_CHANGES && node.shape === "object")) {
      return accept(node, differencesIn(node).filter(isLeft), () => prose`${at(node)} changes.`);
    }
    accept(node, [node].filter(isLeft), () =>
      node.reordered
        ? prose`The order of ${at(node)} changes, and here the order is part of the meaning.`
        : prose`The text of ${at(node)} changes.`,
    );
    if (node.shape === "list") {
      const members = children.filter(({ status }) => status === "added" || status === "removed");
      accept(node, members.filter(isLeft), (covers) => describeMembers(node, covers, subject));
      if (children.length - members.length > MAX_SEPARATE_CHANGES) {
        return accept(
          node,
          differencesIn(node).filter(isLeft),
          (covers) => prose`${covers.length} values in ${at(node)} change.`,
        );
      }
    }
    children.forEach(visit);
  };
  visit(subject.tree);
}

export const isKnown = (difference: DiffNode): boolean => !isUnknown(difference.after);

function describeValue(node: DiffNode, { section }: Subject): Prose {
  if (section === "drift")
    return prose`${at(node)} changed outside Terraform, from ${planned(node)} to ${current(node)}.`;
  if (node.status === "undecided") return prose`${at(node)} is hidden in this input, and may change.`;
  if (node.before === undefined) return prose`${at(node)} is added, as ${planned(node)}.`;
  return node.after === undefined
    ? prose`${at(node)} is removed. It is now ${current(node)}.`
    : prose`${at(node)} changes from ${current(node)} to ${planned(node)}.`;
}

function describeMembers(list: DiffNode, members: DiffNode[], { section }: Subject): Prose {
  const name = (status: string): Prose | undefined => {
    const [first, ...rest] = members.filter((member) => member.status === status);
    return (
      first &&
      prose`${status === "added" ? planned(first) : current(first)}${[rest.length > 0 ? ` and ${counted(rest.length, "other")}` : ""]}`
    );
  };
  const [gained, lost] = section === "drift" ? [name("removed"), name("added")] : [name("added"), name("removed")];
  const changes =
    gained && lost
      ? prose`gains ${gained}, and loses ${lost}`
      : gained
        ? prose`gains ${gained}`
        : prose`loses ${lost ?? []}`;
  return prose`${section === "drift" ? ["Outside Terraform, "] : []}${at(list)} ${changes}.`;
}

function claimOf(node: DiffNode, covers: DiffNode[], subject: Subject, explanation: Prose): Claim {
  const base = { node, covers, explanation, fixes: [] };
  if (subject.section === "drift") {
    return {
      ...base,
      cause: "drift",
      verdict: "real",
      evidence: [
        prose`The last run stored ${planned(node)}, and the refresh read ${current(node)}. The plan leaves it so.`,
      ],
    };
  }
  if (covers.every(({ status }) => status === "undecided")) {
    return {
      ...base,
      cause: "change",
      verdict: "suspect",
      evidence: [
        prose`The input shows ${current(node)} and ${planned(node)}. A hidden or masked value cannot be compared, so it is never taken to be the same.`,
      ],
      settledBy: prose`Give the plan's own JSON, from "terraform show -json". Its secrets are compared in memory and never stored.`,
    };
  }
  if (!covers.every(storedAsPlanned)) {
    return {
      ...base,
      cause: "change",
      verdict: "real",
      evidence: [
        prose`It is ${current(node)} now and ${planned(node)} in the plan, and nothing suggests that those mean the same.`,
        ...whyUnopened(node),
      ],
    };
  }
  return {
    ...base,
    cause: "drift",
    verdict: "real",
    explanation: prose`${explanation} This undoes a change that was made outside Terraform.`,
    evidence: [prose`The last run stored ${stored(node)}, and the refresh read ${current(node)}.`],
    fixes: [
      {
        title: prose`Apply to undo the outside change, or write it into the configuration to keep it`,
        caveat: prose`Find out first who made it and why: it may be a fix that is still needed.`,
      },
    ],
  };
}

/** A document past a limit is compared as text, and its reader should know. */
function whyUnopened({ before, after, children }: DiffNode): Prose[] {
  const texts = children ? [] : [before, after].filter((side) => typeof side === "string");
  if (texts.length < 2) return [];
  if (texts.some((text) => looksLikeJson(text) && nestsDeeperThan(text, MAX_DEPTH)))
    return [prose`It nests deeper than the limit of ${MAX_DEPTH} levels, so it was compared as text.`];
  return texts.every(looksLikeYaml) && texts.some((text) => isPastYamlLimit(text, MAX_DEPTH))
    ? [
        prose`If it is YAML, it is past the limit of ${MAX_DEPTH} levels, 1 MB or 200,000 values with its aliases, so it was compared as text.`,
      ]
    : [];
}
