import { claimForces, type Claim, type Subject } from "@/lib/causes/rule";
import { current } from "@/lib/causes/support/say";
import { childNamed, differencesIn, type DiffNode } from "@/lib/diff/node";
import type { Cause, Verdict } from "@/lib/model/finding";
import { prose, type Prose } from "@/lib/model/prose";

const REASONS: Record<string, string> = {
  replace_because_tainted: "it is tainted",
  replace_by_request: "this was requested with -replace",
  replace_by_triggers: "something in its replace_triggered_by changes",
  delete_because_no_resource_config: "it is no longer in the configuration",
  delete_because_no_module: "its module is no longer in the configuration",
  delete_because_wrong_repetition: "it has switched between count, for_each and neither",
  delete_because_count_index: "its index is out of range for count",
  delete_because_each_key: "its key is no longer in for_each",
  delete_because_no_move_target: "it was moved to an address that the configuration lacks",
  delete_because_enabled_false: "it is no longer enabled",
};

/** A replacement for which only attributes are to blame. */
export const blamesAttributes = ({ action, change }: Subject): boolean =>
  action === "replace" &&
  change.replacePaths.length > 0 &&
  (change.reason ?? "replace_because_cannot_update") === "replace_because_cannot_update";

function claim(subject: Subject, explanation: Prose, cause: Cause = "change", verdict: Verdict = "real"): Claim {
  const { tree, change } = subject;
  const id = childNamed(tree, "id");
  const about = id?.before ? prose` for the object ${current(id)}` : [];
  return {
    node: tree,
    covers: subject.compares ? [] : differencesIn(tree).filter((difference) => subject.isOpen(difference)),
    cause,
    verdict,
    explanation,
    evidence: [prose`The plan's action${about} is "${[change.actions.join(", ")]}" on ${{ address: change.address }}.`],
    fixes: [],
  };
}

/** The findings for what is done to the resource as a whole, whatever its attributes say. */
export function claimAction(subject: Subject): void {
  const { action, change, plan } = subject;
  const reason = Object.hasOwn(REASONS, change.reason ?? "") ? REASONS[change.reason ?? ""] : undefined;
  const because: Prose = reason ? [`, because ${reason}`] : [];
  const thing: Prose = [change.mode === "output" ? "The output" : "The resource"];
  const add = (...parts: [Prose, Cause?]): void => subject.accept(claim(subject, ...parts));

  if (action === "create" && !subject.claims.some(({ node }) => node === subject.tree)) {
    if (plan.neighbours.vanished.has(change.address))
      add(prose`The resource was deleted outside Terraform, and is created again.`, "drift");
    else add(prose`${thing} is new.`);
  }
  if (action === "delete")
    add(
      change.deposed
        ? prose`An object left over from an earlier replacement is destroyed.`
        : prose`${thing} is ${[change.mode === "output" ? "removed" : "destroyed"]}${because}.`,
    );
  if (action === "forget") add(prose`Terraform stops managing the resource, and does not destroy it.`);
  if (action === "move")
    add(prose`The resource moves here from ${{ address: change.movedFrom ?? "" }}. Only the state changes.`);
  if (change.imported) add(prose`An existing object is imported into the state.`);
  if (action === "replace" && change.reason && change.reason !== "replace_because_cannot_update")
    add(prose`The resource is replaced${because}.`);
}

/** Whatever the rules found, no action may go without a finding that accounts for it. */
export function claimUnexplainedAction(subject: Subject): void {
  const { action, claims } = subject;
  const explaining = claims.filter(({ covers, node }) => covers.length > 0 || node === subject.tree);
  if (action === "update" && explaining.length === 0) {
    subject.accept(
      claim(
        subject,
        prose`No value that is shown changes. What changes is which values are marked as sensitive, or a value that the plan does not hold.`,
      ),
    );
  }
  if (action !== "replace") return;
  if (!blamesAttributes(subject)) {
    if (
      explaining.some(
        ({ verdict, node, covers }) => verdict === "real" || (node === subject.tree && covers.length === 0),
      )
    )
      return;
    const unexplained = claim(
      subject,
      prose`The resource is replaced, and the plan does not say which attribute is to blame.`,
      "change",
      explaining.length > 0 ? "suspect" : "real",
    );
    return subject.accept({
      ...unexplained,
      settledBy: prose`Check whether it is tainted. Plans from Terraform 0.15.3 on name what forces a replacement.`,
    });
  }
  const isAccountedFor = (node: DiffNode): boolean =>
    differencesIn(node).length > 0 || (node.parent !== undefined && hasMoved(node.parent));
  const blamed = forcingNodes(subject.tree).filter((node) => !isAccountedFor(node));
  if (blamed.length > 0 || !explaining.some(claimForces)) {
    const node = blamed[0] ?? subject.tree;
    subject.accept({
      ...claim(
        subject,
        prose`The provider demands a replacement for ${{ pathOf: node.id }}, although no difference shows there.`,
      ),
      node,
    });
  }
}

/** In a list whose elements move, a path by index may name a field that differs only by position. */
const hasMoved = (node: DiffNode): boolean =>
  node.children?.some(({ from, to }) => from !== to) === true || (node.parent !== undefined && hasMoved(node.parent));

const forcingNodes = (node: DiffNode): DiffNode[] =>
  node.forcesReplacement ? [node] : node.leadsToReplacement ? (node.children ?? []).flatMap(forcingNodes) : [];
