// First visits to the static site, each in a browser that has never seen it.

import type { BrowserContext } from "@playwright/test";
import { HOME_NETWORK_HOST } from "./browser";
import { App, test as base, expect } from "./fixtures";
import { StaticHost } from "./staticHost";

const test = base.extend<{ host: StaticHost }>({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from it.
  host: async ({}, use) => {
    const host = await new StaticHost().start();
    await use(host);
    host.stop();
  },
});
test.use({ locale: "en-GB", reducedMotion: "reduce" });

async function visit(context: BrowserContext, address: string): Promise<App> {
  const app = new App(await context.newPage(), address);
  await app.page.goto(address);
  return app;
}

/** Python never starts, which also spares the test its time. */
function holdBackEngine(host: StaticHost): void {
  host.beforeSending = (path) =>
    path.startsWith("assets/worker") ? new Promise(() => {}) : undefined;
}

test("after one visit it works offline, and an update keeps what was saved", async ({
  context,
  host,
}) => {
  const app = await visit(context, host.address());
  const { page } = app;
  await page.getByRole("button", { name: /^Hokm/ }).click();
  await page.getByRole("checkbox", { name: /^Must overtrump/ }).check();
  await page.waitForFunction(() => navigator.serviceWorker.controller !== null);
  expect(host.sent.filter(({ path }) => path.includes("hypothesis"))).toEqual([]);

  const devtools = await context.newCDPSession(page);
  const { installabilityErrors } = await devtools.send("Page.getInstallabilityErrors");
  expect(installabilityErrors.filter(({ errorId }) => errorId !== "in-incognito")).toEqual([]);

  await test.step("update", async () => {
    const replace = (path: string, old: string, now: string) =>
      host.files.set(path, Buffer.from(String(host.files.get(path)).replace(old, now)));
    replace("sw.js", '"version":"', '"version":"next-');
    replace("index.html", "<body>", '<body class="next-version">');
    host.sent.length = 0;
    await page.evaluate(() => document.dispatchEvent(new Event("visibilitychange")));
    await expect(page.getByRole("button", { name: "Update" })).toBeVisible();
    expect(host.sent.filter(({ path }) => path.startsWith("engine/"))).toEqual([]);
  });

  await test.step("offline", async () => {
    host.stop();
    await devtools.send("Network.clearBrowserCache");
    await page.getByRole("button", { name: "Update" }).click();
    await expect(page.locator("body.next-version")).toBeVisible();
    await expect(page.getByRole("checkbox", { name: /^Must overtrump/ })).toBeChecked();
    await app.setLanguage("ar");
    await app.go("read");
    await expect(page.locator(".book .variant-mark").first()).toBeVisible();
    await app.go("play/new");
    await expect(page.locator(".hand-card").first()).toBeVisible();
    for (const tab of ["score", "write"]) {
      await app.go(tab);
      await expect(page.locator("main :is(.page, .cm-editor)").first()).toBeVisible();
      await expect(page.locator(".callout.danger")).toHaveCount(0);
    }
  });
  expect(app.problems).toEqual([]);
});

test("over plain HTTP, a lost download is tried again and a hung worker is replaced", async ({
  context,
  host,
}) => {
  const withheld = [...host.files].filter(([path]) => path.startsWith("engine/wasm"));
  for (const [path] of withheld) host.files.delete(path);
  await context.clock.install();
  const app = await visit(context, host.address(HOME_NETWORK_HOST));
  const { page } = app;
  expect(await page.evaluate(() => isSecureContext)).toBe(false);
  await expect(page.getByText("The app could not finish loading.")).toBeVisible();
  for (const [path, content] of withheld) host.files.set(path, content);
  await page.getByRole("button", { name: "Try again" }).click();
  await page.getByRole("button", { name: /^Tarneeb/ }).click();
  await expect(page.getByText("Ready to play")).toBeVisible();

  await test.step("copying and saving", async () => {
    await page.getByRole("button", { name: "Share" }).click();
    await page.getByRole("button", { name: "Copy the link" }).click();
    await expect(page.getByRole("button", { name: "Copied" })).toBeVisible();
    await page.keyboard.press("Escape");
    await page.getByRole("button", { name: "Save" }).click();
    await page.getByRole("textbox", { name: "Name" }).fill("Home");
    await page.keyboard.press("Enter");
    const warning = page.getByText("the browser has not promised to keep them");
    await expect(warning).toBeVisible();
    await app.go("play");
    await expect(warning).toHaveCount(0);
    await app.go("choose");
    await page.getByRole("button", { name: "Settings" }).click();
    await expect(warning).toHaveCount(1);
    await page.keyboard.press("Escape");
  });

  await test.step("a worker that never answers", async () => {
    const worker = page.workers().at(-1);
    await worker?.evaluate(() => {
      globalThis.postMessage = () => {
        for (;;);
      };
    });
    await page.getByRole("checkbox", { name: /^Must trump/ }).check();
    await expect(async () => {
      await page.clock.runFor(15_000);
      expect(await page.getByText("so it was stopped").count()).toBe(1);
    }).toPass();
    await page.getByRole("checkbox", { name: /^Eldest leads/ }).check();
    await expect(page.locator(".rules-summary")).toContainText("must play a trump");
  });
  expect(app.problems).toEqual([]);
});

test.describe("in a Persian browser", () => {
  test.use({ locale: "fa-IR", colorScheme: "dark" });

  test("rules can be ticked while Python is still on its way", async ({ context, host }) => {
    holdBackEngine(host);
    const app = await visit(context, host.address());
    await expect(app.page.locator("html")).toHaveAttribute("dir", "rtl");
    await expect(app.page.locator("html")).toHaveAttribute("data-theme", "dark");
    await app.page.getByRole("button", { name: /^حکم/ }).click();
    await app.page.getByRole("checkbox", { name: /^حکم دونفره/ }).check();
    await expect(app.page.getByRole("checkbox", { name: /^حکم سه/ })).toBeDisabled();
    await expect(app.page.getByRole("progressbar")).toBeVisible();
    await app.expectAccessible();
  });
});

test("a second tab and a reload see the same rules, and a full storage is reported", async ({
  context,
  host,
}) => {
  holdBackEngine(host);
  const { page: first } = await visit(context, host.address());
  await first.getByRole("button", { name: /^Tarneeb/ }).click();
  const { page: second } = await visit(context, host.address());
  await second.getByRole("checkbox", { name: /^Must trump/ }).check();
  await expect(first.getByRole("checkbox", { name: /^Must trump/ })).toBeChecked();
  await second.close();
  await first.reload();
  await expect(first.getByRole("checkbox", { name: /^Must trump/ })).toBeChecked();

  await first.evaluate(() => {
    for (let [size, key] = [1 << 22, 0]; size >= 1; key++) {
      try {
        localStorage.setItem(String(key), "x".repeat(size));
      } catch {
        size >>= 1;
      }
    }
  });
  await first.getByRole("checkbox", { name: /^Eldest leads/ }).check();
  await expect(first.getByRole("alert")).toContainText("not saving your changes");
});
