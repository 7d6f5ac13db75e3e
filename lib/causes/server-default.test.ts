import { expect, test } from "vitest";
import { constant, judged } from "@/testing/plans";

test("a value that the configuration leaves out and the plan removes is suspected", () => {
  expect(judged("mode", "STANDARD", null, { config: {} })).toBe("server-default suspect");
  expect(judged("limits", [{ size: 10 }], [])).toBe("server-default suspect");
  expect(judged("doc", '{"a":1,"axis":"Y1"}', '{"a":1}')).toBe("server-default suspect");
});

test("so is a value with no expression that goes unknown when nothing else changes", () => {
  expect(judged("expiry", "2030", undefined, { unknown: { expiry: true }, config: {} })).toBe("server-default suspect");
});

test("triggers deep in a document are settings like any other", () => {
  expect(judged("doc", '{"triggers":[{"name":"a","id":"x1"}]}', '{"triggers":[{"name":"a"}]}')).toBe(
    "server-default suspect",
  );
});

test("look-alikes are real", () => {
  expect(judged("triggers", { a: "1", b: "2" }, { a: "1" })).toBe("change real");
  expect(judged("ranges", ["10.0.0.0/8"], [], { config: { ranges: constant([]) } })).toBe("change real");
  expect(judged("deletion_protection", true, null)).toBe("change real");
  expect(judged("tags", { team: "a", env: "b" }, { env: "b" })).toBe("change real");
  const statement = { Effect: "Allow", Action: "*" };
  expect(
    judged(
      "policy",
      JSON.stringify({ Statement: [{ ...statement, Condition: { Bool: { a: "true" } } }] }),
      JSON.stringify({ Statement: [statement] }),
    ),
  ).toBe("change real");
});
