import { groupBy } from "@/lib/model/collections";
import { graver, type Finding, type Picture, type Verdict } from "@/lib/model/finding";
import { openJson } from "@/lib/model/json";
import { formatPath } from "@/lib/model/path";
import { counted } from "@/lib/model/prose";
import type { ResourceReport } from "@/lib/model/report";
import type { TreeNode } from "@/lib/model/tree";
import { entriesOf, isCollection, isEmpty, itemsOf, type Maybe } from "@/lib/model/value";
import type { Narrator } from "@/lib/report/narrator";

export interface NodeRow {
  kind: "node";
  key: string;
  depth: number;
  node: TreeNode;
  label?: string;
  /** Undefined where there is nothing inside. */
  isOpen?: boolean;
  /** The gravest verdict at or beneath it. */
  verdict?: Verdict;
  /** The index of the element that its planned value was taken from. */
  borrowedFrom?: number;
  /** One of the values that a stand-in stands for. */
  brace?: "first" | "middle" | "last" | "only";
  /** The stand-in itself, shown facing those values. */
  standIn?: Maybe;
  /** The index that it has on both sides differs, and that matters here. */
  hasMoved?: boolean;
}

export type Row =
  | NodeRow
  | { kind: "finding"; key: string; depth: number; finding: Finding }
  | { kind: "fold"; key: string; depth: number; text: string; isOpen: boolean; inBrace?: boolean }
  | { kind: "ghost"; key: string; depth: number; value: Maybe; note: string; sides: "both" | "after" }
  | { kind: "note"; key: string; depth: number; text: string; offersWhole?: boolean };

/** Of a run of elements that all come, go or move, this many show before the rest is folded. */
const RUN_SHOWN = 10;

/** A value that comes or goes whole opens by itself if it has no more entries than this. */
const AUTO_OPEN_ENTRIES = 16;

const ALWAYS_SHOWN = new Set(["id", "name"]);

/** Flattens a resource into the rows on screen. `toggled` holds the keys of whatever the reader has opened or closed. */
export function buildRows(
  resource: ResourceReport,
  narrator: Narrator,
  toggled: ReadonlySet<string>,
  showStored: boolean,
): Row[] {
  return new RowBuilder(resource, narrator, toggled, showStored).rows;
}

class RowBuilder {
  readonly rows: Row[] = [];
  private readonly findings: Map<number, Finding[]>;
  private readonly verdicts = new Map<number, Verdict>();
  private readonly borrowed = new Map<number, number>();
  /** Unchanged nodes that a finding points at. */
  private readonly pinned = new Set<number>();

  constructor(
    resource: ResourceReport,
    private readonly narrator: Narrator,
    private readonly toggled: ReadonlySet<string>,
    private readonly showStored: boolean,
  ) {
    this.findings = groupBy(resource.findings, ({ node }) => node);
    for (const { node, verdict, picture } of resource.findings) {
      for (let at = narrator.locate(node); at; at = at.parent)
        this.verdicts.set(at.node.id, graver(this.verdicts.get(at.node.id) ?? "noise", verdict));
      if (picture?.kind === "borrowed")
        for (const value of picture.values) this.borrowed.set(value.node, value.fromIndex);
      if (picture?.kind === "ghosts" && picture.missing) this.pinned.add(picture.missing.node);
    }
    const { tree } = resource;
    if (resource.type === "") this.addNode(tree, "root", 0, { label: resource.address.replace(/^output\./, "") });
    else {
      this.addFindings(tree, 0);
      this.addChildren(tree, childrenOf(tree), "root", 0);
    }
    if (resource.quoted.length > 0)
      this.rows.push({
        kind: "note",
        key: "quoted",
        depth: 0,
        text: "From the apply's log: what was expected, and what came",
      });
    for (const { path, node } of resource.quoted)
      this.addNode(node, `quoted ${node.id}`, 0, { label: formatPath(path) || "(the resource)" });
  }

  private addFindings({ id }: TreeNode, depth: number): void {
    for (const finding of this.findings.get(id) ?? [])
      this.rows.push({ kind: "finding", key: `finding ${finding.id}`, depth, finding });
  }

  private pictureAt({ id }: TreeNode): Picture | undefined {
    return this.findings.get(id)?.find(({ picture }) => picture)?.picture;
  }

  private addNode(node: TreeNode, key: string, depth: number, extras: Partial<NodeRow> = {}): void {
    const size = sizeOf(node);
    const verdict = this.verdicts.get(node.id);
    const isWanted = verdict !== undefined || this.pinned.has(node.id) || this.borrowed.has(node.id);
    const startsOpen = node.children
      ? true
      : node.status === "same"
        ? isWanted
        : !node.consequence && size <= AUTO_OPEN_ENTRIES;
    const isOpen = size > 0 ? startsOpen !== this.toggled.has(key) : undefined;
    const { label, brace, standIn, hasMoved } = extras;
    this.rows.push({
      kind: "node",
      key,
      depth,
      node,
      isOpen,
      verdict,
      borrowedFrom: this.borrowed.get(node.id),
      label,
      brace,
      standIn,
      hasMoved,
    });
    if (size === 0 && verdict === undefined) return;
    if (isOpen === false && node.children) return;
    this.addFindings(node, depth + 1);
    if (isOpen) this.addChildren(node, childrenOf(node), key, depth + 1);

    const picture = this.pictureAt(node);
    if (picture?.kind !== "ghosts") return;
    const missing = picture.missing ? itemsOf(this.narrator.valueOf(picture.missing)).slice(0, RUN_SHOWN) : [undefined];
    const sides = node.status === "same" && picture.missing ? "both" : "after";
    missing.forEach((value, at) =>
      this.rows.push({ kind: "ghost", key: `${key} ghost ${at}`, depth: depth + 1, value, note: picture.note, sides }),
    );
  }

