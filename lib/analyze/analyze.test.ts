import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { keyOf } from "@/lib/model/compare";
import { json } from "@/testing/arbitraries";
import { analyzed, brief, findingsOf, fixture, planOf, reportOf, verdictsOf } from "@/testing/plans";

describe("a real change is never called noise, and never left out", () => {
  /** A leaf as the API and the plan spell it, and an edit that really changes it. */
  const leaf = fc.constantFrom(
    ["wait", "60s", "1m", "1ms"],
    ["hostname", "a.example.com.", "a.example.com", "b.example.com"],
    ["memory", "1Gi", "1024Mi", "1G"],
    ["note", "", null, "x"],
    ["protocol", "TCP", "tcp", "udp"],
    ["subnet_ids", ["a", "b"], ["b", "a"], ["b", "a", "a"]],
    [
      "policy",
      '{"Statement":[{"Effect":"Allow","Action":"a:B"}]}',
      '{"Statement":[{"Effect":"Allow","Action":["a:B"]}]}',
      '{"Statement":[{"Effect":"Deny","Action":["a:B"]}]}',
    ],
    ["enabled", true, true, null],
    ["count", 1, 1, 0],
  );
  const { noisy } = fc.letrec((tie) => ({
    noisy: fc.record({
      leaves: fc.uniqueArray(leaf, { minLength: 1, maxLength: 4, selector: ([name]) => name }),
      inner: fc.oneof({ maxDepth: 3 }, fc.constant([]), fc.array(tie("noisy"), { minLength: 1, maxLength: 3 })),
      asText: fc.boolean(),
    }),
  }));
  const leavesOf = (tree) => [...tree.leaves.map((_, at) => [tree, at]), ...tree.inner.flatMap(leavesOf)];
  function build(tree, side, edit?) {
    const object = Object.fromEntries(
      tree.leaves.map((forms, at) => [forms[0], forms[edit?.[0] === tree && edit[1] === at ? 3 : side]]),
    );
    const blocks = tree.inner.map((inner, at) => ({ ...build(inner, side, edit), priority: at }));
    const list = side === 1 ? blocks : blocks.toReversed();
    return { ...object, blocks: tree.asText ? JSON.stringify(list, null, side) : list };
  }

  test("one real edit anywhere in a noisy pair of values never gives all noise", () => {
    fc.assert(
      fc.property(noisy, fc.nat(), fc.boolean(), (tree, pick, withState) => {
        const verdicts = (after) =>
          findingsOf({
            before: { ...build(tree, 1), wait: "1h" },
            after: { ...after, wait: "60m" },
            stored: withState ? after : undefined,
          }).map(({ verdict }) => verdict);
        const editable = leavesOf(tree).filter(([owner, at]) => owner !== tree || tree.leaves[at][0] !== "wait");
        fc.pre(editable.length > 0);
        expect(new Set(verdicts(build(tree, 2)))).toEqual(new Set(["noise"]));
        expect(new Set(verdicts(build(tree, 2, editable[pick % editable.length])))).not.toEqual(new Set(["noise"]));
      }),
    );
  });

  test("any two values that differ give a finding, and every finding has evidence", () => {
    fc.assert(
      fc.property(json, json, (before, after) => {
        fc.pre(keyOf(before) !== keyOf(after));
        const findings = findingsOf({ before: { value: before }, after: { value: after } });
        expect(findings.length).toBeGreaterThan(0);
        for (const { evidence } of findings) expect(evidence.length).toBeGreaterThan(0);
      }),
    );
  });

  test("blocks that go unknown beside noise may be dynamic, so they are not taken for computed", () => {
    expect(
      verdictsOf({
        before: { note: "", gate: [{ port: 1 }] },
        after: { note: null },
        unknown: { gate: true },
        config: {},
      }),
    ).toEqual(["gate cascade suspect", "note empty-value noise"]);
  });

  test("nor in a replacement", () => {
    const found = verdictsOf({
      before: { tags: ["a", "b"], gate: [{ port: 1 }] },
      after: { tags: ["b", "a"] },
      unknown: { gate: true },
      replace: [["tags"]],
      config: {},
    });
    expect(found).toEqual(["gate cascade suspect", "tags reorder noise"]);
  });

  test("a replacement for a path with no visible difference is real", () => {
    expect(verdictsOf({ before: { a: 1, wait: "60s" }, after: { a: 1, wait: "1m" }, replace: [["a"]] })).toEqual([
      "a change real",
      "wait normalization noise",
    ]);
  });
});

