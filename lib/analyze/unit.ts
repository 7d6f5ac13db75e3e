import { Neighbours } from "@/lib/causes/context/neighbours";
import { References } from "@/lib/causes/context/references";
import type { PlanContext, Subject } from "@/lib/causes/rule";
import { findShortfalls } from "@/lib/causes/set-collision";
import { actionOf } from "@/lib/model/action";
import { parseAddress, withoutKeys } from "@/lib/model/address";
import { groupBy } from "@/lib/model/collections";
import {
  instanceKey,
  unchanged,
  type Change,
  type Inconsistency,
  type Lazy,
  type Plan,
  type ResourceConfig,
} from "@/lib/model/plan";
import { withImpliedMarks } from "@/lib/redact/implied";
import type { Secrets } from "@/lib/redact/secrets";
import { classifyDrift, classifyPlanned } from "./classify";
import { fillGaps } from "./fill-gaps";
import type { StateCheck } from "./state-check";
import { driftSubject, plannedSubject } from "./subjects";

export interface AnalyzedUnit {
  plan: Plan;
  context: PlanContext;
  /** Each resource that has a claim. */
  subjects: Subject[];
  unchanged: string[];
  actions: string[];
}

/** Reads one plan a resource at a time, keeps only what acts or looks wrong, and classifies that. */
export function analyzeUnit(
  plan: Plan,
  secrets: Secrets,
  state: StateCheck | undefined,
  problems: Inconsistency[],
): AnalyzedUnit {
  const isText = plan.source === "text";
  const learn = (read: Change): Change => {
    const change = withImpliedMarks(read, isText);
    secrets.learnChange(change);
    return change;
  };
  const { resources: configs } = plan.configuration;
  const configOf = ({ address }: Change): ResourceConfig | undefined =>
    configs.size > 0 ? configs.get(withoutKeys(address)) : undefined;
  const drifts = new Map(plan.drift.map(learn).map((drift) => [drift.address, drift]));
  const driftOf = (change: Change): Change | undefined => (change.deposed ? undefined : drifts.get(change.address));
  const problemsAt = groupBy(problems, ({ address }) => address);

  const everything: Lazy<Change>[] = [...plan.changes];
  const neighbours = new Neighbours(
    everything,
    new Map([...drifts].filter(([, drift]) => drift.actions[0] === "delete")),
  );
  const acting: Change[] = [];
  const quiet: Change[] = [];
  const result = { unchanged: [] as string[], actions: [] as string[] };
  const listed = new Set<string>();
  const isWorthKeeping = (change: Change): boolean =>
    problemsAt.has(change.address) || findShortfalls(change, configOf(change), neighbours).length > 0;

  for (const read of plan.changes) {
    let change = read();
    const stored = isText ? state?.storedFor(change) : undefined;
    state?.check(change, driftOf(change), plan.source);
    change = learn(stored ? fillGaps(change, stored, driftOf(change)) : change);
    listed.add(change.address);
    result.actions.push(change.actions.join());
    if (actionOf(change) !== "none") acting.push(change);
    else if (change.mode !== "data" && isWorthKeeping(change)) quiet.push(change);
    else result.unchanged.push(instanceKey(change));
  }
  const unlisted = plan.unlisted(listed).map((read) => () => unchanged(read()));
  for (const read of unlisted) everything.push(read);
  for (const read of unlisted) {
    const change = learn(read());
    if (listed.has(change.address)) continue;
    listed.add(change.address);
    if (isWorthKeeping(change)) quiet.push(change);
    else if (change.mode === "managed" && plan.changes.length === 0) result.unchanged.push(change.address);
  }
  for (const address of problemsAt.keys()) {
    if (!listed.has(address))
      quiet.push(
        learn(
          unchanged({
            address,
            mode: "managed",
            type: parseAddress(address).type,
            provider: "",
            values: {},
            marks: undefined,
          }),
        ),
      );
  }
  for (const output of plan.outputs.map(learn)) if (actionOf(output) !== "none") acting.push(output);
  for (const value of plan.looseValues) secrets.learnLoose(value);

  const context: PlanContext = {
    timestamp: plan.timestamp,
    isText,
    neighbours,
    references: new References(plan.configuration, acting),
  };
  const planned = [...acting, ...quiet].map((change) =>
    plannedSubject(change, driftOf(change), configOf(change), context),
  );
  classifyPlanned(planned, ({ change }) =>
    change.deposed
      ? []
      : (problemsAt.get(change.address) ?? []).map((problem) => secrets.learnProblem(problem, change)),
  );

  const plannedAt = new Map(
    planned.filter(({ change }) => !change.deposed).map((subject) => [subject.change.address, subject]),
  );
  const drifted = [...drifts.values()].flatMap(
    (drift) => driftSubject(drift, plannedAt.get(drift.address), context) ?? [],
  );
  drifted.forEach(classifyDrift);
  return { ...result, plan, context, subjects: [...planned, ...drifted].filter(({ claims }) => claims.length > 0) };
}
