import { INSTANCE_KEY, joinSegments, segmentsOf } from "@/lib/model/address";
import { openJson } from "@/lib/model/json";
import { valueAt } from "@/lib/model/path";
import type { ApplyLog, Inconsistency } from "@/lib/model/plan";
import { field, textOf, type Maybe } from "@/lib/model/value";
import { Lines } from "../lines";
import { readProblem } from "./problem";

const NAME = `[\\w-]+(?:${INSTANCE_KEY.source})*`;
const ADDRESS = `(${NAME}(?:\\.${NAME})+)`;
const PROVIDER = String.raw`[Pp]rovider "(?:[^"\\]|\\.){1,300}"`;

const FINAL_PLAN = new RegExp(
  `When expanding the plan for ${ADDRESS}.{0,500}?(?:invalid new value for |(?=(?:changed the planned action|planned action changed) from))`,
);
const RESULT = new RegExp(`When applying changes to ${ADDRESS}.{0,500}?unexpected new value(?: for)?:? `);
const INVALID_PLAN = new RegExp(`${PROVIDER} planned an invalid value for ${ADDRESS}(?=: )`);
const WARNING = new RegExp(
  `${PROVIDER} produced an (invalid plan|unexpected new value) for ${ADDRESS}(, but we are tolerating| during refresh)`,
);
const PROGRESS = new RegExp(`^${ADDRESS}(?: \\(deposed object \\w+\\))?: (?:Creating|Modifying|Destroying)\\.\\.\\.`);
const PARAGRAPH_START = /When expanding the plan for|When applying changes to|^Provider(?: "|$)/;

/** A console code page may have turned the box's bar into other characters. */
const GUTTER = /^\s{0,40}(?:[│|]|Γöé|â”‚)(?: |$)/;

const SIGNS = [
  "When expanding",
  "When applying",
  "planned an invalid",
  "produced an",
  "Provider produced",
  "ing...",
  " complete! ",
  '"apply',
];

/** Reads an apply's output, its `-json` stream or a `TF_LOG` file. Undefined where the text is none of those. */
export function readLog(bytes: Buffer, unit: string): ApplyLog | undefined {
  if (!SIGNS.some((sign) => bytes.includes(sign))) return undefined;
  const reader = new LogReader(unit);
  for (const lines = new Lines(bytes); lines.current !== undefined; lines.advance()) reader.readLine(lines.current);
  return reader.finish();
}

class LogReader {
  private readonly inconsistencies: Inconsistency[] = [];
  private readonly touched = new Set<string>();
  private succeeded = false;
  private failed = false;
  /** The wrapped lines of an error's detail, so far. */
  private paragraph: string[] = [];
  /** The log warning whose list of problems is being read. */
  private warning?: Pick<Inconsistency, "address" | "stage">;

  constructor(private readonly unit: string) {}

  readLine(raw: string): void {
    if (raw.startsWith('{"@')) return this.readEvent(openJson(raw));
    const line = raw.replace(GUTTER, "").trim();
    const problem = this.warning && /^- (.*)/.exec(line)?.[1];
    if (this.warning && problem)
      return void this.inconsistencies.push({
        ...this.warning,
        unit: this.unit,
        tolerated: true,
        ...readProblem(problem),
      });
    if (!line.startsWith("The following problems")) this.warning = undefined;

    const head = line.slice(0, 4096);
    const [, what, address, manner] = (head.includes("produced an") && WARNING.exec(head)) || [];
    if (
      line === "" ||
      address ||
      /^[╷╵]|^Error: |^This is a bug/.test(line) ||
      /When (?:expanding|applying)/.test(head)
    )
      this.endParagraph();
    if (address)
      this.warning = {
        address,
        stage: manner === " during refresh" ? "refresh" : what === "invalid plan" ? "invalid-plan" : "result",
      };
    else if (this.paragraph.length > 0 || PARAGRAPH_START.test(head)) this.paragraph.push(line);

    const started = line.includes("ing...") ? PROGRESS.exec(head)?.[1] : undefined;
    if (started) this.touched.add(started);
    this.succeeded ||= /^(?:Apply|Destroy) complete! /.test(line);
    this.failed ||= line.startsWith("Error: ");
  }

  finish(): ApplyLog | undefined {
    this.endParagraph();
    const { inconsistencies, succeeded, touched } = this;
    if (!succeeded && touched.size === 0 && inconsistencies.length === 0) return undefined;
    const failed = this.failed || inconsistencies.some(({ tolerated }) => !tolerated);
    return { outcome: failed ? "failed" : succeeded ? "succeeded" : "unknown", touched: [...touched], inconsistencies };
  }

  private readEvent(event: Maybe): void {
    const text = (...path: string[]): string => textOf(valueAt(event, path)) ?? "";
    const type = field(event, "type");
    if (type === "apply_start" && text("hook", "action") !== "read") this.touched.add(text("hook", "resource", "addr"));
    this.succeeded ||= type === "change_summary" && ["apply", "destroy"].includes(text("changes", "operation"));
    this.failed ||= type === "apply_errored" || text("diagnostic", "severity") === "error";
    // With TF_LOG=json an event has no type, and its message is an ordinary log entry.
    const message = type === undefined ? text("@message") : text("diagnostic", "detail");
    for (const line of [...message.split("\n"), ""]) if (!line.startsWith("{")) this.readLine(line);
  }

  private endParagraph(): void {
    if (this.paragraph.length === 0) return;
    const text = this.paragraph.join(" ");
    this.paragraph = [];
    const found = readError(text);
    if (found) this.inconsistencies.push({ ...found, unit: this.unit, tolerated: false });
  }
}

function readError(text: string): Omit<Inconsistency, "unit" | "tolerated"> | undefined {
  const head = text.slice(0, 8192);
  const rest = (match: RegExpExecArray): string => text.slice(match.index + match[0].length);
  const final = FINAL_PLAN.exec(head);
  if (final?.[1]) {
    const changesAction = /^(?:changed the planned action|planned action changed)/.test(rest(final));
    return {
      address: final[1],
      stage: "final-plan",
      ...(changesAction ? { path: [], kind: "action" } : readProblem(rest(final))),
    };
  }
  const result = RESULT.exec(head);
  if (result?.[1]) return { address: result[1], stage: "result", ...readProblem(rest(result)) };

  const invalid = INVALID_PLAN.exec(head);
  if (!invalid?.[1]) return undefined;
  // Here the address and the path run together.
  const segments = segmentsOf(invalid[1]);
  let length = 0;
  while (segments[length]?.name === "module") length += 2;
  const address = joinSegments(segments.slice(0, length + (segments[length]?.name === "data" ? 3 : 2)));
  const path = invalid[1].slice(address.length);
  return { address, stage: "invalid-plan", ...readProblem(path ? path + rest(invalid) : rest(invalid).slice(2)) };
}
