import { existsSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { CAUSES } from "@/lib/model/finding";

test.each(CAUSES)("%s has its section in the manual", (cause) => {
  expect(readFileSync("docs/causes.md", "utf8")).toContain(`\n## ${cause}\n`);
});

test.each(CAUSES.filter((cause) => !["recurring", "change", "drift"].includes(cause)))(
  "%s has its rule, its test and its line in the list",
  (cause) => {
    expect(existsSync(`lib/causes/${cause}.test.ts`)).toBe(true);
    expect(readFileSync("lib/causes/index.ts", "utf8")).toContain(`"./${cause}"`);
  },
);
