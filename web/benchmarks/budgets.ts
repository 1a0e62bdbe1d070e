// Measures first visits to the static site against the app's budgets, and prints the table that
// stands in docs/performance.md. It fails if a budget is missed at full speed.

import { chromium, expect, type Locator, type Page, test } from "@playwright/test";
import { launchOptions, PHONE } from "../e2e/browser";
import { App } from "../e2e/fixtures";
import { StaticHost } from "../e2e/staticHost";
import { clickAMove, nextTurn, openMatch } from "../e2e/table";
import { pageProcesses, slowConnection, slowProcessor } from "./throttling";

const VISITS_AT_FULL_SPEED = 3;
const TICKS = ["Must trump", "Eldest leads", "Hopeless hand", "Open auction", "Outright win"];
const CARDS_TAPPED = 8;

const ROWS = {
  firstScreenKb: ["Download before the first screen works", "KB", 200],
  firstScreenMs: ["Time until the first screen works", "ms", null],
  engineKb: ["Download until the engine is ready", "KB", 9000],
  engineMs: ["Time until the engine is ready", "ms", 4000],
  engineCpuMs: ["Processor time of the page until then", "ms", null],
  tickMs: ["From a tick to its effect, the slowest", "ms", 500],
  handbookMs: ["The first handbook", "ms", null],
  tapMs: ["From a tap until the card moves, the slowest", "ms", 100],
  playedMs: ["From a tap until the card is in the trick, the slowest", "ms", null],
  freezeMs: ["The page's longest task", "ms", 200],
} as const;

type Figures = Record<keyof typeof ROWS, number>;

/** It runs in the page before the app does. */
function watchPage(): void {
  new PerformanceObserver((tasks) => {
    for (const { duration } of tasks.getEntries()) performance.mark("task", { detail: duration });
  }).observe({ type: "longtask" });
  const watcher = new MutationObserver(() => {
    if (!document.querySelector(".game")) return;
    watcher.disconnect();
    requestAnimationFrame(() => performance.mark("first-screen"));
  });
  watcher.observe(document, { childList: true, subtree: true });
}

function timeOfMark(page: Page, name: string): Promise<number> {
  return page
    .waitForFunction((name) => performance.getEntriesByName(name)[0]?.startTime, name, {
      polling: 100,
    })
    .then(async (handle) => Number(await handle.jsonValue()));
}

/** Clicks, and gives the time until each selector has matched and its frame has been drawn. */
function timeClick(target: Locator, ...selectors: string[]): Promise<number[]> {
  return target.evaluate(async (element: HTMLElement, selectors) => {
    const frame = () => new Promise(requestAnimationFrame);
    const start = performance.now();
    element.click();
    await Promise.resolve(); // The page is drawn again in a microtask.
    const times = [];
    for (const selector of selectors) {
      do await frame();
      while (!document.querySelector(selector));
      await new Promise((resolve) => setTimeout(resolve));
      times.push(performance.now() - start);
    }
    return times;
  }, selectors);
}

async function slowestTick(page: Page): Promise<number> {
  await page.getByRole("button", { name: /^Tarneeb/ }).click();
  await page.locator(".rules-summary[aria-busy=false]").waitFor();
  const times = [];
  for (const title of TICKS) {
    const changes = await page.locator(".rules-summary li").count();
    const box = page.getByRole("checkbox", { name: new RegExp(`^${title}`) });
    times.push(...(await timeClick(box, `.rules-summary li:nth-child(${changes + 1})`)));
  }
  return Math.max(...times);
}

