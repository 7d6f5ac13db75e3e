import { differencesIn, nodeToward } from "@/lib/diff/node";
import { addTo, cached, once, unique } from "@/lib/model/collections";
import { keyOf } from "@/lib/model/compare";
import { gravest, gravity, isGrave, type Verdict } from "@/lib/model/finding";
import { formatPath, valueAt, type Path } from "@/lib/model/path";
import type { Change } from "@/lib/model/plan";
import { isUnknown, textOf, type Maybe } from "@/lib/model/value";
import type { Target } from "../context/references";
import { ROLE } from "../knowledge/table";
import { claimForces, type Claim, type Subject } from "../rule";

/** What some attribute of some resources passes on to whatever refers to it. */
export interface Source {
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
export const MAX_ROOTS = 8;

/** A longer chain of references would overflow the stack. Its far end has no traceable root, and so is never noise. */
const MAX_CHAIN = 400;

/** Visits resources so that whatever one refers to has its claims first, and says what those pass on. */
export class Sources {
  private readonly byChange: Map<Change, Subject>;
  private readonly entered = new Set<Subject>();
  private readonly sources = new Map<Change[], Map<string, Source | undefined>>();
  private readonly addressOf = new Map<Claim, string>();
  private depth = 0;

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

  constructor(
    private readonly subjects: Subject[],
    private readonly explain: (subject: Subject, sources: Sources) => Claim[],
  ) {
    this.byChange = new Map(subjects.map((subject) => [subject.change, subject]));
  }

  resolve(subject: Subject): void {
    if (this.entered.has(subject) || this.depth > MAX_CHAIN) return;
    this.entered.add(subject);
    this.depth++;
    for (const claim of this.explain(subject, this)) subject.accept(claim);
    this.depth--;
  }

  /** With no reference to follow, a current value that is another resource's expiring id points to that resource. */
  guessTargets(value: Maybe, referrer: Change): Target[] {
    const targets = this.expiring().get(keyOf(value)) ?? [];
    return targets.filter(({ changes }) => changes[0] !== referrer).slice(0, MAX_ROOTS);
  }

  /** Undefined where the target passes nothing on. */
  of({ changes, path }: Target): Source | undefined {
    // Thousands of instances may each refer to thousands of others, so the answer is kept for the whole group.
    const byPath = cached(this.sources, changes, () => new Map<string, Source | undefined>());
    return cached(byPath, formatPath(path), () => this.gather(changes, path));
  }

  private gather(changes: Change[], path: Path): Source | undefined {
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
  }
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

export function gravestRoots(roots: Root[]): Root[] {
  const distinct = [...new Map(roots.map((root) => [root.claim, root])).values()].sort(
    (a, b) => gravity(b.claim.verdict) - gravity(a.claim.verdict),
  );
  const grave = distinct.filter(({ claim }) => isGrave(claim.verdict));
  return (grave.length > 0 ? grave : distinct).slice(0, MAX_ROOTS);
}
