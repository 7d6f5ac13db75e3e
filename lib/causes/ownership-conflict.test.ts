import { expect, test } from "vitest";
import { judged, verdictsOf } from "@/testing/plans";

const [https, metrics] = [
  { port: 443, source: "10.0.0.0/8", kind: "tcp" },
  { port: 9100, source: "10.9.0.0/24", kind: "tcp" },
];
const fence = (before, after) => ({
  address: "example_fence.main",
  before: { id: "f-1", gate: before },
  after: { id: "f-1", gate: after },
  config: { gate: [{}] },
});
const gate = { fence_id: "f-1", ...metrics };
const separate = { address: "example_fence_gate.metrics", before: gate, after: gate };

test("from the parent's side: it removes what a separate resource manages", () => {
  expect(verdictsOf(fence([https, metrics], [https]), separate)).toEqual(["gate ownership-conflict suspect"]);
});

test("an association may name the parent by its role, and lack a name that is only looked up", () => {
  const member = { member_id: "f-1", zone_id: "z-9" };
  const association = { address: "example_zone_member.a", before: member, after: member };
  expect(verdictsOf(fence([{ zone_id: "z-9", zone_name: "north" }], []), association)).toEqual([
    "gate ownership-conflict suspect",
  ]);
});

test("from the child's side: it has vanished, and its parent lists such things inline", () => {
  expect(verdictsOf({ ...separate, before: null, stored: gate }, fence([https], [https]))).toEqual([
    "ownership-conflict suspect",
  ]);
});

test("look-alikes are real", () => {
  expect(verdictsOf(fence([https, metrics], [metrics]), separate)).toEqual(["gate change real"]);
  expect(verdictsOf(fence([https, metrics], [https]), { ...separate, after: null })).toEqual(["gate change real"]);
  expect(verdictsOf({ ...separate, before: null }, fence([https], [https]))).toEqual(["change real"]);
  expect(verdictsOf({ ...separate, before: null, stored: gate }, { ...fence([https], [https]), config: {} })).toEqual([
    "drift real",
  ]);
});

test("a key with another system's prefix is that system's", () => {
  expect(judged("annotations", { "example.io/revision": "3" }, {})).toBe("ownership-conflict suspect");
  expect(judged("annotations", { revision: "3" }, {})).toBe("change real");
});

test("a size that was changed outside is an autoscaler's only where there is one", () => {
  const scaled = (rest) =>
    verdictsOf({
      stored: { node_count: 2, ...rest },
      before: { node_count: 5, ...rest },
      after: { node_count: 2, ...rest },
    });
  expect(scaled({ autoscaling: [{ max: 9 }] })).toEqual(["node_count ownership-conflict suspect"]);
  expect(scaled({ autoscaling: [] })).toEqual(["node_count drift real"]);
});
