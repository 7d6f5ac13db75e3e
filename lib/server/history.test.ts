import fc from "fast-check";
import { expect, test, vi } from "vitest";
import { toJsonReport } from "@/lib/report/json";
import { atomically, db } from "@/lib/store/client";
import { fixture, planOf } from "@/testing/plans";
import { ADMIN, storeRun, withFreshStore } from "@/testing/store";
import { replayStack } from "./history";
import { decide, listItems } from "./items";
import { readReport } from "./reports";
import { applyRetention } from "./retention";
import { readReview, reviewSchema } from "./review";
import { changeRun, removeRun, requireRun, setApplied, suggestStack } from "./runs";
import { DAY_MS } from "./time";

withFreshStore();

const reorderTo = (after) => planOf([{ before: { zorbs: ["a", "b", "c"] }, after: { zorbs: after } }]);
const PLAN = reorderTo(["b", "a", "c"]);
const IN_STACK = { stack: "prod/network" };
const findingOf = async ({ id }) => toJsonReport(await readReport(await requireRun(ADMIN, id))).findings[0];
const verdictOf = async (run) => (await findingOf(run)).verdict;
const items = async () => (await listItems(ADMIN, { page: 1 })).rows;
const travel = (days) => vi.useFakeTimers({ toFake: ["Date"], now: Date.now() + days * DAY_MS });

test("marking, moving and deleting a run bring later verdicts up to date", async () => {
  const first = await storeRun([PLAN], IN_STACK, 1000);
  await storeRun([planOf([])], IN_STACK, 2000);
  const last = await storeRun([PLAN], IN_STACK, 3000);
  const seen = [await verdictOf(last)];
  for (const change of [
    () => setApplied(ADMIN, first.id, true),
    () => changeRun(ADMIN, first.id, { stack: "other" }),
    () => changeRun(ADMIN, first.id, IN_STACK),
    () => changeRun(ADMIN, last.id, { stack: null }),
    () => changeRun(ADMIN, last.id, IN_STACK),
    () => removeRun(ADMIN, first.id),
  ]) {
    await change();
    seen.push(await verdictOf(last));
  }
  expect(seen).toEqual(["suspect", "noise", "suspect", "noise", "suspect", "noise", "suspect"]);
  expect(await db().stack.count()).toBe(1);
});

test("a plan that is uploaded late takes its place by its own time", async () => {
  const later = await storeRun(
    [{ ...JSON.parse(fixture("peering/plan.json").toString()), timestamp: "2026-01-02T00:00:00Z" }],
    IN_STACK,
  );
  await storeRun(
    [
      { ...JSON.parse(fixture("peering/plan.json").toString()), timestamp: "2026-01-01T00:00:00Z" },
      fixture("peering/apply.txt"),
    ],
    IN_STACK,
  );
  expect(await findingOf(later)).toMatchObject({ confirmed: true, replacement: "needless" });
});

test("afterApply marks the latest tracked plan, not a pull request's, and never one whose apply failed", async () => {
  const tracked = await storeRun([PLAN], IN_STACK, 1000);
  const proposed = await storeRun([PLAN], { ...IN_STACK, proposed: "true" }, 2000);
  const failed = await storeRun(
    [fixture("groups/plan.json"), fixture("groups/apply.txt")],
    { ...IN_STACK, afterApply: "true" },
    3000,
  );
  await storeRun([PLAN], { ...IN_STACK, afterApply: "true" }, 4000);
  expect(
    await Promise.all(
      [tracked, proposed, failed].map(async ({ id }) => (await requireRun(ADMIN, id)).appliedAt !== null),
    ),
  ).toEqual([true, false, false]);
  await expect(setApplied(ADMIN, failed.id, true)).rejects.toMatchObject({ status: 409 });
});

test("whatever happens in whatever order, the saved checkpoint gives what a replay from the start gives", async () => {
  const step = fc.record({
    kind: fc.constantFrom("upload", "upload", "propose", "apply", "delete"),
    pick: fc.nat(20),
    at: fc.integer({ min: 1, max: 6 }),
  });
  const snapshot = async () =>
    JSON.stringify([await db().finding.findMany(), await db().item.findMany({ orderBy: { id: "asc" } })]);
  let stacks = 0;
  await fc.assert(
    fc.asyncProperty(fc.array(step, { minLength: 4, maxLength: 9 }), async (steps) => {
      const stack = `stack-${++stacks}`;
      const runs = [await storeRun([PLAN], { stack }, 1)];
      for (const { kind, pick, at } of steps) {
        if (kind === "apply") await setApplied(ADMIN, runs[pick % runs.length].id, at > 1);
        else if (kind === "delete" && runs.length > 1) await removeRun(ADMIN, runs.splice(pick % runs.length, 1)[0].id);
        else
          runs.push(
            await storeRun(
              [[PLAN, PLAN, planOf([])][pick % 3]],
              { stack, proposed: String(kind === "propose"), afterApply: String(pick > 10) },
              at,
            ),
          );
      }
      const incremental = await snapshot();
      await atomically(() => replayStack(runs[0].stack!, { at: 0, seq: 0 }));
      expect(await snapshot()).toBe(incremental);
    }),
    { numRuns: 25 },
  );
});

