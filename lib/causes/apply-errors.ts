import { align } from "@/lib/diff/align";
import { nodeToward, pathOf, type DiffNode } from "@/lib/diff/node";
import { same } from "@/lib/model/compare";
import type { Cause } from "@/lib/model/finding";
import { marksAt, uniteMarks, type Marks } from "@/lib/model/marks";
import { snakeCase } from "@/lib/model/names";
import { keysOf, onOneBranch, valueAt, type Path } from "@/lib/model/path";
import type { Inconsistency } from "@/lib/model/plan";
import { prose, type Prose } from "@/lib/model/prose";
import { hidden, isEmpty, isZero, itemsOf, type Maybe } from "@/lib/model/value";
import { ROLE } from "./knowledge/table";
import type { Claim, Subject } from "./rule";
import { UPGRADE_PROVIDER } from "./support/fixes";
import { current, planned } from "./support/say";
import { respellingAt } from "./support/respelling";

/** The ids of quoted values start past those of any tree. */
const FIRST_QUOTED_ID = 1e9;

/** A provider that gets one list wrong complains of every field of it. */
const MAX_PROBLEMS = 200;

const DIAGNOSES: Partial<Record<Cause, string>> = {
  "dropped-unknown": "was planned as known while an input to it was not, and changed once that input was known",
  "misaligned-state": "was planned with values that belong to another of its elements",
  "set-collision": "lost elements, as it does when the provider tells them apart by too few fields",
  reorder: "came back in another order than was planned",
  normalization: "came back in another spelling than was planned",
  "empty-value": "came back as another form of empty than was planned",
  "server-default": "was filled in by the API or the provider, although the plan left it out",
  "ownership-conflict": "was set by another controller, although the plan left it out",
  "write-only": "did not come back at all",
};

/** Joins what Terraform complained of to the finding at that path, which settles it, or else gives it a finding of its own. */
export function claimInconsistencies(subject: Subject, problems: Inconsistency[]): void {
  for (const problem of problems.slice(0, MAX_PROBLEMS)) {
    const quoted = quote(subject, problem);
    const cause = likelyCause(problem, quoted, subject, problems);
    const path = isAboutCollection(problem, cause) ? collectionPath(problem, cause) : problem.path;
    const evidence = describe(problem, quoted);
    const joined = subject.claims.find((claim) => {
      const own = claim.path ?? pathOf(claim.node);
      return (
        own.length > 0 &&
        path.length > 0 &&
        onOneBranch(own, problem.path) &&
        (claim.path !== undefined || !["change", "drift"].includes(claim.cause))
      );
    });
    // Healthy providers on the older SDK log many warnings. One with no known cause says nothing.
    if (!joined && problem.tolerated && cause === "change" && subject.action !== "none") continue;

    subject.quoted.push({ path: problem.path, node: quoted });
    if (!joined) subject.accept(claimOf(problem, cause, path, quoted, subject, evidence));
    else {
      if (joined.evidence.length < 6) joined.evidence.push(evidence);
      if (!problem.tolerated) joined.verdict = joined.ifConfirmed = "hazard";
    }
  }
}

function quote(subject: Subject, { path, expected, actual, kind, isSecret }: Inconsistency): DiffNode {
  const { beforeMarks, afterMarks } = subject.change;
  const marks = isSecret ? true : path.reduce<Marks>(marksAt, uniteMarks(beforeMarks, afterMarks));
  // An element of a set is quoted without its place in the set, so any mark within the set covers it.
  const node = align({
    before: expected === undefined && kind === "vanished" ? hidden() : expected,
    after: actual === undefined && kind === "appeared" ? hidden() : actual,
    beforeMarks: marks && kind === "uncorrelated" ? true : marks,
  });
  return {
    ...node,
    id: FIRST_QUOTED_ID + subject.quoted.length,
    key: keysOf(path).at(-1),
    children: undefined,
    shape: undefined,
    format: undefined,
    reordered: undefined,
  };
}

