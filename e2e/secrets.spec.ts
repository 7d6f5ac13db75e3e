import { readFileSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync, inflateRawSync } from "node:zlib";
import { expect } from "@playwright/test";
import Database from "libsql";
import { SECRET_RUNS, SECRET_UPLOADS, canariesIn } from "../testing/canaries";
import { formOf, plansift } from "../testing/server";
import { test } from "./helpers";

function decodedRows(file: string) {
  const database = new Database(file);
  const tables = database.prepare("SELECT name FROM sqlite_master WHERE type = 'table'").pluck().all() as string[];
  const cells = tables.flatMap((table) => database.prepare(`SELECT * FROM "${table}"`).raw().all().flat());
  return cells
    .map((cell) =>
      cell && typeof cell === "object" ? inflateRawSync(Buffer.from(cell as ArrayBuffer)).toString() : String(cell),
    )
    .join("\n");
}

test("no planted secret is in any output, response, page, log, file or database row", async ({ server }) => {
  const seen: Record<string, string> = {};
  const look = async (path: string, method?: string, body?: object) => {
    const response = await server.fetch(path, method, body);
    expect(response.ok, path).toBe(true);
    return (seen[`${method} ${path}`] = await response.text());
  };
  for (const files of SECRET_UPLOADS) {
    const { id } = JSON.parse(
      await look("/api/v1/runs", "POST", formOf(files, { stack: "vault", afterApply: "true" })),
    );
    for (const format of ["json", "text", "markdown"]) await look(`/api/v1/runs/${id}/report?format=${format}`);
    const pages = JSON.parse(await look(`/api/v1/runs/${id}/resources?drift=99&unchanged=99`));
    for (const { index } of pages.flatMap(({ entries }) => entries))
      if (index >= 0) await look(`/api/v1/runs/${id}/resources/${index}`);
    await look(`/runs/${id}`);
    await look(JSON.parse(await look(`/api/v1/runs/${id}/shares`, "POST", { anonymize: false })).path);
  }
  for (const path of ["/", "/review", "/stacks/vault", "/items", "/api/v1/review?format=csv"]) await look(path);

  const [plan, state] = ["plan.json", "tfstate"].map((name) => SECRET_RUNS[2]!.find((file) => file.includes(name))!);
  const broken = gunzipSync(readFileSync(plan!)).toString().replaceAll('"CANARY', "CANARY");
  expect(canariesIn(broken).length).toBeGreaterThan(20);
  const refusal = await server.fetch("/api/v1/runs", "POST", formOf([{ name: "plan.json", content: broken }]));
  expect(refusal.status).toBe(422);
  seen.refusal = (await refusal.text()) + (await plansift(["analyze", "-"], { input: broken })).stderr;
  for (const format of ["json", "text", "markdown"])
    seen[format] = (await plansift(["analyze", plan!, state!, "--format", format])).stdout;

  await server.stop();
  seen.log = server.log;
  seen.rows = decodedRows(join(server.data, "plansift.db"));
  expect(seen.rows).toContain("aws_ssm_parameter.db_password");
  for (const name of readdirSync(server.data)) seen[name] = readFileSync(join(server.data, name), "latin1");
  expect(
    Object.entries(seen).flatMap(([where, text]) => canariesIn(text).map((canary) => `${canary} in ${where}`)),
  ).toEqual([]);
  expect(server.log).not.toMatch(/aws_|\/s\/[\w-]{20}/);
});
