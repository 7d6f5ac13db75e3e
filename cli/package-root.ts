import { fileURLToPath } from "node:url";

/** Every bundle of the command line lies directly in dist/. */
export const PACKAGE_ROOT = fileURLToPath(new URL("..", import.meta.url)).replace(/[\\/]$/, "");
