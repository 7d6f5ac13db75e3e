import { defineConfig } from "@playwright/test";
import { launchOptions } from "./scripts/find-browser.mjs";

export default defineConfig({
  testDir: "e2e",
  workers: 2,
  timeout: 180_000,
  expect: { timeout: 20_000 },
  forbidOnly: Boolean(process.env.CI),
  reporter: "list",
  use: { launchOptions: launchOptions(), viewport: { width: 1360, height: 900 }, actionTimeout: 30_000 },
});
