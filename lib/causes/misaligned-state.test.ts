import { expect, test } from "vitest";
import { constant, refers, verdictsOf } from "@/testing/plans";

const team = (ref, caption) => ({
  address: `example_team.${ref}`,
  before: { id: ref, title: caption },
  after: { id: ref, title: caption },
});
const teams = [team("t1", "red"), team("t2", "blue")];
const before = {
  seats: [
    { ref: "t1", caption: "red", role: "read" },
    { ref: "t2", caption: "blue", role: "write" },
  ],
};
const seated = (after, unknown?) =>
  verdictsOf({ before, after: { seats: after }, unknown, config: { seats: refers("example_team.t2.id") } }, ...teams);

test("an element with a value of the one that had its index is a hazard, where another resource shows the right value", () => {
  expect(seated([{ ref: "t2", caption: "red", role: "write" }])).toContain("seats misaligned-state hazard");
});

test("a value that its block does not set, taken from the element before it, is a hazard", () => {
  const block = (path, rest = {}) => ({ path: constant(path), ...rest });
  const found = verdictsOf({
    before: {
      route: [
        { path: "/a", rewrite: "" },
        { path: "/c", rewrite: "/v2" },
      ],
    },
    after: {
      route: [
        { path: "/a", rewrite: "" },
        { path: "/b", rewrite: "/v2" },
        { path: "/c", rewrite: "/v2" },
      ],
    },
    config: { route: [block("/a"), block("/b"), block("/c", { rewrite: constant("/v2") })] },
  });
  expect(found).toContain("route misaligned-state hazard");
});

test("generated ids that stay in place while their elements move are suspected", () => {
  const alert = (uid, name) => ({ uid, name, query: `${name} > 1` });
  expect(
    verdictsOf({
      before: { alert: [alert("u1", "a"), alert("u2", "b")] },
      after: { alert: [alert("u1", "b"), alert("u2", "a")] },
    }),
  ).toEqual(["alert misaligned-state suspect"]);
});

test("ids and names that the configuration itself pairs anew are no fault", () => {
  const after = [{ id: "i-2", name: "a" }];
  const found = verdictsOf({
    before: {
      target: [
        { id: "i-1", name: "a" },
        { id: "i-2", name: "b" },
      ],
    },
    after: { target: after },
    config: { target: constant(after) },
  });
  expect(found.join()).not.toContain("misaligned");
});

test("healthy twins are real changes", () => {
  expect(seated([{ ref: "t2", caption: "blue", role: "write" }])).toEqual(["seats change real"]);
  expect(seated([before.seats[0], { ref: "t2", caption: "blue", role: "read" }])).toEqual([
    "seats[1].role change real",
  ]);
  expect(seated([{ ref: "t2", role: "write" }], { seats: [{ caption: true }] }).join()).not.toContain("misaligned");
});
