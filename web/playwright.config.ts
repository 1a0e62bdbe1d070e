// The browser tests. They run `tarneeb-dsl serve`, which builds the app if it has changed.

import { defineConfig } from "@playwright/test";
import { launchOptions, PHONE } from "./e2e/browser";

const port = Number(process.env.TARNEEB_TEST_PORT ?? 8790);

export default defineConfig({
  testDir: "e2e",
  workers: 1,
  timeout: 180_000,
  expect: { timeout: 60_000 },
  forbidOnly: Boolean(process.env.CI),
  reporter: "list",
  use: { baseURL: `http://127.0.0.1:${port}/`, launchOptions, actionTimeout: 60_000, ...PHONE },
  webServer: {
    command: `python -m tarneeb_dsl serve --port ${port} --data web/test-results/tables`,
    cwd: "..",
    url: `http://127.0.0.1:${port}/`,
    timeout: 600_000,
  },
});
