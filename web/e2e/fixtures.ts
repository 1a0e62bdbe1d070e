// What the browser tests share. `app` is one page for all of them, since Python is slow to start.

import AxeBuilder from "@axe-core/playwright";
import { test as base, expect, type Page } from "@playwright/test";
import { DESKTOP, PHONE } from "./browser";

export { expect };

export type Language = "en" | "ar" | "fa";

export class App {
  /** Uncaught errors, breaches of the security policy and requests to other hosts. */
  readonly problems: string[] = [];

  constructor(
    readonly page: Page,
    site: string,
  ) {
    page.on("pageerror", (error) => this.problems.push(String(error)));
    page.on("console", (message) => {
      if (message.text().includes("Content Security Policy")) this.problems.push(message.text());
    });
    page.context().on("request", (request) => {
      const address = request.url();
      if (/^https?:/.test(address) && !address.startsWith(site)) this.problems.push(address);
    });
  }

  /** Goes to an address such as `read/card`, without loading the page again. */
  async go(route: string): Promise<void> {
    await this.page.evaluate((hash) => {
      location.hash = hash;
    }, `#/${route}`);
  }

  /** Stores an item as another tab would. A `Setting` has the id `value`. */
  async store(collection: string, id: string, value: unknown): Promise<void> {
    const item = JSON.stringify({ version: 1, updated: Date.now(), value });
    await this.page.evaluate(
      ({ key, item }) => {
        localStorage.setItem(key, item);
        dispatchEvent(new StorageEvent("storage", { key }));
      },
      { key: `tarneeb-dsl:${collection}:${id}`, item },
    );
  }

  async setLanguage(language: Language): Promise<void> {
    await this.store("language", "value", language);
  }

  /** Makes these the current rules, as Choose or Write would. */
  async setRules(names: string[], options = {}, texts = {}): Promise<void> {
    await this.store("current-rules", "value", { title: "", choice: { names, options, texts } });
  }

  async engineReady(): Promise<void> {
    await this.page.waitForFunction(() => performance.getEntriesByName("engine-ready").length > 0);
  }

  /** Leaves the screen and forgets all that is stored, but keeps the engine running. */
  async reset(): Promise<void> {
    await this.go("choose/games");
    await this.page.locator("main .game-grid").waitFor();
    await this.page.evaluate(() => {
      localStorage.clear();
      dispatchEvent(new StorageEvent("storage", { key: null }));
    });
    await this.page.setViewportSize(PHONE.viewport);
  }

  /** Pictures of the page for a person to look at, as `FOLDER/NAME-LANGUAGE-SIZE.png`. */
  async screenshots(
    name: string,
    { languages = ["en", "ar"] as readonly Language[], fullPage = false } = {},
  ) {
    const folder = process.env.TARNEEB_SCREENSHOTS;
    if (!folder) return;
    const before = (await this.page.locator("html").getAttribute("lang")) as Language;
    for (const language of languages) {
      await this.setLanguage(language);
      for (const [size, { viewport }] of Object.entries({ desktop: DESKTOP, phone: PHONE })) {
        await this.page.setViewportSize(viewport);
        await this.page.waitForTimeout(300);
        await expect(this.page.locator(".loading, [aria-busy=true]")).toHaveCount(0);
        const path = `${folder}/${name}-${language}-${size}.png`;
        await this.page.screenshot({ path, fullPage });
      }
    }
    await this.setLanguage(before);
  }

  /** axe finds nothing serious, and nothing sticks out at the side of the screen. */
  async expectAccessible(): Promise<void> {
    // The legacy mode opens no second page, which halves the time.
    const { violations } = await new AxeBuilder({ page: this.page })
      .setLegacyMode()
      .options({ resultTypes: ["violations"] })
      .analyze();
    const serious = violations.filter(
      ({ impact }) => impact === "serious" || impact === "critical",
    );
    expect(serious.map((it) => `${it.id}: ${it.nodes.map((node) => node.html)}`)).toEqual([]);
    const width = await this.page.evaluate(() => document.documentElement.scrollWidth);
    expect(width).toBeLessThanOrEqual(this.page.viewportSize()?.width ?? 0);
  }
}

export const test = base.extend<{ app: App }, { sharedApp: App }>({
  sharedApp: [
    async ({ browser }, use, { project }) => {
      const site = project.use.baseURL ?? "";
      const context = await browser.newContext({
        ...PHONE,
        baseURL: site,
        locale: "en-GB",
        reducedMotion: "reduce",
        serviceWorkers: "block",
      });
      // A headless browser never promises to keep storage, and the app would warn of that.
      await context.addInitScript(() => {
        navigator.storage.persist = async () => true;
      });
      const app = new App(await context.newPage(), site);
      await app.page.goto("./");
      await app.engineReady();
      await use(app);
      await context.close();
    },
    { scope: "worker", timeout: 180_000 },
  ],
  app: async ({ sharedApp }, use) => {
    await sharedApp.reset();
    await use(sharedApp);
    expect(sharedApp.problems.splice(0)).toEqual([]);
  },
});
