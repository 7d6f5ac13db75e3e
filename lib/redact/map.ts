import type { Finding, Fix } from "@/lib/model/finding";
import { marksAt, type Marks } from "@/lib/model/marks";
import { keysOf, type Path } from "@/lib/model/path";
import type { Prose, Ref } from "@/lib/model/prose";
import type { Report, ResourceReport } from "@/lib/model/report";
import type { TreeNode } from "@/lib/model/tree";
import {
  MASKED,
  UNSHOWN,
  isEmpty,
  isMark,
  isObject,
  isUnknown,
  setField,
  type Maybe,
  type Value,
  type ValueObject,
} from "@/lib/model/value";
import { ROOT, placeAfter, placeAt, type Place } from "./place";

/** What to do with each piece of a report that came from the upload. */
export interface Mapper {
  /** Whether to take the value out whole. */
  conceals(value: Value, place: Place): boolean;
  scalar(value: Value, place: Place): Value;
  key(key: string, place: Place): string;
  address(address: string): string;
  /** A unit's or a provider's name. */
  label(label: string): string;
  /** The mapper can be trusted with a document as text, even where it changed something in the document's tree. */
  readonly keepsDocumentText?: boolean;
}

/**
 * The one walk over every value, key and address of a report, for redacting and anonymizing alike. It builds each
 * object field by field, so that nothing reaches the result without passing through here.
 */
export function mapReport(report: Report, mapper: Mapper): Report {
  const { source, tool, terraformVersion, timestamp, lineage, complete, apply, actions, warnings } = report.meta;
  const prose = new ResourceMapper(mapper);
  return {
    version: report.version,
    meta: {
      source,
      tool,
      terraformVersion,
      timestamp,
      lineage,
      complete,
      apply,
      actions,
      warnings: warnings.map((line) => prose.prose(line)),
    },
    resources: report.resources.map((resource) => new ResourceMapper(mapper).resource(resource)),
    unchanged: report.unchanged.map((address) => mapper.address(address)),
  };
}

/** Whether something is set, and whether it is known, is no secret. */
const conceal = (value: Maybe): Maybe => (isEmpty(value) || isUnknown(value) ? value : MASKED);

export function mapValue(value: Value, place: Place, marks: Marks, mapper: Mapper): Value {
  if (value === null) return value;
  if (marks === true || mapper.conceals(value, place)) return conceal(value) ?? null;
  if (Array.isArray(value))
    return value.map((item, at) => mapValue(item, placeAfter(place, value[at - 1]), marksAt(marks, at), mapper));
  // A mask in the shape of a collection beside a scalar comes from the other side, where the type differs.
  if (!isObject(value)) return marks && !isMark(value) ? (conceal(value) ?? null) : mapper.scalar(value, place);
  const mapped: ValueObject = {};
  for (const key of Object.keys(value)) {
    const inner = mapValue(
      value[key]!,
      placeAt(place, key, value),
      Array.isArray(marks) || marksAt(marks, key),
      mapper,
    );
    setField(
      mapped,
      freeKey(mapKey(key, place, mapper), (taken) => Object.hasOwn(mapped, taken)),
      inner,
    );
  }
  return mapped;
}

const mapKey = (key: string, place: Place, mapper: Mapper): string => (key === UNSHOWN ? key : mapper.key(key, place));

/** Two keys may come out the same, and neither entry may be lost. */
function freeKey(key: string, isTaken: (key: string) => boolean): string {
  let free = key;
  for (let count = 2; isTaken(free); count++) free = `${key} (${count})`;
  return free;
}

class ResourceMapper {
  /** For each node inside a concealed one: that node, and how deep it lies. Its keys are secret too. */
  private readonly swallowed = new Map<number, { by: number; depth: number }>();
  private readonly concealed = new Set<number>();
  private changes = 0;

  constructor(private readonly mapper: Mapper) {}

  resource(resource: ResourceReport): ResourceReport {
    const { mapper } = this;
    const { index, section, type, action, blamesAttributes, providerVersion, actions, isPreview } = resource;
    const rootPlace =
      resource.address.startsWith("output.") && type === "" ? placeAt(ROOT, resource.address.slice(7), {}) : ROOT;
    return {
      index,
      section,
      type,
      action,
      blamesAttributes,
      providerVersion,
      actions,
      isPreview,
      unit: resource.unit && mapper.label(resource.unit),
      address: mapper.address(resource.address),
      deposed: resource.deposed && mapper.label(resource.deposed),
      provider: resource.provider && mapper.label(resource.provider),
      movedFrom: resource.movedFrom && mapper.address(resource.movedFrom),
      tree: this.node(resource.tree, rootPlace, 0),
      quoted: resource.quoted.map(({ path, node }) => ({
        path: this.path(node.marks === true ? path.slice(0, 1) : path),
        node: this.node(
          node,
          keysOf(path).reduce((place, key) => placeAt(place, key, {}), ROOT),
          1,
        ),
      })),
      findings: resource.findings.map((finding) => this.finding(finding)),
    };
  }

