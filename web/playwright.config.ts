import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { defineConfig } from "@playwright/test";

/** Without one on the PATH, Playwright's own is used. */
const chromium = (process.env.PATH ?? "")
  .split(delimiter)
  .map((folder) => join(folder, "chromium"))
  .find((file) => existsSync(file));

export default defineConfig({
  projects: [
    { name: "tests", testDir: "tests" },
    { name: "benches", testDir: "benches", workers: 1, timeout: 0 },
  ],
  fullyParallel: true,
  workers: 2,
  forbidOnly: true,
  reporter: "list",
  // Only so that a test ends: a busy machine must not fail one.
  timeout: 120_000,
  expect: { timeout: 30_000 },
  use: {
    launchOptions: { executablePath: chromium },
    viewport: { width: 1280, height: 800 },
    screenshot: "only-on-failure",
  },
});
