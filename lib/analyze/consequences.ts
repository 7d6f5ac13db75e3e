import { configuredAt } from "@/lib/causes/context/config";
import { ROLE } from "@/lib/causes/knowledge/table";
import type { Subject } from "@/lib/causes/rule";
import { closest, differencesIn, documentOf, forcesReplacement, type DiffNode } from "@/lib/diff/node";
import type { Path } from "@/lib/model/path";
import { isBlockList, isEmpty, isUnknown, isZero } from "@/lib/model/value";

/** Marks the nodes that `replace_paths` name. An index may mean either side's, so it marks both. */
export function markReplacePaths(root: DiffNode, paths: Path[]): void {
  const mark = (node: DiffNode, path: Path): void => {
    const [step] = path;
    const next =
      step === undefined || node.format
        ? []
        : (node.children?.filter(({ key, from, to }) => key === step || from === step || to === step) ?? []);
    for (const child of next) mark(child, path.slice(1));
    if (next.length > 0) node.leadsToReplacement = true;
    else if (node !== root) node.forcesReplacement = true;
  };
  for (const path of paths) mark(root, path);
}

/** Marks what merely follows from the action: computed values that go unknown, and zero values that a replacement unsets. */
export function markConsequences(subject: Subject): void {
  if (subject.change.mode === "output") return;
  const differences = differencesIn(subject.tree);
  const consequences = differences.filter((node) => follows(node, subject) && !forcesReplacement(node));
  // If nothing else differs, these are what the update is for.
  if (subject.action === "update" && consequences.length === differences.length) return;
  for (const node of consequences) node.consequence = true;
}

function follows(node: DiffNode, subject: Subject): boolean {
  if (node.children || documentOf(node)) return false;
  if (!isUnknown(node.after))
    return (
      subject.action === "replace" &&
      node.after === null &&
      (isEmpty(node.before) || node.before === false || node.before === 0)
    );
  const { state } = configuredAt(node, subject.config);
  if (state === "unrecorded")
    return (
      ROLE.computed.test(node.key ?? "") && !closest(node.parent, ({ key }) => key === "tags" || key === "triggers")
    );
  return state === "absent" && !mayBeDynamicBlock(node);
}

/** A plan does not record `dynamic` blocks, so blocks with no expression may still be the user's. */
const mayBeDynamicBlock = ({ before }: DiffNode): boolean =>
  isBlockList(before) || (Array.isArray(before) && isZero(before));

/** Beside a real change such blocks can hide nothing: the resource is shown as real either way. */
export function markLateConsequences(subject: Subject): void {
  if (!subject.claims.some(({ verdict }) => verdict === "real")) return;
  for (const node of subject.openIn()) {
    if (isUnknown(node.after) && !forcesReplacement(node) && configuredAt(node, subject.config).state === "absent")
      node.consequence = true;
  }
}
