import { differencesIn, forcesReplacement, type DiffNode } from "@/lib/diff/node";
import { groupBy } from "@/lib/model/collections";
import { keyOf } from "@/lib/model/compare";
import { gravest, type Fix, type Verdict } from "@/lib/model/finding";
import { referencesOf } from "@/lib/model/plan";
import { prose, type Prose } from "@/lib/model/prose";
import { isUnknown } from "@/lib/model/value";
import { configuredAt } from "./context/config";
import type { Claim, PlanRule, Subject } from "./rule";
import { at, current } from "./support/say";
import { MAX_ROOTS, Sources, gravestRoots, type Source } from "./support/sources";

export const cascade: PlanRule = (subjects) => {
  const sources = new Sources(subjects, explainUnknowns);
  for (const subject of subjects) sources.resolve(subject);
};

function explainUnknowns(subject: Subject, known: Sources): Claim[] {
  if (subject.action === "read") return [ofRead(subject, known)];
  if (!subject.compares) return [];
  const unknowns = subject.openIn().filter(({ after }) => isUnknown(after));
  return withUntracedMerged(
    unknowns.map((node) => ofUnknown(node, subject, known)),
    subject,
  );
}

function ofRead(subject: Subject, known: Sources): Claim {
  const { targets } = subject.plan.references.traceDependencies(subject.change.address);
  const sources = targets.flatMap((target) => known.of({ ...target, path: [] }) ?? []);
  const [first] = sources;
  return {
    ...following(subject.tree, sources, "suspect"),
    covers: differencesIn(subject.tree),
    explanation: first
      ? prose`This data source is read only at apply time, because ${{ address: first.address }} has changes pending. Whatever uses it is unknown until then.`
      : prose`This data source is read only at apply time, because something that it waits for has changes pending. Whatever uses it is unknown until then.`,
    evidence: [
      ...nameRoots(sources),
      prose`A plan does not hold the inputs of the last read, so an edit to them would not show here.`,
    ],
  };
}

function ofUnknown(node: DiffNode, subject: Subject, known: Sources): Claim {
  const { change, plan, config } = subject;
  const configured = configuredAt(node, config);
  const expression =
    change.mode === "output"
      ? plan.references.expressionOfOutput(change.address)
      : configured.state === "written"
        ? configured.expression
        : undefined;
  const traced = plan.references.trace(change.address, expression ? referencesOf(expression) : []);
  const guessed = traced.targets.length > 0 ? [] : known.guessTargets(node.before, change);
  const sources = [...traced.targets, ...guessed].flatMap((target) => known.of(target) ?? []);

  const mirrored = sources.find(({ values }) => values.has(keyOf(node.before)));
  // Where the expression is this very value, a second reference in it would be text that the current value lacks.
  const isWhole =
    change.mode === "output" ? !node.parent : configured.state === "written" && configured.argument === node;
  const isExact =
    mirrored !== undefined && guessed.length === 0 && !traced.hasDeadEnd && (!isWhole || traced.blocks.size === 1);

  const claim = following(node, sources, node.before === undefined ? "real" : isExact ? "noise" : "suspect");
  const evidence = nameRoots(sources);
  const [first] = mirrored ? [mirrored] : sources;
  if (mirrored)
    evidence.push(
      prose`Its current value, ${current(node)}, is exactly the current value that it ${[guessed.length > 0 ? "seems to refer" : "refers"]} to.`,
    );
  else if (first)
    evidence.push(
      prose`Its current value is ${current(node)}. The plan does not show the text around the reference, which may have been edited.`,
    );
  else
    evidence.push(
      prose`Its current value is ${current(node)}, and ${[traced.hasDeadEnd ? "it comes from a local value, which a plan does not record" : "the plan shows no changing value that it refers to"]}.`,
    );
  return {
    ...claim,
    followsRoots:
      isExact &&
      claim.roots !== undefined &&
      claim.roots.length < MAX_ROOTS &&
      sources.every(({ followsRoots }) => followsRoots),
    evidence,
    explanation: first
      ? prose`${at(node)} is unknown until the apply, because it follows ${first.path.length > 0 ? prose`${{ path: first.path }} of ` : []}${{ address: first.address }}.`
      : prose`${at(node)} is unknown until the apply, and the reason cannot be traced. It may well stay ${current(node)}.`,
  };
}

/** Never milder than its sources, nor than `floor`. */
function following(node: DiffNode, sources: Source[], floor: Verdict): Omit<Claim, "explanation" | "evidence"> {
  const verdict = gravest([...sources, { verdict: sources.length > 0 || floor === "real" ? floor : "suspect" }]);
  const roots = gravestRoots(sources.flatMap((source) => source.roots));
  const [root] = roots;
  return {
    node,
    covers: [node],
    cause: verdict === "real" ? "change" : "cascade",
    verdict,
    roots: roots.map(({ claim }) => claim),
    settledBy: root
      ? prose`End the difference in ${{ address: root.address }} and plan again. Whatever is left here is real.`
      : prose`Look at the expression, and at any depends_on around it, for something that this plan changes.`,
    fixes: verdict === "real" ? [] : [...(root ? [endTheRoot(root.address)] : []), REFER_TO_KNOWN_VALUES],
  };
}

const endTheRoot = (address: string): Fix => ({
  title: prose`End the difference in ${{ address }}, and this one goes with it`,
  caveat: prose`Until then, applying may really change this value, to follow the other.`,
});

const REFER_TO_KNOWN_VALUES: Fix = {
  title: prose`Refer to values that are known at plan time, and drop any depends_on that a reference can replace`,
  caveat: prose`A depends_on on a data source or a module puts off its reads whenever the other has any change. Without it, make sure that a reference still orders them.`,
};

function nameRoots(sources: Source[]): Prose[] {
  const byResource = groupBy(gravestRoots(sources.flatMap((source) => source.roots)), ({ address }) => address);
  return [...byResource].slice(0, 3).map(([address, [root]]) => {
    const { verdict, cause } = root!.claim;
    const kind =
      verdict === "real"
        ? "a real change"
        : verdict === "hazard"
          ? "a hazard"
          : `a difference (${cause.replace("-", " ")})`;
    return prose`The root is ${[kind]} in ${{ address }}.`;
  });
}

/** Where nothing shows that they are computed, a replacement leaves dozens of unknowns. They get one finding. */
function withUntracedMerged(claims: Claim[], subject: Subject): Claim[] {
  const untraced = claims.filter(
    ({ roots, verdict, node }) => !roots?.length && verdict === "suspect" && !forcesReplacement(node),
  );
  const [first] = untraced;
  if (!first || untraced.length < 3 || subject.action !== "replace") return claims;
  const merged: Claim = {
    ...first,
    node: subject.tree,
    covers: untraced.map(({ node }) => node),
    explanation: prose`${untraced.length} values, such as ${at(first.node)}, are unknown until the apply. Most likely they are computed anew for the new object.`,
    evidence: [
      prose`The plan does not show that ${at(first.node)}, now ${current(first.node)}, and the others are computed.`,
    ],
    fixes: [],
  };
  const absorbed = new Set(untraced);
  return [...claims.filter((claim) => !absorbed.has(claim)), merged];
}
