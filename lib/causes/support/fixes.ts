import { attributeOf, closest, documentOf, pathOf, type DiffNode } from "@/lib/diff/node";
import { unique } from "@/lib/model/collections";
import type { Fix } from "@/lib/model/finding";
import { snakeCase } from "@/lib/model/names";
import { prose, type Prose } from "@/lib/model/prose";
import { isBlockList, isObject, itemsOf, type ValueObject } from "@/lib/model/value";
import { configuredAt, configuredKeys } from "../context/config";
import { ROLE } from "../knowledge/table";
import type { Subject } from "../rule";

function lineage(node: DiffNode): DiffNode[] {
  return node.parent ? [...lineage(node.parent), node] : [];
}

const holdsBlocks = (node: DiffNode): boolean =>
  !documentOf(node) && (isBlockList(node.before) || isBlockList(node.after));

/** What the user would edit: the innermost argument or list of blocks that holds the node. */
function argumentOf(node: DiffNode, { config }: Subject): { argument: DiffNode; asBlocks: boolean } {
  let found = { argument: attributeOf(node), asBlocks: false };
  for (const argument of lineage(node).filter(({ key }) => key !== undefined)) {
    const configured = configuredAt(argument, config);
    const asBlocks = configured.state === "written" ? configured.expression.kind === "blocks" : holdsBlocks(argument);
    found = { argument, asBlocks };
    if (!asBlocks) break;
  }
  return found;
}

/** The argument as planned, but with the API's value or order at `node`. Edits elsewhere in it are kept. */
export function rewriteFix(
  node: DiffNode,
  subject: Subject,
  take: "value" | "order",
  title: Prose,
  caveat: Prose,
): Fix[] {
  if (subject.change.mode === "output" || isProviderCopy(node, subject)) return [];
  const { argument, asBlocks } = argumentOf(node, subject);
  // yamlencode would lose a document's comments, tags and the types of some scalars.
  const document = documentOf(node);
  if (document?.format === "yaml" && (document !== node || take === "order")) return [{ title, caveat }];
  const isGuess = asBlocks && configuredAt(argument, subject.config).state !== "written";
  return [
    {
      title,
      caveat: isGuess
        ? prose`${caveat} If ${{ pathOf: argument.id }} is a list and not blocks in your provider, write it with = and brackets.`
        : caveat,
      snippet: {
        kind: "rewrite",
        argument: argument.id,
        patch: node.id,
        take,
        asBlocks,
        only: take === "order" ? writtenKeys(argument, subject) : undefined,
      },
    },
  ];
}

/** The fields to write for each element of a list of objects: those in the configuration, or else all but the computed ones. */
function writtenKeys(list: DiffNode, { config }: Subject): string[] | undefined {
  if (!isBlockList(list.after)) return undefined;
  const configured = configuredAt(list, config);
  const constant =
    configured.state === "written" && configured.expression.kind === "value"
      ? configured.expression.constant
      : undefined;
  const keysIn = (elements: ValueObject[]): string[] => unique(elements.flatMap(Object.keys));
  const keys = configuredKeys(list, config) ?? (isBlockList(constant) ? keysIn(constant) : undefined);
  const all = keysIn(list.after);
  const settable = all.filter((key) => !ROLE.computed.test(key));
  // These names are stored as they are, so they must be a schema's and not a user's.
  if (!all.every((key) => /^[a-z][a-z\d_]*$/.test(key)) || list.marks) return undefined;
  return keys ?? (settable.length > 0 && settable.length < all.length ? settable : undefined);
}

/** A computed attribute, which no configuration can set or ignore. */
function isProviderCopy(node: DiffNode, { config }: Subject): boolean {
  const attribute = attributeOf(node);
  return ROLE.computed.test(attribute.key ?? "") && configuredAt(attribute, config).state !== "written";
}

/** A plan has no schema, so a set looks like a list. An index is offered only where something shows that it is a list. */
function isIndexable(list: DiffNode, subject: Subject): boolean {
  const isSingle = itemsOf(list.before).length === 1 && itemsOf(list.after).length === 1;
  if (isSingle && ROLE.singleBlock.test(snakeCase(list.key ?? ""))) return true;
  if (subject.plan.isText || list.reordered || list.children?.some(({ from, to }) => from !== to)) return false;
  const path = pathOf(list);
  return subject.change.replacePaths.some(
    (steps) => steps.length > path.length && path.every((step, at) => step === steps[at]),
  );
}

/** `ignore_changes` for the narrowest path that Terraform allows: not inside a string, and not inside a set. */
export function ignoreFix(node: DiffNode, subject: Subject): Fix[] {
  if (subject.change.mode !== "managed" || !node.parent || isProviderCopy(node, subject)) return [];
  const target =
    lineage(node).find((step) => step.format !== undefined || (step.shape === "list" && !isIndexable(step, subject))) ??
    closest(node, ({ key }) => key !== undefined) ??
    node;
  const isWider = target !== node || (isObject(node.before) && node.children === undefined);
  const warning = isWider
    ? prose`Terraform cannot ignore a part of a set or of a string, so this covers the whole value. It also hides every later real change to it.`
    : prose`This also hides every later real change to this value, including your own.`;
  return [
    {
      title: prose`Ignore changes to ${{ pathOf: target.id }}`,
      snippet: { kind: "ignore", path: pathOf(target) },
      caveat: prose`${warning} If the resource has a lifecycle block, add the path to that.`,
    },
  ];
}

export const UPGRADE_PROVIDER: Fix = {
  title: prose`Upgrade the provider, or report the fault to its maintainers`,
  snippet: { kind: "fixed", text: "terraform init -upgrade" },
  caveat: prose`Only the provider can end this for good. Check its changelog first, since an upgrade may bring other changes.`,
};