test("a retry is recognised by its key, and never by its content", async () => {
  const ids = [];
  for (const idempotencyKey of ["a", "a", "b"]) ids.push((await storeRun([PLAN], { ...IN_STACK, idempotencyKey })).id);
  expect([ids[0] === ids[1], ids[0] === ids[2], await db().run.count()]).toEqual([true, false, 2]);
});

test("a stack is suggested from the state's lineage", async () => {
  const files = [fixture("peering/plan.json"), fixture("peering/terraform.tfstate")];
  await storeRun(files, IN_STACK);
  expect(await suggestStack(await storeRun(files))).toBe("prod/network");
});

test("acceptance covers that diff only, expires, and outlives the runs that it was made on", async () => {
  const first = await storeRun([PLAN], IN_STACK);
  await decide(ADMIN, {
    items: [(await items())[0].id],
    kind: "accept",
    note: "known",
    expiresAt: new Date(Date.now() + DAY_MS).toISOString(),
  });
  await removeRun(ADMIN, first.id);
  const [same, other] = [await storeRun([PLAN], IN_STACK), await storeRun([reorderTo(["c", "b", "a"])], IN_STACK)];
  expect([(await findingOf(same)).accepted, (await findingOf(other)).accepted, (await items())[0].accepted]).toEqual([
    true,
    undefined,
    false,
  ]);
  travel(2);
  expect((await findingOf(same)).accepted).toBeUndefined();
});

test("a person can call an item real, or resolved until it returns", async () => {
  const run = await storeRun([PLAN], IN_STACK);
  const target = { items: [(await items())[0].id] };
  await decide(ADMIN, { ...target, kind: "real" });
  expect(await verdictOf(run)).toBe("real");
  await decide(ADMIN, { ...target, kind: "resolve" });
  expect((await items())[0].status).toBe("resolved");
  travel(1);
  await storeRun([PLAN], IN_STACK);
  expect((await items())[0].status).toBe("returned");
});

test("the review makes one row of one fault in many stacks, ranks by harm and lists silent stacks", async () => {
  for (const stack of ["prod/a", "prod/b", "dev/c"]) await storeRun([PLAN], { stack });
  await storeRun([fixture("peering/plan.json")], { stack: "prod/peering" });
  await storeRun([fixture("groups/plan.json")], { stack: "prod/silent" }, Date.now() - 30 * DAY_MS);
  const review = (query = {}) => readReview(ADMIN, reviewSchema.parse(query));
  const { groups, quiet, events } = await review();
  expect(groups.rows.map(({ attribute, stacks }) => `${attribute} ${stacks}`)).toEqual([
    "groups 1",
    "rtb_list1 1",
    "rtb_list2 1",
    "zorbs 3",
  ]);
  expect([quiet.rows.map(({ name }) => name), events.new.total]).toEqual([["prod/silent"], 5]);

  expect(
    await decide(ADMIN, {
      group: { type: "example_thing", attribute: "zorbs", cause: "reorder", prefix: "prod/" },
      kind: "accept",
      note: "known",
    }),
  ).toBe(2);
  expect((await review({ search: "zorb" })).groups.rows).toMatchObject([{ items: 3, accepted: 2 }]);
  expect((await review({ prefix: "dev/" })).groups.rows).toMatchObject([{ items: 1, accepted: 0 }]);
});

test("retention removes old trees and keeps the items' history", async () => {
  const [old, loose] = [await storeRun([PLAN], IN_STACK), await storeRun([PLAN])];
  travel(40);
  await applyRetention(30);
  await expect(findingOf(old)).rejects.toMatchObject({ status: 410 });
  await expect(findingOf(loose)).rejects.toMatchObject({ status: 404 });
  expect(await verdictOf(await storeRun([PLAN], { ...IN_STACK, afterApply: "true" }))).toBe("noise");
  expect(await items()).toMatchObject([{ appliesSurvived: 1, firstSeenAt: new Date(old.at).toISOString() }]);
});
