import { NODE_RULES, PLAN_RULES, RESOURCE_RULES } from "@/lib/causes";
import { claimInconsistencies } from "@/lib/causes/apply-errors";
import type { Subject } from "@/lib/causes/rule";
import { differencesIn, isDifference, type DiffNode } from "@/lib/diff/node";
import { firstOf } from "@/lib/model/collections";
import type { Inconsistency } from "@/lib/model/plan";
import { prose } from "@/lib/model/prose";
import { claimAction, claimUnexplainedAction } from "./action-claims";
import { markLateConsequences } from "./consequences";
import { claimRemainder, isKnown } from "./remainder";

/** Rules claim the differences that they can explain, and whatever is left is a real change. */
export function classifyPlanned(subjects: Subject[], problemsOf: (subject: Subject) => Inconsistency[]): void {
  for (const subject of subjects) {
    if (subject.compares) applyNodeRules(subject.tree, subject);
    for (const rule of RESOURCE_RULES) for (const claim of rule(subject)) subject.accept(claim);
    claimAction(subject);
    // An unknown is traced to findings in other resources, so those come first.
    if (subject.compares) claimRemainder(subject, isKnown);
    markLateConsequences(subject);
    claimInconsistencies(subject, problemsOf(subject));
  }
  for (const rule of PLAN_RULES) rule(subjects);
  for (const subject of subjects) {
    if (subject.compares) claimRemainder(subject, () => true);
    claimUnexplainedAction(subject);
  }
}

export function classifyDrift(subject: Subject): void {
  const { tree, change } = subject;
  if (subject.action === "delete") {
    return subject.accept({
      node: tree,
      covers: differencesIn(tree),
      cause: "drift",
      verdict: "real",
      fixes: [],
      explanation: prose`The resource was deleted outside Terraform.`,
      evidence: [prose`The state has ${{ address: change.address }}, and the refresh did not find it.`],
    });
  }
  applyNodeRules(tree, subject);
  claimRemainder(subject, ({ status }) => status !== "undecided");
}

function applyNodeRules(node: DiffNode, subject: Subject): void {
  if (node.status === "same" || (isDifference(node) && !subject.isOpen(node) && !node.children)) return;
  const claim = firstOf(NODE_RULES, (rule) => rule(node, subject));
  if (claim) subject.accept(claim);
  const isExplained = claim !== undefined && subject.openIn(node).length === 0;
  if (node.children && !isExplained) for (const child of node.children) applyNodeRules(child, subject);
}
