import { join } from "node:path";
import { settings } from "./runtime";

/** A file that ships in the package. The bundler must not see the read, or it would trace the whole project. */
export function readPackageFile(...path: string[]): Promise<Buffer<ArrayBuffer>> {
  return process
    .getBuiltinModule("node:fs/promises")
    .readFile(join(/* turbopackIgnore: true */ settings().packageRoot, ...path));
}
