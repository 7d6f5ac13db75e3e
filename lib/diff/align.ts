import { openDocument } from "@/lib/formats/document";
import { addTo } from "@/lib/model/collections";
import { compare } from "@/lib/model/compare";
import { MAX_DEPTH } from "@/lib/model/limits";
import { marksAt, uniteMarks, type Marks } from "@/lib/model/marks";
import type { Status } from "@/lib/model/tree";
import { field, holdsUnknown, isObject, type Maybe, type Value, type ValueObject } from "@/lib/model/value";
import type { DiffNode } from "./node";
import { UNPAIRED, pairElements } from "./pair";

/** Every value and mask of one place travels together, so that a step down cannot lose one. */
export interface Cursor {
  before: Maybe;
  after: Maybe;
  /** Present only where the refresh changed something here. */
  drift?: { stored: Maybe; marks: Marks };
  beforeMarks?: Marks;
  afterMarks?: Marks;
}

export interface AlignOptions {
  /** The only fields that may identify the blocks of a list, where that is known. */
  identityKeys?: (list: DiffNode) => string[] | undefined;
}

/** Aligns two values into one tree. A root object is always opened, so that each attribute has a node. */
export function align(cursor: Cursor, options: AlignOptions = {}): DiffNode {
  return new Aligner(options).node(cursor, undefined, 0);
}

class Aligner {
  private nextId = 0;

  constructor(private readonly options: AlignOptions) {}

  node(
    cursor: Cursor,
    parent: DiffNode | undefined,
    depth: number,
    key?: string,
    from?: number,
    to?: number,
  ): DiffNode {
    const { before, after, drift } = cursor;
    const drifted = drift !== undefined && compare(drift.stored, before) === "different";
    const node: DiffNode = {
      id: this.nextId++,
      parent,
      key,
      from,
      to,
      before,
      after,
      status: statusOf(before, after),
      drifted,
      stored: drifted ? drift.stored : undefined,
      marks: uniteMarks(uniteMarks(cursor.beforeMarks, cursor.afterMarks), drift?.marks),
    };
    if (node.status === "same" && parent) return node;

    const inner = drifted ? cursor : { ...cursor, drift: undefined };
    if (typeof before === "string" && typeof after === "string") this.openStrings(node, before, after, depth);
    else this.open(node, inner, depth);
    return node;
  }

  private open(node: DiffNode, cursor: Cursor, depth: number): void {
    const { before, after } = cursor;
    if (isObject(before) && isObject(after)) {
      node.shape = "object";
      node.children = this.attributes(node, cursor, before, after, depth + 1);
    } else if (Array.isArray(before) && Array.isArray(after)) {
      node.shape = "list";
      node.children = this.elements(node, cursor, before, after, depth + 1);
    }
  }

  private openStrings(node: DiffNode, before: string, after: string, depth: number): void {
    if (node.status === "same") return;
    const room = MAX_DEPTH - depth;
    const left = openDocument(before, room);
    const right = left && openDocument(after, room);
    if (!left || !right) return;
    const marks = node.marks ? true : undefined;
    const stored = typeof node.stored === "string" ? openDocument(node.stored, room)?.content : undefined;
    const drift = node.drifted ? { stored, marks } : undefined;
    this.open(node, { before: left.content, after: right.content, drift, beforeMarks: marks }, depth);
    if (!node.children) return;
    node.format = left.format === "json" ? right.format : left.format;
    node.content = { before: left.content, after: right.content, sameFormat: left.format === right.format };
  }

  private attributes(
    parent: DiffNode,
    cursor: Cursor,
    before: ValueObject,
    after: ValueObject,
    depth: number,
  ): DiffNode[] {
    const keys = Object.keys(before);
    for (const key of Object.keys(after)) if (!Object.hasOwn(before, key)) keys.push(key);
    const { drift } = cursor;
    return keys.sort().map((key) => {
      const child: Cursor = {
        before: field(before, key),
        after: field(after, key),
        drift: drift && { stored: field(drift.stored, key), marks: marksAt(drift.marks, key) },
        beforeMarks: marksAt(cursor.beforeMarks, key),
        afterMarks: marksAt(cursor.afterMarks, key),
      };
      return this.node(child, parent, depth, key);
    });
  }

  /** In the current order, with each new element after the one that it follows in the plan. */
  private elements(parent: DiffNode, cursor: Cursor, before: Value[], after: Value[], depth: number): DiffNode[] {
    const destinations = new Array<number | undefined>(before.length);
    const arrivals = new Map<number, number[]>();
    let previous = -1;
    pairElements(before, after, this.options.identityKeys?.(parent)).forEach((from, to) => {
      if (from === UNPAIRED) return addTo(arrivals, previous, to);
      if (from < previous) parent.reordered = true;
      destinations[from] = to;
      previous = from;
    });

    const driftOf = storedElements(cursor, before, after);
    const children: DiffNode[] = [];
    const add = (from: number | undefined, to: number | undefined): void => {
      const child: Cursor = {
        before: from === undefined ? undefined : before[from],
        after: to === undefined ? undefined : after[to],
        drift: driftOf(from, to),
        beforeMarks: marksAt(cursor.beforeMarks, from),
        afterMarks: marksAt(cursor.afterMarks, to),
      };
      children.push(this.node(child, parent, depth, undefined, from, to));
    };
    for (let from = -1; from < before.length; from++) {
      if (from >= 0) add(from, destinations[from]);
      for (const to of arrivals.get(from) ?? []) add(undefined, to);
    }
    return children;
  }
}

/** Finds the stored form of each element, which may have stood anywhere in the stored list. */
function storedElements(
  { drift }: Cursor,
  before: Value[],
  after: Value[],
): (from?: number, to?: number) => Cursor["drift"] {
  if (!drift) return () => undefined;
  const stored = Array.isArray(drift.stored) ? drift.stored : [];
  const ofCurrent = pairElements(stored, before);
  const ofPlanned = pairElements(stored, after);
  return (from, to) => {
    const at = from === undefined ? ofPlanned[to ?? 0] : ofCurrent[from];
    return { stored: stored[at ?? UNPAIRED], marks: marksAt(drift.marks, at) };
  };
}

function statusOf(before: Maybe, after: Maybe): Status {
  if (before === undefined) return after === undefined ? "same" : "added";
  if (after === undefined) return "removed";
  const comparison = compare(before, after);
  if (comparison === "same") return "same";
  return comparison === "different" || holdsUnknown(after) ? "changed" : "undecided";
}
