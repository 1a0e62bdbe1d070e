// Keep score: a club evening, every shipped game, files, and what is stored.

import { readFileSync } from "node:fs";
import type { Page } from "@playwright/test";
import { type App, expect, test } from "./fixtures";
import { GAMES } from "./games";

const NAMES = ["Rana", "Samir", "Huda", "Karim"];
const ALL_LANGUAGES = { languages: ["en", "ar", "fa"] as ("en" | "ar" | "fa")[] };

const settled = (page: Page) => page.locator('.score-sheet[aria-busy="false"] .score-totals');
const totals = (page: Page) => page.locator(".score-totals dd");
const question = (page: Page) => page.locator(".score-question h2");

async function press(page: Page, name: string | RegExp) {
  await page.locator("[aria-busy=true]").waitFor({ state: "detached" });
  await page.getByRole("button", { name, exact: true }).click();
}

/** Starts a sheet by the current rules. The last of the players deals first. */
async function newSheet(app: App, names = NAMES, label = "") {
  const { page } = app;
  await app.go("score");
  for (const [seat, name] of names.entries()) {
    await page.locator(".score-name input").nth(seat).fill(name);
  }
  await page.locator("form select").selectOption({ index: Math.max(names.length - 1, 0) });
  await page.locator(".score-two-fields .field input").first().fill(label);
  await page.locator("form [type=submit]").click();
  await settled(page).waitFor();
}

async function answer(page: Page, ...answers: (string | number)[]) {
  for (const words of answers) {
    await settled(page).waitFor();
    const panel = page.locator(".score-question");
    if (await panel.locator(".score-number").isVisible()) {
      await panel.getByRole("textbox").fill(String(words));
      await page.keyboard.press("Enter");
    } else {
      await panel.getByRole("button", { name: String(words), exact: true }).click();
    }
  }
  await settled(page).waitFor();
}

/** Takes an action from the list. `choice` is picked, and `texts` fill its other fields. */
async function act(page: Page, label: string, choice = "", ...texts: string[]) {
  await press(page, "Penalty, misdeal, time…");
  const dialog = page.getByRole("dialog");
  await dialog.getByText(label, { exact: true }).click();
  if (choice) await dialog.getByLabel(choice).check();
  for (const [at, text] of texts.entries()) await dialog.getByRole("textbox").nth(at).fill(text);
  await press(page, "Write it down");
  await dialog.waitFor({ state: "detached" });
}

async function download(page: Page, name: string | RegExp): Promise<string> {
  const downloading = page.waitForEvent("download");
  await press(page, name);
  return readFileSync(await (await downloading).path(), "utf8");
}

async function upload(app: App, name: string, text: string) {
  await app.go("score");
  const file = { name, mimeType: "text/plain", buffer: Buffer.from(text) };
  await app.page.locator("input[type=file]").setInputFiles(file);
}

test("an evening has a revoke, a misdeal, a late correction and standings", async ({ app }) => {
  const { page } = app;
  await app.setRules(["tarneeb"]);
  await newSheet(app, NAMES, "Table 1");
  await answer(page, "Rana", 8, 9, "Samir", 9);
  await act(page, "Revoke", "Samir and Karim");
  await expect(totals(page)).toHaveText(["18", "-9"]);
  await act(page, "Misdeal", "", "a card was exposed");
  await act(page, "Penalty", "Rana and Huda", "2", "<b>talking</b>");
  await act(page, "Dealer", "Karim");
  await expect(page.locator(".score-question")).toContainText("Deal 3 · Dealer: Karim");
  await answer(page, "Karim", 7, 10);
  await app.screenshots("score-sheet", { ...ALL_LANGUAGES, fullPage: true });

  await press(page, /^Bidder: Rana/);
  await expect(page.getByRole("dialog")).toContainText("Bidders who make their bid score");
  await app.screenshots("score-line", ALL_LANGUAGES);
  await press(page, "Correct this deal");
  await answer(page, "Rana", 8);
  await expect(page.locator(".score-answers .primary")).toHaveText("9");
  await app.screenshots("score-correcting", ALL_LANGUAGES);
  await answer(page, 11);
  await expect(totals(page)).toHaveText(["18", "1"]);
  await act(page, "Time");
  await expect(page.locator(".score-result")).toContainText("Rana and Huda won on time");
  await app.screenshots("score-over", ALL_LANGUAGES);

  await page.emulateMedia({ media: "print" });
  await expect(page.locator(".score-lines")).toContainText("<b>talking</b>");
  await expect(page.locator(".score-tools")).toBeHidden();
  await app.screenshots("score-print", { fullPage: true });
  await page.emulateMedia({ media: null });

  await newSheet(app, ["Huda", "Ali", "Rana", "Mona"], "Table 2");
  await answer(page, "Ali", 7, 7);
  await act(page, "Time");
  await newSheet(app, [], "Table 3");
  await app.go("score");
  await app.screenshots("score-list", { ...ALL_LANGUAGES, fullPage: true });
  await page.getByRole("link", { name: "Standings" }).click();
  await expect(page.locator(".score-ranks tbody tr")).toHaveText([
    "1Ali and Mona1100+7",
    /^2(Rana and Huda|Huda and Rana)2101\+10$/,
    "3Samir and Karim1001-17",
  ]);
  await expect(page.getByText("not counted: 1")).toBeVisible();
  expect(await download(page, "Download as a spreadsheet")).toContain("1,Ali and Mona,1,1,0,0,7");
  await app.screenshots("score-standings", ALL_LANGUAGES);
});

