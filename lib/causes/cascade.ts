import { differencesIn, forcesReplacement, nodeToward, type DiffNode } from "@/lib/diff/node";
import { addTo, cached, groupBy, once, unique } from "@/lib/model/collections";
import { keyOf } from "@/lib/model/compare";
import { gravest, gravity, type Verdict } from "@/lib/model/finding";
import { formatPath, valueAt, type Path } from "@/lib/model/path";
import { referencesOf, type Change } from "@/lib/model/plan";
import { prose, type Prose } from "@/lib/model/prose";
import { isUnknown, textOf } from "@/lib/model/value";
import { configuredAt } from "./context/config";
import type { Target } from "./context/references";
import { ROLE } from "./knowledge/table";
import { claimForces, type Claim, type PlanRule, type Subject } from "./rule";
import { at, current } from "./support/say";

/** What some attribute of some resources passes on to whatever refers to it. */
interface Source {
  address: string;
  path: Path;
  verdict: Verdict;
  roots: Root[];
  /** Nothing between it and its roots is in doubt for a reason of its own. */
  followsRoots: boolean;
  /** Its current values, as keys. */
  values: Set<string>;
}

interface Root {
  claim: Claim;
  address: string;
}

/** A finding names this many roots at most, the gravest first. */
const MAX_ROOTS = 8;

/** A longer chain of references would overflow the stack. Its far end has no traceable root, and so is never noise. */
const MAX_CHAIN = 400;

export const cascade: PlanRule = (subjects) => new Tracer(subjects).run();

class Tracer {
  private readonly byChange: Map<Change, Subject>;
  private readonly entered = new Set<Subject>();
  private readonly sources = new Map<Change[], Map<string, Source | undefined>>();
  private readonly addressOf = new Map<Claim, string>();
  private depth = 0;

  /** With no reference to follow, a current value that is another resource's expiring id points to that resource. */
  private readonly expiring = once(() => {
    const index = new Map<string, Target[]>();
    for (const { change, tree, action } of this.subjects) {
      if (action !== "replace") continue;
      for (const { key = "", before, after } of tree.children ?? []) {
        if (isUnknown(after) && ROLE.computed.test(key) && textOf(before))
          addTo(index, keyOf(before), { changes: [change], path: [key] });
      }
    }
    return index;
  });

  constructor(private readonly subjects: Subject[]) {
    this.byChange = new Map(subjects.map((subject) => [subject.change, subject]));
  }

  run(): void {
    for (const subject of this.subjects) this.resolve(subject);
  }

  private resolve(subject: Subject): void {
    if (this.entered.has(subject) || this.depth > MAX_CHAIN) return;
    this.entered.add(subject);
    this.depth++;
    if (subject.action === "read") subject.accept(this.ofRead(subject));
    else if (subject.compares) {
      const claims = subject
        .openIn()
        .filter(({ after }) => isUnknown(after))
        .map((node) => this.ofUnknown(node, subject));
      for (const claim of withUntracedMerged(claims, subject)) subject.accept(claim);
    }
    this.depth--;
  }

  private ofRead(subject: Subject): Claim {
    const { targets } = subject.plan.references.traceDependencies(subject.change.address);
    const sources = targets.flatMap((target) => this.sourceOf({ ...target, path: [] }) ?? []);
    const [first] = sources;
    return {
      ...this.following(subject.tree, sources, "suspect"),
      covers: differencesIn(subject.tree),
      explanation: first
        ? prose`This data source is read only at apply time, because ${{ address: first.address }} has changes pending. Whatever uses it is unknown until then.`
        : prose`This data source is read only at apply time, because something that it waits for has changes pending. Whatever uses it is unknown until then.`,
      evidence: [
        ...this.nameRoots(sources),
        prose`A plan does not hold the inputs of the last read, so an edit to them would not show here.`,
      ],
    };
  }

