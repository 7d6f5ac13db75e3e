import { vi } from "vitest";
import { toJsonReport } from "@/lib/report/json";
import { listItems } from "@/lib/server/items";
import { readReport } from "@/lib/server/reports";
import { requireRun } from "@/lib/server/runs";
import { DAY_MS } from "@/lib/server/time";
import { planOf } from "./plans";
import { ADMIN } from "./store";

export const reorderTo = (after: string[]) => planOf([{ before: { zorbs: ["a", "b", "c"] }, after: { zorbs: after } }]);
export const PLAN = reorderTo(["b", "a", "c"]);
export const IN_STACK = { stack: "prod/network" };
export const findingOf = async ({ id }: { id: string }) =>
  toJsonReport(await readReport(await requireRun(ADMIN, id))).findings[0];
export const verdictOf = async (run: { id: string }) => (await findingOf(run))?.verdict;
export const items = async () => (await listItems(ADMIN, { page: 1 })).rows;
export const travel = (days: number) => vi.useFakeTimers({ toFake: ["Date"], now: Date.now() + days * DAY_MS });