for (const language of ["en", "ar"] as const) {
  test(`every score screen is accessible in ${language}`, async ({ app }) => {
    const { page } = app;
    const names = language === "en" ? NAMES : ["رنا", "سمير", "هدى", "كريم"];
    await app.setLanguage(language);
    await app.setRules(["tarneeb"]);
    await newSheet(app, names);
    await answer(page, names[0] ?? "", 13, 13, names[2] ?? "", 7);
    await expect(question(page)).toBeFocused();
    await app.expectAccessible();
    await page.locator(".score-tools button").last().click();
    await app.screenshots(`score-actions-${language}`, { languages: [language] });
    await page.getByRole("dialog").locator(".list-row").first().click();
    await app.expectAccessible();
    await app.screenshots(`score-action-${language}`, { languages: [language] });
    await page.keyboard.press("Escape");
    await answer(page, 8);
    await expect(totals(page)).toHaveText(["34", "0"]);
    await page.locator(".score-result a").last().click();
    await expect(page.locator(".score-ranks tbody tr")).toHaveCount(2);
    await app.expectAccessible();
    await app.go("score");
    await expect(page.locator(".score-name input").first()).toHaveValue(names[0] ?? "");
    await app.expectAccessible();
  });
}

for (const game of GAMES) {
  test(`a deal of ${game} is scored by tapping`, async ({ app }) => {
    const { page } = app;
    await app.setRules([game]);
    await newSheet(app, []);
    const panel = page.locator(".score-question");
    while ((await page.locator(".score-deal").count()) === 0) {
      if (await panel.locator(".score-number").isVisible()) await answer(page, 100);
      else await panel.getByRole("button").first().click();
      await settled(page).waitFor();
      expect(await page.locator("main").innerText()).not.toMatch(/\bseats? \d|\w_\w|[{}`]/i);
    }
    await app.screenshots(`score-game-${game}`, { languages: ["en"], fullPage: true });
    await expect(page.locator(".score-lines td strong")).toHaveText(
      await totals(page).allInnerTexts(),
    );
  });
}

test("Qaid is offered when wanted, and asks only what it needs", async ({ app }) => {
  const { page } = app;
  await app.setRules(["baloot", "saudi_baloot"]);
  await newSheet(app);
  await answer(page, "Rana", "Sun");
  await app.screenshots("score-number", ALL_LANGUAGES);
  await act(page, "Qaid", "Samir and Karim");
  await answer(page, "Rana and Huda", 10);
  await expect(totals(page)).toHaveText(["36", "0"]);
});

test("an impossible answer gets its rule, and can be kept and taken back", async ({ app }) => {
  const { page } = app;
  await app.setRules(["tarneeb", "dealer_forced_bid"]);
  await newSheet(app);
  await answer(page, "An answer that the rules do not allow", "Nobody");
  await expect(page.getByRole("alert")).toContainText("the dealer may not pass");
  await app.screenshots("score-refused", { languages: ["en"] });
  await press(page, /as it was written, marked/);
  await expect(page.locator(".score-lines .marked")).toContainText("Impossible");
  await press(page, "Undo");
  await expect(page.locator(".score-deal")).toHaveCount(0);
  await press(page, "Put it back");
  await expect(page.locator(".score-lines .marked")).toHaveCount(1);
});

test("a sheet is renamed, downloaded, deleted and opened from its files", async ({ app }) => {
  const { page } = app;
  await app.setRules(["tarneeb"], { target: 41 });
  await newSheet(app);
  await answer(page, "Rana", 8, 9);
  await press(page, "This sheet");
  await app.screenshots("score-menu", ALL_LANGUAGES);
  await press(page, "Names, label and date");
  await page.getByLabel("Player 2").fill("rana");
  await press(page, "Save");
  await expect(page.getByRole("alert")).toContainText("a different name");
  await page.getByLabel("Player 2").fill("=Sami");
  await press(page, "Save");
  await press(page, "This sheet");
  const json = await download(page, /^Download the sheet/);
  expect(JSON.parse(json)).toMatchObject({ score_sheet: 1, rules: { options: { target: 41 } } });
  await press(page, "This sheet");
  const csv = await download(page, "Download as a spreadsheet");
  expect(csv).toContain("players,Rana,'=Sami,Huda,Karim");

  for (const [name, text] of Object.entries({ "a.json": json, "a.csv": csv })) {
    await press(page, "This sheet");
    await press(page, "Delete");
    await upload(app, name, text);
    await expect(page.locator(".score-totals > div")).toHaveText([
      "Rana and Huda9",
      "=Sami and Karim0",
    ]);
  }
  await upload(app, "cut.json", json.slice(0, 80));
  await expect(page.getByRole("alert")).toContainText("not a score sheet");
  await upload(app, "b.csv", "dealer,who_bid,bid_made,tricks_taken\n3,0,6,9\n");
  await expect(page.getByRole("alert")).toContainText("b.csv:2");
  await press(page, "Keep and mark impossible rows");
  await expect(page.locator(".score-lines .marked")).toContainText("Bidder: Player 1");
});

test("a sheet by the table's own rules outlives a change of the current rules", async ({ app }) => {
  const { page } = app;
  const text = "ruleset club extends tarneeb\nreplace option lowest_bid = 5\n";
  await app.setRules(["club.rules"], {}, { "club.rules": text });
  await newSheet(app);
  await answer(page, "Rana", 5, 6);
  await app.setRules(["hearts"]);
  await app.go("score");
  await page.locator(".kept-sheet a").click();
  await act(page, "Time");
  await page.getByRole("link", { name: "Standings" }).click();
  await expect(page.locator(".score-ranks tbody tr").first()).toHaveText("1Rana and Huda1100+6");
});

test("half a deal survives another tab, a dead worker and a reload", async ({ app }) => {
  const { page } = app;
  await app.setRules(["tarneeb"]);
  await newSheet(app);
  await answer(page, "Rana", 8, 9, "Huda");
  const id = page.url().split("/").at(-1) ?? "";
  const earlier = await page.evaluate(
    (id) => JSON.parse(localStorage.getItem(`tarneeb-dsl:sheets:${id}`) ?? "").value,
    id,
  );
  await answer(page, 7, 7);
  await app.store("sheets", id, earlier);
  await expect(question(page)).toHaveText("What was the bid?");
  await expect(totals(page)).toHaveText(["9", "0"]);

  await settled(page).waitFor();
  await page.workers()[0]?.evaluate(() => {
    const send = self.postMessage.bind(self);
    self.postMessage = () => send({ type: "crashed", detail: "on purpose" });
  });
  await answer(page, 10);
  await expect(page.getByRole("alert")).toContainText("Nothing that you saved is lost");
  await answer(page, 10);
  await act(page, "Adjust", "Samir and Karim", "-3", "agreed");

  await page.reload();
  await expect(page.locator(".score-said")).toHaveText("Bidder: Huda, bid: 10");
  await answer(page, 11);
  await expect(totals(page)).toHaveText(["20", "-3"]);
});

test("the newest deal is first, and a correction is cancelled or shown", async ({ app }) => {
  const { page } = app;
  const deals = page.locator(".score-deal");
  await app.setRules(["tarneeb", "dealer_forced_bid"]);
  await newSheet(app);
  await answer(page, "Rana", 8, 9, "Huda", 7, 8);
  await expect(deals).toHaveText(["2", "1"]);
  await expect(deals.first()).toBeInViewport();
  await expect(page.locator(".score-lines tbody td").nth(1)).toHaveText("+8Total 17");
  await app.screenshots("score-newest", ALL_LANGUAGES);

  await press(page, /^Bidder: Rana/);
  await press(page, "Correct this deal");
  await answer(page, "Samir", 7);
  await app.screenshots("score-cancel", { languages: ["en"] });
  await press(page, "Cancel");
  await expect(page.locator(".score-question")).toContainText("Deal 3");
  await expect(totals(page)).toHaveText(["17", "0"]);

  await press(page, /^Bidder: Rana/);
  await press(page, "Correct this deal");
  await answer(page, "Rana", 8, 10);
  await expect(page.locator(".score-lines tbody").last()).toContainText("Before correction");
  await page.evaluate(() => dispatchEvent(new Event("beforeprint")));
  await expect(deals).toHaveText(["1", "2"]);
  await page.evaluate(() => dispatchEvent(new Event("afterprint")));

  await press(page, "Penalty, misdeal, time…");
  await expect(page.getByRole("dialog")).toContainText("A player revokes by not following suit");
  await app.screenshots("score-revoke", { languages: ["en"] });
});
