import { readFileSync } from "node:fs";
import type { Page } from "@playwright/test";
import { stemOf } from "../src/read/stem";
import { expect, test } from "./fixtures";

async function printedPages(page: Page, name: string): Promise<number> {
  const folder = process.env.TARNEEB_SCREENSHOTS;
  const pdf = await page.pdf({ format: "A4", path: folder && `${folder}/${name}.pdf` });
  return pdf.toString("latin1").match(/\/Type \/Page\b/g)?.length ?? 0;
}

for (const [language, query, found] of [
  ["en", "MUST trump", /^must$/i],
  // With vowel marks, an article and a Persian keyboard's letter.
  ["ar", "الطَرنیب", /^طرنيب$/],
] as const) {
  test(`the handbook has the chosen rules, contents and search, in ${language}`, async ({
    app,
  }) => {
    const { page } = app;
    await app.setLanguage(language);
    await app.setRules(["tarneeb", "must_trump"], { target: 61 });
    await app.go("read");
    await expect(page.locator(".clause:has(.variant-mark)").last()).toContainText("61");
    await app.expectAccessible();
    await app.screenshots("handbook", { languages: [language] });
    expect(await printedPages(page, `handbook-${language}`)).toBeGreaterThan(2);

    await page.locator(".book-tools > button").click();
    await page.locator(".contents button").nth(5).click();
    await expect(page.locator(".book section").nth(5)).toBeFocused();
    await expect(page.locator(".book section h2").nth(5)).toBeInViewport();

    const all = await page.locator(".clause").count();
    await page.getByRole("searchbox").fill(query);
    await expect(page.locator("mark", { hasText: found }).first()).toBeInViewport();
    expect(await page.locator(".clause").count()).toBeLessThan(all / 2);
    await app.screenshots("search", { languages: [language] });
    await page.getByRole("searchbox").fill("zzz");
    await expect(page.locator(".book section")).toHaveCount(0);
    await expect(page.locator(".search-count")).not.toBeEmpty();
  });

  test(`the table card and the blank sheet each print on one page, in ${language}`, async ({
    app,
  }) => {
    await app.setLanguage(language);
    await app.setRules([language === "en" ? "baloot" : "hokm"]);
    for (const layout of ["card", "sheet"]) {
      await app.go(`read/${layout}`);
      await expect(app.page.locator(`[aria-busy=false] .book.${layout}`)).toBeVisible();
      await app.expectAccessible();
      await app.screenshots(layout, { languages: [language] });
      expect(await printedPages(app.page, `${layout}-${language}`)).toBe(1);
    }
  });
}

test("the words of a user's rules stay text, on the screen and in a download", async ({ app }) => {
  const markup = "<img src=x onerror=alert(1)>";
  const text = `ruleset club extends tarneeb

rule no_eights on bid
  must number != 8
  en "${markup}"
`;
  await app.setRules(["club.rules"], {}, { "club.rules": text });
  await app.go("read/card");
  await expect(app.page.locator(".book")).toContainText(markup);
  const downloading = app.page.waitForEvent("download");
  await app.page.getByRole("button", { name: "Download" }).click();
  const html = readFileSync(await (await downloading).path(), "utf8");
  expect(html).toContain("&lt;img src=x");
  expect(html).not.toContain(markup);
});

test("a search finds the other forms of its words", async ({ app }) => {
  const forms = {
    bid: ["bid", "bids", "bidding", "bidders"],
    pass: ["pass", "passes", "passed"],
    scor: ["score", "scores", "scoring"],
    penalt: ["penalty", "penalties"],
    طلب: ["الطلب", "بالطلبات", "يطلبون"],
    برگ: ["برگها", "برگهاي"],
  };
  for (const [stem, words] of Object.entries(forms)) {
    expect(words.map(stemOf)).toEqual(words.map(() => stem));
  }
  await app.setRules(["tarneeb"]);
  await app.go("read");
  await app.page.getByRole("searchbox").fill("failed bid");
  await expect(app.page.locator(".book")).toContainText("Bidders who fail lose");
  await app.screenshots("search-stems", { languages: ["en"] });
});
