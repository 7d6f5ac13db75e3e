import { openJson } from "@/lib/model/json";
import type { TreeNode } from "@/lib/model/tree";
import { entriesOf, isCollection, type Maybe } from "@/lib/model/value";

/** A collection, or the one in a JSON string. */
export function contentOf(value: Maybe): Maybe {
  const content = typeof value === "string" ? openJson(value) : value;
  return isCollection(content) ? content : undefined;
}

export const entryCount = (content: Maybe): number =>
  content === undefined ? 0 : Array.isArray(content) ? content.length : entriesOf(content).length;

export const sizeOf = ({ children, before, after, status }: TreeNode): number =>
  children?.length ?? entryCount(contentOf(before)) + (status === "same" ? 0 : entryCount(contentOf(after)));

/** A node that holds its values whole gets children made from them, with no ids. */
export function childrenOf(node: TreeNode): TreeNode[] {
  if (node.children) return node.children;
  const from = (value: Maybe, status: "same" | "added" | "removed"): TreeNode[] => {
    const side = status === "added" ? "after" : "before";
    const content = contentOf(value);
    const shared = { id: -1, status, consequence: node.consequence, drifted: node.drifted };
    if (Array.isArray(content))
      return content.map((item, at) => ({ ...shared, [status === "added" ? "to" : "from"]: at, [side]: item }));
    return entriesOf(content).map(([key, item]) => ({ ...shared, key, [side]: item }));
  };
  return node.status === "same"
    ? from(node.before, "same")
    : [...from(node.before, "removed"), ...from(node.after, "added")];
}
