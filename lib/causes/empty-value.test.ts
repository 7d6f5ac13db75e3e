import { expect, test } from "vitest";
import { brief, judged, planOf, reportOf } from "@/testing/plans";

test.each([
  ["", null],
  [null, []],
  [{}, null],
  [{ a: null }, null],
])("%j against %j is noise", (before, after) => {
  expect(judged("zorb", before, after)).toBe("empty-value noise");
});

test.each([
  [null, false],
  [0, null],
  [{ gpu: "", a: "b" }, { a: "b" }],
  ["a: 1\n", "a: 1\nprobe: null\n"],
  [[], [{}]],
  [[], [{ enabled: false, region: "north" }]],
  ['{"a":1}', '{"a":1,"allow":{}}'],
])("%j against %j may be a setting", (before, after) => {
  expect(judged("zorb", before, after)).toBe("empty-value suspect");
});

test.each([
  [null, true],
  [[], [{ enabled: true }]],
  [false, true],
  [1, 0],
])("%j to %j is real", (before, after) => {
  expect(judged("zorb", before, after)).toBe("change real");
});

test("the drift section is judged by the same rules, and holds only what the plan leaves alone", () => {
  const report = reportOf(
    planOf([
      {
        stored: { tags: null, size: 1, count: 1 },
        before: { tags: {}, size: 2, count: 2 },
        after: { tags: {}, size: 2, count: 1 },
      },
    ]),
  );
  expect(report.drift.map(brief)).toEqual(["size drift real", "tags empty-value noise"]);
  expect(report.findings.map(brief)).toEqual(["count drift real"]);
});