  private addChildren(parent: TreeNode, children: TreeNode[], key: string, depth: number): void {
    const isList = children[0]?.key === undefined;
    const keyOf = (child: TreeNode): string =>
      child.id >= 0 ? `node ${child.id}` : `${key}/${child.status}${child.key ?? child.from ?? child.to}`;
    const add = (child: TreeNode, extras?: Partial<NodeRow>): void =>
      this.addNode(
        child,
        keyOf(child),
        depth,
        parent.reordered && child.from !== child.to && child.from !== undefined && child.to !== undefined
          ? { hasMoved: true }
          : extras,
      );
    const fold = (name: string, members: TreeNode[], text: string, addMember = add, inBrace?: boolean): void => {
      if (members.length <= 1) return members.forEach((member) => addMember(member));
      const isOpen = this.toggled.has(`${key} ${name}`);
      this.rows.push({ kind: "fold", key: `${key} ${name}`, depth, text, isOpen, inBrace });
      if (isOpen) for (const member of members) addMember(member);
    };

    if (this.pictureAt(parent)?.kind === "expansion") this.addExpansion(children, add, fold);
    else if (isList) {
      const kindOf = (child: TreeNode): string =>
        this.isSingledOut(child) || child.status === "changed"
          ? ""
          : child.status === "same" && parent.reordered && child.from !== child.to
            ? "moved"
            : child.status;
      for (const run of runsOf(children, kindOf)) {
        const shown =
          run.kind === ""
            ? run.members.length
            : run.kind === "same" && parent.children && run.members.length > 2
              ? 0
              : RUN_SHOWN;
        for (const member of run.members.slice(0, shown)) add(member);
        const rest = run.members.slice(shown);
        const noun =
          shown === 0 ? "unchanged element" : run.kind === "same" ? "more element" : `more ${run.kind} element`;
        fold(`run ${run.start}`, rest, counted(rest.length, noun));
      }
    } else {
      const isRoot = depth === 0;
      const groups = groupBy(children, (child) => {
        if (!parent.children || this.isSingledOut(child)) return "shown";
        if (child.consequence) return "follows";
        if (child.status === "same")
          return ALWAYS_SHOWN.has(child.key ?? "") || (!isRoot && children.length <= 4) ? "shown" : "same";
        return isRoot && child.status !== "changed" && isEmpty(child.before) && isEmpty(child.after)
          ? "unset"
          : "shown";
      });
      const [shown = [], follows = [], same = [], unset = []] = (["shown", "follows", "same", "unset"] as const).map(
        (name) => groups.get(name),
      );
      for (const child of shown) add(child);
      fold("follows", follows, `${counted(follows.length, "value")} that only follow from the action`);
      fold("same", same, counted(same.length, "unchanged attribute"));
      fold("unset", unset, counted(unset.length, "unset attribute"));
    }
    if (parent.omitted)
      this.rows.push({
        kind: "note",
        key: `${key} omitted`,
        depth,
        text: `${counted(parent.omitted, "more entry", "more entries")} not loaded`,
        offersWhole: true,
      });
  }

  /** The stand-in faces the values that it stands for, under one brace. */
  private addExpansion(
    children: TreeNode[],
    add: (child: TreeNode, extras?: Partial<NodeRow>) => void,
    fold: (
      name: string,
      members: TreeNode[],
      text: string,
      addMember: (member: TreeNode) => void,
      inBrace: boolean,
    ) => void,
  ): void {
    const members = children.filter(({ status }) => status === "removed");
    const [first, ...rest] = members;
    const standIn = first && children.find(({ status }) => status === "added");
    const last = rest.pop();
    if (first) add(first, { brace: last ? "first" : "only", standIn: standIn?.after });
    const inBrace = (member: TreeNode): void => add(member, { brace: "middle" });
    rest.splice(0, 1).forEach(inBrace);
    fold("members", rest, `${rest.length} more`, inBrace, true);
    if (last) add(last, { brace: "last" });
    for (const child of children) if (child.status !== "removed" && child !== standIn) add(child);
  }

  private isSingledOut(node: TreeNode): boolean {
    return (
      this.verdicts.has(node.id) ||
      this.pinned.has(node.id) ||
      this.borrowed.has(node.id) ||
      (this.showStored && node.drifted === true)
    );
  }
}

function* runsOf(
  children: TreeNode[],
  kindOf: (child: TreeNode) => string,
): Generator<{ kind: string; start: number; members: TreeNode[] }> {
  const kinds = children.map(kindOf);
  for (let start = 0, end = 1; start < children.length; end++) {
    if (end < children.length && kinds[end] === kinds[start]) continue;
    yield { kind: kinds[start]!, start, members: children.slice(start, end) };
    start = end;
  }
}

/** A collection, or the one in a JSON string. */
export function contentOf(value: Maybe): Maybe {
  const content = typeof value === "string" ? openJson(value) : value;
  return isCollection(content) ? content : undefined;
}

export const entryCount = (content: Maybe): number =>
  Array.isArray(content) ? content.length : entriesOf(content).length;

function sizeOf({ children, before, after, status }: TreeNode): number {
  const sizeOfValue = (value: Maybe): number => (value === undefined ? 0 : entryCount(contentOf(value)));
  return children?.length ?? sizeOfValue(before) + (status === "same" ? 0 : sizeOfValue(after));
}

/** A node that holds its values whole gets children made from them, with no ids. */
function childrenOf(node: TreeNode): TreeNode[] {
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
