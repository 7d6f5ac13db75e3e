// With a name, writes the migration that brings the database up to prisma/schema.prisma. Without one, fails if there is need of one.
import { mkdirSync, mkdtempSync, readFileSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { PrismaLibSql } from "@prisma/adapter-libsql";
import { bindMigrationAwareSqlAdapterFactory } from "@prisma/driver-adapter-utils";
import * as glue from "@prisma/schema-engine-wasm/schema_engine_bg";
import Database from "libsql";

const MIGRATIONS = "prisma/migrations";

async function missingSql(file) {
  const database = new Database(file);
  for (const name of readdirSync(MIGRATIONS).sort())
    database.exec(readFileSync(join(MIGRATIONS, name, "migration.sql"), "utf8"));
  database.close();

  // The native engine would have to be downloaded. This one comes in a package.
  const wasm = new URL("schema_engine_bg.wasm", import.meta.resolve("@prisma/schema-engine-wasm"));
  const { instance } = await WebAssembly.instantiate(readFileSync(wasm), { "./schema_engine_bg.js": glue });
  glue.__wbg_set_wasm(instance.exports);
  instance.exports.__wbindgen_start?.();

  const content = readFileSync("prisma/schema.prisma", "utf8");
  const files = [{ path: "schema.prisma", content }];
  const adapter = bindMigrationAwareSqlAdapterFactory(new PrismaLibSql({ url: `file:${file}` }));
  const engine = await glue.SchemaEngine.new({ datamodels: [["schema.prisma", content]] }, () => {}, adapter);
  const { exitCode, stdout } = await engine.diff({
    script: true,
    exitCode: true,
    filters: { externalTables: [], externalEnums: [] },
    from: { tag: "schemaDatasource", files, configDir: "." },
    to: { tag: "schemaDatamodel", files },
  });
  return exitCode === 0 ? undefined : stdout;
}

const [name] = process.argv.slice(2);
const scratch = mkdtempSync(join(tmpdir(), "plansift-"));
const sql = await missingSql(join(scratch, "scratch.db")).finally(() => rmSync(scratch, { recursive: true }));
if (!sql) {
  console.log("The migrations are in step with the schema.");
} else if (name) {
  const folder = join(MIGRATIONS, `${String(readdirSync(MIGRATIONS).length + 1).padStart(4, "0")}_${name}`);
  mkdirSync(folder);
  writeFileSync(join(folder, "migration.sql"), sql);
  console.log(`Wrote ${folder}`);
} else {
  console.error(`The schema has changes that no migration makes. Run "npm run migration -- NAME".\n\n${sql}`);
  process.exitCode = 1;
}