describe("every kind of action", () => {
  const report = reportOf(fixture("actions/plan.json.gz"), fixture("actions/terraform.tfstate.gz"));
  const of = (address) => report.findings.filter((finding) => finding.address === address);

  test.each([
    ["null_resource.added", "create", "is new"],
    ["null_resource.dropped", "delete", "no longer in the configuration"],
    ["null_resource.tainted", "replace", "tainted"],
    ["null_resource.follower", "replace", "replace_triggered_by"],
    ["terraform_data.forgotten", "forget", "stops managing"],
    ["null_resource.new_name", "move", "null_resource.old_name"],
    ["random_integer.imported", "import", "imported"],
    ["terraform_data.mark_only", "update", "marked as sensitive"],
    ["data.local_file.note", "read", "read only at apply time"],
    ["output.fresh", "create", "is new"],
  ])("%s has one finding for its %s", (address, action, words) => {
    expect(of(address)).toMatchObject([
      { action, path: "", verdict: "real", explanation: expect.stringContaining(words) },
    ]);
  });

  test("numbers keep their digits, and any key is just a key", () => {
    expect(of("terraform_data.numbers")[0].explanation).toBe(
      "input.above_2_53 changes from 9007199254740992 to 9007199254740993.",
    );
    expect(of('null_resource.keyed["__proto__"]').map(brief)).toEqual(["triggers.__proto__ change real"]);
  });

  test("its own state raises no warning, also from 0.12", () => {
    expect(report.warnings).toEqual([]);
    expect(reportOf(fixture("actions/0.12-plan.json.gz"), fixture("actions/0.12-state.json.gz")).warnings).toEqual([]);
  });

  test("a deposed object is a resource of its own", () => {
    const plan = planOf([{ before: { a: 1 }, after: { a: 2 } }, { before: { a: 0 } }]);
    Object.assign(plan.resource_changes[1], { deposed: "00000001" });
    expect(reportOf(plan).findings.map(({ deposed, action }) => [deposed, action])).toEqual([
      [undefined, "update"],
      ["00000001", "delete"],
    ]);
  });
});

describe("warnings", () => {
  const plan = planOf([{ before: { id: "1", zorbs: ["a", "b"] }, after: { id: "1", zorbs: ["b", "a"] } }]);
  const stateOf = (attributes, name = "main") => ({
    version: 4,
    lineage: "l-1",
    resources: [{ mode: "managed", type: "example_thing", name, instances: [{ attributes }] }],
  });

  test("a state that was pulled after the apply is set aside, and proves nothing", () => {
    const report = reportOf(plan, stateOf({ id: "1", zorbs: ["b", "a"] }));
    expect(report.warnings).toEqual([expect.stringContaining("pulled after the apply")]);
    expect(report.findings.map(brief)).toEqual(["zorbs reorder suspect"]);
  });

  test("a state of another plan is set aside, with its lineage", () => {
    expect(reportOf(plan, stateOf({ id: "2" }, "other")).warnings).toEqual([
      expect.stringContaining("does not belong"),
    ]);
    expect(analyzed(plan, stateOf({ id: "2", zorbs: [] })).meta.lineage).toBeUndefined();
    expect(analyzed(plan, stateOf({ id: "1", zorbs: ["a", "b"] })).meta).toMatchObject({
      lineage: "l-1",
      warnings: [],
    });
  });

  test.each([
    [{ errored: true }, "stopped with an error"],
    [{ complete: false }, "partial"],
  ])("%j", (flag, words) => {
    expect(reportOf({ ...plan, ...flag }).warnings).toEqual([expect.stringContaining(words)]);
    expect(analyzed({ ...plan, ...flag }).meta.complete).toBe(false);
  });
});

test("an apply's log marks its own plan as applied, or as failed, and no other", () => {
  expect(analyzed(fixture("peering/plan.json"), fixture("peering/apply.txt")).meta.apply).toBe("succeeded");
  expect(analyzed(fixture("groups/plan.json"), fixture("groups/apply.txt")).meta.apply).toBe("failed");
  expect(analyzed(fixture("groups/plan.json"), fixture("peering/apply.txt")).meta.apply).toBeUndefined();
});
