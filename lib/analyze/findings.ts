import { claimForces, type Claim, type Subject } from "@/lib/causes/rule";
import { pathOf } from "@/lib/diff/node";
import { nodesOf, type Finding } from "@/lib/model/finding";
import { providerSource } from "@/lib/model/plan";
import type { ResourceReport } from "@/lib/model/report";
import { isCollection } from "@/lib/model/value";
import { blamesAttributes } from "./action-claims";
import type { AnalyzedUnit } from "./unit";

/** In the order of the tree. */
export const orderedClaims = (subject: Subject): Claim[] => subject.claims.sort((a, b) => a.node.id - b.node.id);

/** Turns claims into findings, numbered through the whole upload. */
export function toResources(units: AnalyzedUnit[], providerVersions: Map<string, string>): ResourceReport[] {
  const ids = new Map<Claim, number>();
  for (const { subjects } of units)
    for (const subject of subjects) for (const claim of orderedClaims(subject)) ids.set(claim, ids.size);

  let index = 0;
  return units.flatMap(({ plan, subjects }) =>
    subjects.map((subject) => {
      const { address, deposed, type, provider, actions, movedFrom } = subject.change;
      return {
        index: index++,
        section: subject.section,
        unit: plan.unit,
        address,
        deposed,
        type,
        provider,
        actions,
        movedFrom,
        providerVersion: providerVersions.get(providerSource(provider)),
        action: subject.action,
        blamesAttributes: blamesAttributes(subject),
        tree: subject.tree,
        quoted: subject.quoted,
        findings: orderedClaims(subject).map((claim) => toFinding(claim, subject, ids)),
      };
    }),
  );
}

function toFinding(claim: Claim, subject: Subject, ids: Map<Claim, number>): Finding {
  const { node, cause, verdict, explanation, evidence, picture } = claim;
  // Drift that the plan leaves alone has nothing to end, and no apply to settle it.
  const isPlanned = subject.section === "plan";
  return {
    id: ids.get(claim) ?? 0,
    node: node.id,
    path: claim.path ?? pathOf(node),
    cause,
    verdict,
    explanation,
    evidence,
    picture,
    forcesReplacement: subject.action === "replace" && claimForces(claim),
    settledBy:
      verdict === "suspect"
        ? isPlanned
          ? claim.settledBy
          : ["The plan proposes nothing for it, so applying only stores the new value."]
        : undefined,
    fixes: isPlanned ? claim.fixes : [],
    roots: claim.roots?.length ? claim.roots.flatMap((root) => ids.get(root) ?? []) : undefined,
  };
}

/** A short value may be the name that shows its sibling to be a secret, so it stays. */
const MAX_KEPT_LENGTH = 200;

/** For a report that is only printed: without the bulky unchanged attributes that no finding refers to. */
export function withoutUnchanged(resource: ResourceReport): ResourceReport {
  const { tree, findings } = resource;
  const used = new Set<number>();
  for (const { whole, named } of findings.map(nodesOf)) for (const id of whole.concat(named)) used.add(id);
  const children = tree.children?.filter(
    ({ id, status, before }) =>
      status !== "same" ||
      used.has(id) ||
      !(isCollection(before) || (typeof before === "string" && before.length > MAX_KEPT_LENGTH)),
  );
  return resource.type === "" ? resource : { ...resource, tree: { ...tree, children } };
}
