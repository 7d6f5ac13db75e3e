import { spawnSync } from "node:child_process";
import { fileURLToPath } from "node:url";

process.chdir(fileURLToPath(new URL("..", import.meta.url)));
Object.assign(process.env, { NEXT_TELEMETRY_DISABLED: "1", CHECKPOINT_DISABLE: "1" });

/** Runs a Node script in the project's folder, and exits if it fails. Its output goes to standard error. */
export function node(...args) {
  const { status } = spawnSync(process.execPath, args, { stdio: ["inherit", 2, 2] });
  if (status !== 0) process.exit(status ?? 1);
}

/** The flags keep an install local even within `npm install --global`, whose settings scripts inherit. */
export function installDependencies() {
  const flags = "--ignore-scripts --include=dev --global=false --prefix . --no-audit --no-fund";
  const { status } = spawnSync(`npm ci ${flags}`, { stdio: ["inherit", 2, 2], shell: true });
  if (status !== 0) process.exit(status ?? 1);
}