  private ofUnknown(node: DiffNode, subject: Subject): Claim {
    const { change, plan, config } = subject;
    const configured = configuredAt(node, config);
    const expression =
      change.mode === "output"
        ? plan.references.expressionOfOutput(change.address)
        : configured.state === "written"
          ? configured.expression
          : undefined;
    const traced = plan.references.trace(change.address, expression ? referencesOf(expression) : []);
    const guessed =
      traced.targets.length > 0
        ? []
        : (this.expiring().get(keyOf(node.before)) ?? [])
            .filter(({ changes }) => changes[0] !== change)
            .slice(0, MAX_ROOTS);
    const sources = [...traced.targets, ...guessed].flatMap((target) => this.sourceOf(target) ?? []);

    const mirrored = sources.find(({ values }) => values.has(keyOf(node.before)));
    // Where the expression is this very value, a second reference in it would be text that the current value lacks.
    const isWhole =
      change.mode === "output" ? !node.parent : configured.state === "written" && configured.argument === node;
    const isExact =
      mirrored !== undefined && guessed.length === 0 && !traced.hasDeadEnd && (!isWhole || traced.blocks.size === 1);

    const claim = this.following(node, sources, node.before === undefined ? "real" : isExact ? "noise" : "suspect");
    const evidence = this.nameRoots(sources);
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
  private following(node: DiffNode, sources: Source[], floor: Verdict): Omit<Claim, "explanation" | "evidence"> {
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
      fixes:
        verdict === "real"
          ? []
          : [
              ...(root
                ? [
                    {
                      title: prose`End the difference in ${{ address: root.address }}, and this one goes with it`,
                      caveat: prose`Until then, applying may really change this value, to follow the other.`,
                    },
                  ]
                : []),
              {
                title: prose`Refer to values that are known at plan time, and drop any depends_on that a reference can replace`,
                caveat: prose`A depends_on on a data source or a module puts off its reads whenever the other has any change. Without it, make sure that a reference still orders them.`,
              },
            ],
    };
  }

  private nameRoots(sources: Source[]): Prose[] {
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

  private sourceOf({ changes, path }: Target): Source | undefined {
    // Thousands of instances may each refer to thousands of others, so the answer is kept for the whole group.
    return cached(
      cached(this.sources, changes, () => new Map()),
      formatPath(path),
      () => {
        const values = new Set<string>();
        const claims = changes.flatMap((change) => {
          const subject = this.byChange.get(change);
          if (!subject) return [];
          this.resolve(subject);
          const passed = passedOn(subject, path);
          for (const claim of subject.claims) this.addressOf.set(claim, change.address);
          const expiring =
            path.length > 0
              ? [valueAt(change.before, path)]
              : (subject.tree.children ?? []).filter(({ after }) => isUnknown(after)).map(({ before }) => before);
          if (passed.length > 0)
            for (const value of expiring) if (value !== undefined && value !== null) values.add(keyOf(value));
          return passed;
        });
        const [first] = claims;
        if (!first) return undefined;
        const roots = unique(claims.flatMap((claim) => (claim.roots?.length ? claim.roots : [claim])));
        return {
          address: this.addressOf.get(first) ?? "",
          path,
          values,
          verdict: gravest(claims),
          followsRoots: claims.every((claim) => !claim.roots?.length || claim.followsRoots === true),
          roots: gravestRoots(roots.map((claim) => ({ claim, address: this.addressOf.get(claim) ?? "" }))),
        };
      },
    );
  }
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

/** The claims that explain why an attribute of this resource will be something else after the apply. */
function passedOn(subject: Subject, path: Path): Claim[] {
  const explaining = subject.claims.filter(({ covers, node }) => covers.length > 0 || node === subject.tree);
  if (!subject.compares) return explaining.filter(({ node }) => node === subject.tree);
  if (path.length === 0) return explaining;

  const differences = differencesIn(nodeToward(subject.tree, path));
  const own = differences.flatMap((difference) => subject.ownerOf(difference) ?? []);
  if (own.length === differences.length) return unique(own);
  // A new identifier comes from the replacement alone. Any other computed value may come from any argument.
  const forcing = explaining.filter(claimForces);
  return /^(?:id|arn|self_link)$/.test(String(path[0])) && subject.action === "replace" && forcing.length > 0
    ? forcing
    : explaining;
}

function gravestRoots(roots: Root[]): Root[] {
  const distinct = [...new Map(roots.map((root) => [root.claim, root])).values()].sort(
    (a, b) => gravity(b.claim.verdict) - gravity(a.claim.verdict),
  );
  const grave = distinct.filter(({ claim }) => gravity(claim.verdict) >= gravity("real"));
  return (grave.length > 0 ? grave : distinct).slice(0, MAX_ROOTS);
}