function likelyCause(problem: Inconsistency, quoted: DiffNode, subject: Subject, all: Inconsistency[]): Cause {
  const { stage, kind, expected, actual, path } = problem;
  const key = keysOf(path).at(-1) ?? "";
  if (kind === "value" && isZero(expected) && isZero(actual)) return "empty-value";
  if (kind === "value" && respellingAt(quoted, subject.change.type)) return "normalization";
  if (
    kind === "value" &&
    Array.isArray(expected) &&
    align({ before: expected, after: actual }).children?.every(({ status }) => status === "same")
  )
    return "reorder";
  if (stage === "final-plan")
    return kind === "shrank" ? "set-collision" : kind === "action" || kind === "other" ? "change" : "dropped-unknown";
  if (kind === "uncorrelated") return "misaligned-state";
  if (kind === "shrank") return "set-collision";
  if (kind === "appeared" || kind === "grew" || (kind === "value" && isEmpty(expected)))
    return ROLE.controllerKey.test(key) ? "ownership-conflict" : "server-default";
  if (kind === "vanished" || (kind === "value" && isEmpty(actual))) return path.length > 0 ? "write-only" : "change";
  if (kind !== "value" || !path.some((step) => typeof step === "number")) return "change";

  const cameFromSibling = siblingValues(problem, subject, all).some((value) => same(value, actual));
  const isOnlyField = all.every((other) => keysOf(other.path).at(-1) === key);
  if (
    isOnlyField &&
    typeof path.at(-1) === "string" &&
    ROLE.identity.test(snakeCase(key)) &&
    subject.action !== "create"
  )
    return "misaligned-state";
  return cameFromSibling ? "reorder" : "change";
}

/** What the other elements of the same list were planned to have in this field. */
function siblingValues({ path }: Inconsistency, subject: Subject, all: Inconsistency[]): Maybe[] {
  const at = path.findLastIndex((step) => typeof step === "number");
  const inPlan = itemsOf(valueAt(subject.change.after, path.slice(0, at))).map((element) =>
    valueAt(element, path.slice(at + 1)),
  );
  return [...inPlan, ...all.filter((other) => same(keysOf(other.path), keysOf(path))).map(({ expected }) => expected)];
}

const isAboutCollection = ({ kind }: Inconsistency, cause: Cause): boolean =>
  kind === "value"
    ? cause === "reorder" || cause === "misaligned-state"
    : cause === "dropped-unknown" && (kind === "appeared" || kind === "vanished");

function collectionPath({ path }: Inconsistency, cause: Cause): Path {
  const at = cause === "dropped-unknown" ? path.length - 1 : path.findLastIndex((step) => typeof step === "number");
  return at > 0 ? path.slice(0, at) : path;
}

const STAGES: Record<Inconsistency["stage"], string> = {
  "final-plan": "inconsistent final plan",
  result: "inconsistent result after apply",
  "invalid-plan": "invalid plan",
  refresh: "unexpected new value during refresh",
};

function describe({ kind, stage, tolerated, path, lengths, expected }: Inconsistency, quoted: DiffNode): Prose {
  const place: Prose = path.length > 0 ? [{ pathOf: quoted.id }] : ["the resource"];
  const details: Record<Inconsistency["kind"], Prose> = {
    value: prose`${place} was to be ${current(quoted)}, and came as ${planned(quoted)}`,
    appeared: prose`${place} appeared`,
    vanished: prose`${place} vanished`,
    grew: prose`${place} grew from ${lengths?.[0] ?? 0} to ${lengths?.[1] ?? 0} elements`,
    shrank: prose`${place} shrank from ${lengths?.[0] ?? 0} to ${lengths?.[1] ?? 0} elements`,
    uncorrelated: prose`the element ${expected === undefined ? planned(quoted) : current(quoted)} of ${place} has no match`,
    action: prose`the provider changed the planned action`,
    other: prose`${place} was not as planned`,
  };
  return prose`${[tolerated ? "The log warns of an" : "Terraform stopped with"]} "${[STAGES[stage]]}": ${details[kind]}.`;
}

function claimOf(
  problem: Inconsistency,
  cause: Cause,
  path: Path,
  quoted: DiffNode,
  subject: Subject,
  evidence: Prose,
): Claim {
  const nearest = nodeToward(subject.tree, path);
  const isInTree = pathOf(nearest).length === path.length && path.length > 0;
  const shownPath = quoted.marks === true ? path.slice(0, 1) : path;
  const place: Prose = path.length > 0 ? [{ path: shownPath }] : ["The resource"];
  const isDrift = problem.stage === "refresh" && cause === "change";
  return {
    node: isInTree ? nearest : quoted,
    path: shownPath,
    covers: [],
    cause: isDrift ? "drift" : cause,
    verdict: isDrift ? "real" : problem.tolerated ? "suspect" : "hazard",
    explanation: prose`${place} ${[DIAGNOSES[cause] ?? "did not come out as the provider had planned"]}.`,
    evidence: [evidence],
    settledBy: prose`Terraform tolerates this from providers on the older SDK. It matters if the next plan shows a difference here.`,
    fixes: isDrift
      ? []
      : [
          problem.stage === "final-plan"
            ? {
                title: prose`Plan and apply again`,
                caveat: prose`The inputs are known now, so the second run gets past it. The fault returns whenever one of them is unknown again.`,
              }
            : {
                title: prose`Write the value as the API returns it, then plan again`,
                caveat: prose`After an inconsistent result the change has been made, and a new resource is tainted. Check the next plan before you apply it.`,
              },
          UPGRADE_PROVIDER,
        ],
  };
}