  private node(node: TreeNode, place: Place, depth: number): TreeNode {
    const { mapper } = this;
    const { id, from, to, status, before, after, marks } = node;
    const mapped: TreeNode = { id, status };
    if (from !== undefined) mapped.from = from;
    if (to !== undefined) mapped.to = to;
    if (node.forcesReplacement) mapped.forcesReplacement = true;
    if (node.consequence) mapped.consequence = true;

    // What is secret on one side is secret on all.
    const isConcealed =
      marks === true ||
      [before, after, node.stored].some((side) => side !== undefined && side !== null && mapper.conceals(side, place));
    const side = (value: Maybe): Maybe =>
      isConcealed ? conceal(value) : value === undefined ? value : mapValue(value, place, marks, mapper);
    if (node.drifted) {
      mapped.drifted = true;
      if (depth > 0 || isConcealed) mapped.stored = side(node.stored);
    }
    if (isConcealed) {
      this.concealed.add(id);
      this.changes++;
      this.swallow(node, id, depth);
    } else if (node.children) {
      const changesSoFar = this.changes;
      this.children(node, node.children, mapped, place, depth);
      if (!node.format) return mapped;
      mapped.format = node.format;
      // The text of a document holds everything that was just taken out of its tree.
      if (this.changes > changesSoFar && !mapper.keepsDocumentText)
        return Object.assign(mapped, { before: MASKED, after: MASKED, stored: conceal(mapped.stored) });
    }
    if (before !== undefined) mapped.before = side(before);
    if (after !== undefined && status !== "same") mapped.after = side(after);
    if (
      this.isInDocument &&
      JSON.stringify([mapped.before, mapped.after]) !== JSON.stringify([before, status === "same" ? undefined : after])
    )
      this.changes++;
    return mapped;
  }

  private isInDocument = false;

  private children(node: TreeNode, children: TreeNode[], mapped: TreeNode, place: Place, depth: number): void {
    mapped.shape = node.shape;
    if (node.reordered) mapped.reordered = true;
    if (node.omitted) mapped.omitted = node.omitted;
    const wasInDocument = this.isInDocument;
    this.isInDocument ||= node.format !== undefined;
    const siblings =
      node.shape === "object" ? (["before", "after"] as const).map((side) => labelsOf(children, side)) : [];
    const keys = new Set<string>();
    // An element that is added or edited follows the last one that both sides have.
    let previous: Maybe;
    mapped.children = children.map((child) => {
      if (child.key === undefined) {
        const element = this.node(child, placeAfter(place, previous), depth + 1);
        const own = child.before ?? child.after;
        if (child.status === "same" || (typeof own === "string" && own.startsWith("--"))) previous = own;
        return element;
      }
      const result = this.node(child, placeAt(place, child.key, ...siblings), depth + 1);
      result.key = freeKey(mapKey(child.key, place, this.mapper), (key) => keys.has(key));
      if (result.key !== child.key) this.changes++;
      keys.add(result.key);
      return result;
    });
    this.isInDocument = wasInDocument;
  }

  private swallow(node: TreeNode, by: number, depth: number): void {
    for (const child of node.children ?? []) {
      this.swallowed.set(child.id, { by, depth });
      this.swallow(child, by, depth);
    }
  }

  private id(id: number): number {
    return this.swallowed.get(id)?.by ?? id;
  }

  private path(path: Path): Path {
    let place = ROOT;
    return path.map((step) => {
      if (typeof step === "number") return step;
      const key = mapKey(step, place, this.mapper);
      place = placeAt(place, step);
      return key;
    });
  }

  private finding(finding: Finding): Finding {
    const { id, cause, verdict, forcesReplacement, roots, standing, picture } = finding;
    const node = this.id(finding.node);
    const isConcealed = this.concealed.has(node);
    const depth = this.swallowed.get(finding.node)?.depth;
    const prose = (text: Prose): Prose =>
      this.prose(
        isConcealed ? text.map((part) => (typeof part !== "string" && "path" in part ? { pathOf: node } : part)) : text,
      );
    const fix = ({ title, snippet, caveat }: Fix): Fix => ({
      title: prose(title),
      caveat: caveat && prose(caveat),
      snippet:
        snippet?.kind === "ignore"
          ? { kind: "ignore", path: this.path(snippet.path.slice(0, depth)) }
          : snippet?.kind === "rewrite" && this.concealed.has(this.id(snippet.patch))
            ? undefined
            : snippet,
    });
    return {
      id,
      node,
      cause,
      verdict,
      forcesReplacement,
      roots,
      standing,
      path: this.path(finding.path.slice(0, depth)),
      explanation: prose(finding.explanation),
      evidence: finding.evidence.map(prose),
      settledBy: finding.settledBy && prose(finding.settledBy),
      fixes: finding.fixes.map(fix),
      picture: isConcealed ? undefined : picture,
    };
  }

  prose(text: Prose): Prose {
    return text.map((part) => (typeof part === "string" ? part : this.ref(part)));
  }

  private ref(ref: Ref): Ref {
    if ("address" in ref) return { address: this.mapper.address(ref.address) };
    if ("path" in ref) return { path: this.path(ref.path) };
    if ("pathOf" in ref) return this.swallowed.has(ref.pathOf) ? { pathOf: this.id(ref.pathOf) } : ref;
    return this.swallowed.has(ref.node) ? { node: this.id(ref.node), side: ref.side } : ref;
  }
}

/** The fields of an object that may say what its other fields are, as `name` does for `value`. */
function labelsOf(children: TreeNode[], side: "before" | "after"): ValueObject {
  const labels: ValueObject = {};
  for (const child of children) {
    const value = child.status === "same" ? child.before : child[side];
    if (value !== undefined && (child.key === UNSHOWN || (typeof value === "string" && value.length < 200)))
      setField(labels, child.key ?? "", value);
  }
  return labels;
}
