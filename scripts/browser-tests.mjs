import { findBrowser } from "./find-browser.mjs";
import { node } from "./steps.mjs";

const PLAYWRIGHT = "node_modules/@playwright/test/cli.js";

if (!findBrowser()) node(PLAYWRIGHT, "install", "chromium");
node(PLAYWRIGHT, "test", ...process.argv.slice(2));
