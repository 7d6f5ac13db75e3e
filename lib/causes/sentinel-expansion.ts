import type { DiffNode } from "@/lib/diff/node";
import { canonicalIp } from "@/lib/formats/network";
import { keyOf } from "@/lib/model/compare";
import { prose, type Prose } from "@/lib/model/prose";
import { isCollection, isEmpty, itemsOf, scalarText, type Value } from "@/lib/model/value";
import { fieldName, isInTrigger, isUserEntry, policyAround } from "./knowledge/field";
import { STAND_IN, TEXT } from "./knowledge/table";
import type { Claim, NodeRule, Subject } from "./rule";
import { ignoreFix, rewriteFix } from "./support/fixes";
import { APPLY_AND_PLAN_AGAIN, at, configStoodStill, current, planned, storedAsPlanned } from "./support/say";

interface Expansion {
  explanation: Prose;
  covers: DiffNode[];
  standsFor?: Value[];
}

/** Never more than a suspicion from one plan: widening a hand-picked list to "all" looks exactly the same. */
export const sentinelExpansion: NodeRule = (node, subject) => {
  // A policy is stored as written, so a wildcard that appears in one is a wider grant.
  if (policyAround(node) || isInTrigger(node)) return undefined;
  const isLoneScalar =
    !node.children && !(node.key === undefined && STAND_IN.everything.test(scalarText(node.after) ?? ""));
  const expansion = node.shape === "list" ? ofList(node, subject) : isLoneScalar ? ofScalar(node) : undefined;
  return expansion && claim(node, subject, expansion);
};

function ofList(list: DiffNode, subject: Subject): Expansion | undefined {
  const standIn = list.children?.find(
    ({ status, after }) => status !== "same" && typeof after === "string" && STAND_IN.everything.test(after),
  );
  const members = itemsOf(list.content?.before ?? list.before);
  if (!standIn || members.length === 0 || members.some(isCollection)) return undefined;
  // No API can list every address or every origin, so a wildcard in place of those is a wider grant.
  const isNoMember = (text: string): boolean =>
    STAND_IN.everything.test(text) || canonicalIp(text) !== undefined || text.includes("://");
  if (members.some((member) => typeof member === "string" && isNoMember(member))) return undefined;
  return {
    explanation: prose`${at(list)} is ${planned(standIn)} in ${subject.otherSide}, and was read back as the ${members.length} ${[members.length === 1 ? "value" : "values"]} that this may stand for.`,
    covers: subject.openIn(list).filter((difference) => difference === standIn || difference.status === "removed"),
    standsFor: members,
  };
}

function ofScalar(node: DiffNode): Expansion | undefined {
  const [resolved, standIn] = [scalarText(node.before), scalarText(node.after)];
  if (!resolved || !standIn || standIn.length > 500 || isUserEntry(node)) return undefined;
  const mayMove =
    standsForWhatMoves(standIn, resolved) || (STAND_IN.everything.test(standIn) && !STAND_IN.everything.test(resolved));
  if (!mayMove && !isShortForm(standIn, resolved, fieldName(node))) return undefined;
  return {
    explanation: prose`${at(node)} is the stand-in ${planned(node)}, and was read back as ${current(node)}, which it may stand for.`,
    covers: [node],
    standsFor: mayMove ? [resolved] : undefined,
  };
}

function standsForWhatMoves(standIn: string, resolved: string): boolean {
  // A name without its revision or digest means the newest one.
  if (
    resolved.startsWith(standIn) &&
    /^(?::\d+|@sha256:[\da-f]+|\/versions\/\w+)$/.test(resolved.slice(standIn.length))
  )
    return true;
  if (/^arn:.*:\d+$/.test(resolved) && resolved.replace(/:\d+$/, "").endsWith(`/${standIn}`)) return true;
  if (!STAND_IN.floating.test(standIn) || STAND_IN.floating.test(resolved)) return false;
  // A registry resolves a tag to a digest or a revision number, never to another tag, and never in another repository.
  const [, name] = /^(.+)[:@]latest$/i.exec(standIn) ?? [];
  return (
    name === undefined ||
    resolved.startsWith("sha256:") ||
    (resolved.startsWith(name) && /^(?::latest)?@sha256:|^:\d+$/.test(resolved.slice(name.length)))
  );
}

/** `14` for `14.7` and `VARCHAR` for `VARCHAR(255)`, but not `14.1` for `14.10`. */
function isShortForm(short: string, long: string, name: string): boolean {
  const stem = short.replace(/^~> ?|\.[x*]$/g, "");
  if (!long.startsWith(stem)) return false;
  const rest = long.slice(stem.length);
  if (TEXT.dataType.test(name) && /^(?:_[A-Za-z]+)?\(\d+(?:, ?\d+)?\)$/.test(rest)) return true;
  if (TEXT.version.test(name)) return /\d$/.test(stem) && /^[._+-]\w/.test(rest);
  // Under any other name, only what cannot be a decimal number or an address counts as a version.
  return /^v?\d+(?:\.\d+)?$/.test(stem) && /^v?\d+\.\d+\.\d+(?:[+-][\w.-]+)?$/.test(long) && rest.startsWith(".");
}

function claim(node: DiffNode, subject: Subject, { explanation, covers, standsFor }: Expansion): Claim {
  const evidence = [prose`The API returned ${current(node)} where ${subject.otherSide} has ${planned(node)}.`];
  if (storedAsPlanned(node))
    evidence.push(
      configStoodStill(node),
      prose`Someone narrowing the value outside Terraform would leave the same trace.`,
    );
  const narrowed = lostMembers(node);
  if (narrowed) evidence.push(prose`The list has lost members since the last run, so applying may bring them back.`);
  return {
    node,
    covers,
    standsFor,
    explanation,
    evidence,
    cause: "sentinel-expansion",
    verdict: "suspect",
    ifConfirmed: narrowed ? "suspect" : "noise",
    settledBy: APPLY_AND_PLAN_AGAIN,
    picture: node.shape === "list" ? { kind: "expansion" } : undefined,
    fixes: [
      ...rewriteFix(
        node,
        subject,
        "value",
        prose`Write out what ${planned(node)} stands for, as the API returns it`,
        node.shape === "list"
          ? prose`Keep this order, or the diff returns as a reorder. Members that appear later are no longer included by themselves.`
          : prose`This pins the value, so it no longer follows new releases. Some APIs refuse their own long form.`,
      ),
      ...ignoreFix(node, subject),
    ],
  };
}

function lostMembers(node: DiffNode): boolean {
  if (!node.drifted || storedAsPlanned(node) || isEmpty(node.stored)) return false;
  const members = new Set(itemsOf(node.before).map(keyOf));
  return itemsOf(node.stored).some((member) => !members.has(keyOf(member)));
}
