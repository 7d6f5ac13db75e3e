import { emptyConfiguration, instanceKey, type Change, type Plan } from "@/lib/model/plan";
import { Lines } from "../lines";
import { BodyReader, FURNITURE } from "./body";
import { readHeader, readTotals, type Totals } from "./headers";
import { changeOf, plainHeader, readBody, readResource, type TextResource } from "./resource";

const CHANGED_ATTRIBUTE = /^\s*[-+~!]\s+(?:"[^"]*"|[\w-]+)\s*= /;
const UNKNOWN_PREFIX =
  "Some resources stand behind a prefix that could not be taken off their lines, and are not analyzed. Give the plan's JSON.";
const OUTPUT_ACTIONS: Record<string, string> = { "+": "create", "-": "delete", "~": "update", "": "no-op" };

/** One plan while it is being read. */
class Draft {
  readonly changes: Change[] = [];
  readonly drift: Change[] = [];
  readonly outputs: Change[] = [];
  readonly warnings = new Set<string>();
  readonly keys = new Set<string>();
  totals?: Totals;
  saysNoChanges = false;
  isPartial = false;
  tool: Plan["tool"] = "Terraform";
  version?: string;

  get isFinished(): boolean {
    return this.totals !== undefined || this.saysNoChanges;
  }

  get isEmpty(): boolean {
    return !this.isFinished && !this.isPartial && this.changes.length + this.drift.length + this.outputs.length === 0;
  }
}

/** Reads every plan in Terraform's human output. Whatever stands around the resources is passed over. */
export function readTextPlans(bytes: Buffer): Plan[] {
  const drafts = [new Draft()];
  const lines = new Lines(bytes);
  for (let line; (line = lines.current) !== undefined;) {
    let draft = drafts.at(-1)!;
    const resource = readResource(lines);
    if (resource) {
      const repeats = !resource.header.isDrift && draft.keys.has(instanceKey(resource.change));
      if (draft.isFinished || repeats) drafts.push((draft = new Draft()));
      addResource(draft, resource);
      continue;
    }
    lines.advance();
    if (line.trim() === "Changes to Outputs:") readOutputs(draft, lines);
    else if (line.length < 400) noteLine(draft, line);
  }
  const found = drafts.filter((draft) => !draft.isEmpty);
  const hasResources = found.some(
    ({ changes, saysNoChanges, outputs, drift }) => saysNoChanges || changes.length + outputs.length + drift.length > 0,
  );
  const excerpts = hasResources ? [] : readBareAttributes(bytes);
  return (excerpts.length > 0 ? excerpts : found).map(finish);
}

function addResource(draft: Draft, { header, change, warnings }: TextResource): void {
  for (const warning of warnings) draft.warnings.add(warning);
  if (header.isAside) draft.warnings.add("The plan defers changes or invokes actions. Those are not analyzed.");
  else if (header.isDrift) draft.drift.push(change);
  else {
    draft.changes.push(change);
    draft.keys.add(instanceKey(change));
  }
}

function noteLine(draft: Draft, line: string): void {
  draft.totals ??= readTotals(line);
  if (/# \S+ (?:will be (?:created|destroyed|updated)|must be replaced)/.test(line)) draft.warnings.add(UNKNOWN_PREFIX);
  draft.saysNoChanges ||= draft.changes.length === 0 && /^\W{0,8}No changes\. /.test(line);
  draft.isPartial ||=
    /Planning failed\.|but then encountered a problem|This is a (?:partial|refresh-only) plan|Resource targeting is in effect/.test(
      line,
    );
  draft.version ??= /^(?:Terraform|OpenTofu) v(\d[\w.-]*)/.exec(line)?.[1];
  if (line.startsWith("OpenTofu ")) draft.tool = "OpenTofu";
}

function readOutputs(draft: Draft, lines: Lines): void {
  for (let line; (line = lines.current) !== undefined;) {
    const start = lines.number;
    const isAside = (/^\s*(?:$|# )/.test(line) && !readHeader(line)) || FURNITURE.test(line.trim());
    if (!isAside && !/^(?:\s*[-+~!]\s+|\s+)[^\s=]+\s*= /.test(line)) return;
    if (!isAside) {
      const reader = new BodyReader(lines);
      const output = reader.readLoneAttribute();
      if (output)
        draft.outputs.push(
          changeOf(plainHeader(`output.${output.name}`, [OUTPUT_ACTIONS[output.symbol] ?? "update"]), output.pair),
        );
      if (!output || reader.unread.length > 0)
        draft.warnings.add(`The output at line ${start} could not be read in full.`);
    }
    if (lines.number === start) lines.advance();
  }
}

/** An excerpt from the middle of a resource. */
function readBareAttributes(bytes: Buffer): Draft[] {
  const lines = new Lines(bytes);
  while (lines.current !== undefined && !(CHANGED_ATTRIBUTE.test(lines.current) && /^\s*~|\s->\s/.test(lines.current)))
    lines.advance();
  if (lines.current === undefined) return [];
  const draft = new Draft();
  addResource(draft, readBody(lines, plainHeader("unnamed_resource.excerpt", ["update"]), lines.number));
  return [draft];
}

function finish(draft: Draft): Plan {
  const count = (action: string): number => draft.changes.filter(({ actions }) => actions.includes(action)).length;
  const { totals } = draft;
  const read: Totals = { add: count("create"), change: count("update"), destroy: count("delete") };
  const describe = ({ add, change, destroy }: Totals): string =>
    `${add} to add, ${change} to change and ${destroy} to destroy`;
  const matches = totals ? describe(totals) === describe(read) : draft.changes.length === 0;

  const warnings = [...draft.warnings];
  if (draft.isPartial) warnings.push("The plan is partial, so a resource that is not in it may still differ.");
  if (!matches) {
    warnings.push(
      totals
        ? `The "Plan:" line says ${describe(totals)}, but the text holds ${describe(read)}. Part of the plan is missing.`
        : 'The text has no "Plan:" line, so it may be only a part of the plan.',
    );
  }
  return {
    unit: "",
    source: "text",
    tool: draft.tool,
    terraformVersion: draft.version,
    complete: warnings.length === 0,
    changes: draft.changes.map((change) => () => change),
    drift: draft.drift,
    outputs: draft.outputs,
    unlisted: () => [],
    configuration: emptyConfiguration(),
    looseValues: [],
    warnings,
  };
}
