import { differencesIn, forcesReplacement, type DiffNode } from "@/lib/diff/node";
import type { Action } from "@/lib/model/action";
import type { Cause, Fix, Picture, Verdict } from "@/lib/model/finding";
import type { Path } from "@/lib/model/path";
import type { Change, ResourceConfig } from "@/lib/model/plan";
import type { Prose } from "@/lib/model/prose";
import type { Section } from "@/lib/model/report";
import type { Value } from "@/lib/model/value";
import type { Neighbours } from "./context/neighbours";
import type { References } from "./context/references";

/** A rule's account of some differences. It becomes a finding. */
export interface Claim {
  node: DiffNode;
  /** Where that is not the node's own path. */
  path?: Path;
  /** The differences that it explains, and no others. */
  covers: DiffNode[];
  cause: Cause;
  verdict: Verdict;
  /** The verdict once the difference has returned after an apply. The same, if left out. */
  ifConfirmed?: Verdict;
  /** What a stand-in was read back as. It is confirmed only while none of that has gone. */
  standsFor?: Value[];
  explanation: Prose;
  evidence: Prose[];
  settledBy?: Prose;
  fixes: Fix[];
  picture?: Picture;
  roots?: Claim[];
  followsRoots?: boolean;
  /** For the second party to an ownership conflict: the first one. */
  owner?: { address: string; path: Path };
}

/** Whether the claim is one of the reasons for a replacement. One about the whole resource, with no differences, is. */
export const claimForces = ({ node, covers, path }: Claim): boolean =>
  covers.length > 0
    ? covers.some(forcesReplacement)
    : path === undefined && (!node.parent || node.forcesReplacement === true);

export interface PlanContext {
  timestamp?: string;
  /** Plan text hides unchanged blocks, so a position in it is not an index in the state. */
  isText: boolean;
  neighbours: Neighbours;
  references: References;
}

/** One resource or output while it is being classified, with the claims made on it so far. */
export class Subject {
  private readonly owners = new Map<DiffNode, Claim>();
  private readonly standing = new Set<Claim>();
  /** Values from an apply log, which are not part of the tree. */
  readonly quoted: { path: Path; node: DiffNode }[] = [];

  constructor(
    readonly change: Change,
    readonly action: Action,
    readonly section: Section,
    readonly tree: DiffNode,
    readonly config: ResourceConfig | undefined,
    readonly plan: PlanContext,
  ) {}

  get claims(): Claim[] {
    return [...this.standing];
  }

  /** Whether there are two values to compare, as there are not for a create or a delete. */
  get compares(): boolean {
    return this.action === "update" || this.action === "replace";
  }

  /** What the current value is being compared with, for use in a sentence. */
  get otherSide(): Prose {
    return [this.section === "drift" ? "the stored state" : "the plan"];
  }

  ownerOf(difference: DiffNode): Claim | undefined {
    return this.owners.get(difference);
  }

  isOpen(difference: DiffNode): boolean {
    return !difference.consequence && !this.owners.has(difference);
  }

  openIn(node: DiffNode = this.tree): DiffNode[] {
    return differencesIn(node).filter((difference) => this.isOpen(difference));
  }

  /** A later rule knows more. Where it takes over all the differences of an earlier claim, that claim goes. */
  accept(claim: Claim): void {
    const displaced = new Set<Claim>();
    for (const difference of claim.covers) {
      const earlier = this.owners.get(difference);
      if (earlier) displaced.add(earlier);
      this.owners.set(difference, claim);
      difference.consequence = undefined;
    }
    for (const earlier of displaced) {
      if (earlier.covers.every((difference) => this.owners.get(difference) !== earlier)) this.standing.delete(earlier);
    }
    this.standing.add(claim);
  }
}

/** Sees one pair of values that no rule has claimed. */
export type NodeRule = (node: DiffNode, subject: Subject) => Claim | undefined;

/** Sees a whole resource, its configuration and its neighbours. */
export type ResourceRule = (subject: Subject) => Claim[];

/** Sees every resource that acts, with its claims, and adds its own. */
export type PlanRule = (subjects: Subject[]) => void;