/** Against the strongest bots, who keep the worker busy. */
async function slowestTaps(app: App): Promise<{ tapMs: number; playedMs: number }> {
  const { page } = app;
  await openMatch(app, "tarneeb");
  await app.store("bot-strength", "value", "strong");
  await app.store("pace", "value", "fast");
  const taps: number[][] = [];
  for (let turn = await nextTurn(page); turn !== null && taps.length < CARDS_TAPPED; ) {
    const card = page.locator(".hand-card.legal").first();
    if ((await card.count()) === 0) await clickAMove(page);
    else {
      const held = `.hand-card[data-card="${await card.getAttribute("data-card")}"]`;
      const moved = `.card-table:not(:has(${held}:not(.leaving)))`;
      taps.push(await timeClick(card, moved, `.card-table:not(:has(${held}))`));
    }
    turn = await nextTurn(page, turn);
  }
  expect(taps).toHaveLength(CARDS_TAPPED);
  const slowest = (index: number) => Math.max(...taps.map((times) => times[index] ?? 0));
  return { tapMs: slowest(0), playedMs: slowest(1) };
}

/** Once the engine is ready, the service worker fetches the other screens in the background. */
function filesBeforeOfflineCopy({ sent }: StaticHost) {
  const start = sent.findIndex(({ path }) => path === "sw.js");
  return sent.slice(0, start < 0 ? sent.length : start);
}

async function firstVisit(isThrottled: boolean): Promise<Figures> {
  const host = await new StaticHost(isThrottled ? slowConnection(10e6, 40) : undefined).start();
  const browser = await chromium.launch(launchOptions);
  const page = await browser.newPage({ ...PHONE, locale: "en-GB" });
  page.setDefaultTimeout(120_000);
  await page.addInitScript(watchPage);
  await page.goto(`${host.address()}icon.svg`); // Starts the page's process.
  const endSlowness = isThrottled ? await slowProcessor(browser, 4) : undefined;
  try {
    host.sent.length = 0;
    await page.goto(host.address(), { waitUntil: "commit" });
    const firstScreenMs = await timeOfMark(page, "first-screen");
    const engineMs = await timeOfMark(page, "engine-ready");
    const processes = await pageProcesses(browser);
    const fetched = filesBeforeOfflineCopy(host);
    const kilobytes = (files: typeof fetched) =>
      files.reduce((sum, it) => sum + it.bytes, 0) / 1000;
    const forFirstScreen = fetched.filter(({ path }) => !/^(engine\/|assets\/worker)/.test(path));
    const tickMs = await slowestTick(page);
    const [handbookMs = 0] = await timeClick(page.locator('.tabs [href="#/read"]'), ".clause");
    const taps = await slowestTaps(new App(page, host.address()));
    const tasks = await page.evaluate(() =>
      performance.getEntriesByName("task").map((mark) => Number((mark as PerformanceMark).detail)),
    );
    expect(host.sent.filter(({ path }) => path.includes("hypothesis"))).toEqual([]);
    return {
      firstScreenKb: kilobytes(forFirstScreen),
      firstScreenMs,
      engineKb: kilobytes(fetched),
      engineMs,
      engineCpuMs: 1000 * Math.max(...processes.map(({ cpuTime }) => cpuTime)),
      tickMs,
      handbookMs,
      ...taps,
      freezeMs: Math.max(0, ...tasks),
    };
  } finally {
    await endSlowness?.();
    await browser.close();
    host.stop();
  }
}

test("budgets", async () => {
  const visits: Figures[] = [];
  for (let count = 0; count < VISITS_AT_FULL_SPEED; count++) visits.push(await firstVisit(false));
  const throttled = await firstVisit(true);

  const lines = ["| Measure | Budget | Full speed | Throttled |", "|---|--:|--:|--:|"];
  for (const key of Object.keys(ROWS) as (keyof Figures)[]) {
    const [label, unit, budget] = ROWS[key];
    const sorted = visits.map((visit) => visit[key]).sort((a, b) => a - b);
    const median = sorted[Math.floor(sorted.length / 2)] ?? 0;
    const cells = [budget, median, throttled[key]].map((figure) =>
      figure === null ? "" : `${Math.round(figure).toLocaleString("en")} ${unit}`,
    );
    lines.push(`| ${label} | ${cells.join(" | ")} |`);
    if (budget !== null) expect.soft(median, label).toBeLessThanOrEqual(budget);
  }
  console.log(lines.join("\n"));
});
