// `npm run budgets`. The benchmark brings its own host and browser.

import { defineConfig } from "@playwright/test";

export default defineConfig({
  testMatch: "budgets.ts",
  outputDir: "../test-results",
  timeout: 900_000,
  expect: { timeout: 120_000 },
  reporter: "list",
});
