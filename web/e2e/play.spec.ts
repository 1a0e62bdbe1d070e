// Play against bots: every shipped game, and all that the screen offers.

import type { Page } from "@playwright/test";
import { type App, expect, test } from "./fixtures";
import { GAMES } from "./games";
import { clickAMove, nextTurn, openMatch, playADeal } from "./table";

const suit = (letter: string, ranks = "23456789TJQKA") => [...ranks].map((rank) => rank + letter);
const ONE_SUIT_EACH = ["S", "H", "D", "C"].map((letter) => suit(letter));
const AUCTION = ["bid 7", "pass", "pass", "pass", "trump S"];

/** The player holds every trump, has bid 7 and is to lead. All 13 tricks score 16. */
function openSlam(app: App) {
  return openMatch(app, "tarneeb", {
    dealer: 3,
    deals: [{ hands: ONE_SUIT_EACH, moves: AUCTION }],
  });
}

/** A heart is led to the player, who holds one heart and twelve spades. */
function openHeartLed(app: App) {
  const hands = [
    [...suit("S", "23456789TJQK"), "2H"],
    suit("D"),
    suit("C"),
    [...suit("H", "3456789TJQKA"), "AS"],
  ];
  const moves = ["bid 7", "pass", "pass", "pass", "trump H", "play AH"];
  return openMatch(app, "tarneeb", { dealer: 2, deals: [{ hands, moves }] });
}

const card = (page: Page, name: string) => page.locator(`.hand-card[data-card="${name}"]`);
const tool = (page: Page, name: string) => page.getByRole("button", { name, exact: true });

for (const game of GAMES) {
  test(`a deal of ${game} is played by clicking`, async ({ app }) => {
    await openMatch(app, game);
    const expectPlainWords = async () =>
      expect(await app.page.locator("main").innerText()).not.toMatch(/\bseats? \d|\w_\w|[{}`]/i);
    await playADeal(app.page, expectPlainWords);
    while (await app.page.getByText("The deal is void").first().isVisible()) {
      await tool(app.page, "Next deal").click();
      await playADeal(app.page);
    }
    await expectPlainWords();
    await expect(app.page.locator(".deal-over .deal-entries")).not.toBeEmpty();
  });
}

for (const language of ["en", "ar"] as const) {
  test(`the lobby, the bids, the play and the score are accessible in ${language}`, async ({
    app,
  }) => {
    const { page } = app;
    await app.setLanguage(language);
    await app.setRules(["egyptian"]);
    await openMatch(app, "egyptian", { dealer: 3 });
    await nextTurn(page);
    await app.expectAccessible();
    await page.locator(".move-row.heads button").nth(2).click();
    await page.locator('[data-move="bid 9 H"]').click();
    await expect(page.locator('[data-seat="0"] .seat-call')).toContainText("9");

    await openSlam(app);
    await card(page, "2S").click();
    await nextTurn(page, AUCTION.length);
    await app.expectAccessible();
    // Play goes to the right in every language.
    const [next, previous] = await Promise.all(
      [1, 3].map((seat) => page.locator(`[data-seat="${seat}"]`).boundingBox()),
    );
    expect(next?.x).toBeGreaterThan(previous?.x ?? Number.NaN);
    await playADeal(page);
    await expect(page.locator(".entry-points")).toHaveText("+16");
    await app.expectAccessible();

    await app.go("play");
    await expect(page.locator(".kept-match")).toHaveCount(2);
    await app.expectAccessible();
  });
}

test("a refused card gets its rule, a hint names a legal one, and undo takes it back", async ({
  app,
}) => {
  const { page } = app;
  await openHeartLed(app);
  await expect(page.locator(".hand-card.legal")).toHaveAttribute("data-card", "2H");
  await page.getByRole("button", { name: "king of spades, not allowed" }).click();
  await expect(page.locator(".refusal")).toContainText("suit led must play one");
  await tool(page, "Hint").click();
  await page.locator(".hand-card.hinted[data-card='2H']").click();
  await nextTurn(page, 6);
  await tool(page, "Last trick").click();
  await expect(page.getByRole("dialog").locator(".taker").getByRole("img")).toHaveAccessibleName(
    "ace of hearts",
  );
  await page.keyboard.press("Escape");
  await tool(page, "Undo").click();
  await expect(page.locator(".hand-card")).toHaveCount(13);
});

test("a finished trick stays on the table before it is gathered", async ({ app }) => {
  await openSlam(app);
  await app.store("pace", "value", "fast");
  await nextTurn(app.page);
  const held = app.page.waitForFunction(
    () => document.querySelectorAll('[data-stage="held"] .trick-card').length === 4,
  );
  await card(app.page, "2S").click();
  await held;
  await expect(app.page.locator(".trick-card")).toHaveCount(0);
});

test("a deal is played and replayed with the keyboard, and told to a screen reader", async ({
  app,
}) => {
  const { page } = app;
  await openSlam(app);
  let position = await nextTurn(page);
  await card(page, "AS").focus();
  await page.keyboard.press("ArrowRight");
  await expect(card(page, "KS")).toBeFocused();
  while (position !== null) {
    await expect(page.locator(".hand-card.legal:focus")).toBeVisible();
    await page.keyboard.press("Enter");
    position = await nextTurn(page, position);
    if (position === AUCTION.length + 4) {
      await expect(page.getByRole("log")).toContainText("Guest: king of spades");
      await expect(page.getByRole("log")).toContainText("Trick 1 goes to Guest.");
    }
  }
  await expect(page.locator(".deal-over")).toContainText("Bidders who take every trick");
  for (const key of ["Tab", "Tab", "Tab", "Enter"]) await page.keyboard.press(key);
  await expect(page.getByRole("slider")).toBeFocused();
  await expect(page.locator('[data-seat="1"] .open-hand')).toContainText(
    "A K Q J 10 9 8 7 6 5 4 3 2",
  );
  await page.keyboard.press("ArrowRight");
  await expect(page.locator(".table-prompt")).toHaveText("Guest: bid 7");
  await app.expectAccessible();
  await page.keyboard.press("End");
  await expect(page.locator(".entry-points")).toHaveText("+16");
});

test("Trix's layout is four rows, with equal ranks one above another", async ({ app }) => {
  const { page } = app;
  const moves = ["choose trix", "lay JH", "lay JD", "lay JC"];
  await openMatch(app, "trix", { dealer: 3, deals: [{ hands: ONE_SUIT_EACH, moves }] });
  await card(page, "JS").click();
  await expect(page.locator(".card-row")).toHaveCount(4);
  const jacks = page.locator(".card-rows").getByRole("img", { name: "jack" });
  await expect(jacks).toHaveCount(4);
  const lefts = await jacks.evaluateAll((all) => all.map((it) => it.getBoundingClientRect().x));
  expect(new Set(lefts).size).toBe(1);
});

test("the last card of a match names the winners, and another match can begin", async ({ app }) => {
  const { page } = app;
  // Twelve tricks have been played. The 16 points of all 13 bring 20 past the target of 31.
  const tricks = [..."23456789TJQK"].flatMap((rank) =>
    [..."SHDC"].map((it) => `play ${rank}${it}`),
  );
  await openMatch(app, "tarneeb", {
    dealer: 3,
    scores: [20, 0, 20, 0],
    deals: [{ hands: ONE_SUIT_EACH, moves: [...AUCTION, ...tricks] }],
  });
  await card(page, "AS").click();
  await expect(page.locator(".deal-over h2")).toContainText("Guest and Sami");
  await expect(page.locator(".table-totals .ours > b")).toHaveText("36");
  await app.screenshots("play-match-over");
  await tool(page, "Play again").click();
  await expect(page.locator(".table-totals .ours > b")).toHaveText("0");
});

test("jokers have the names that the rules give them", async ({ app }) => {
  const own = `ruleset top_joker extends kout_4p\n\nwords for joker red_joker\n  en term "Maker"\n`;
  const high = (letter: string) => suit(letter, "789TJQKA");
  const hands = [
    ["XH", ...high("H")],
    ["XS", ...high("D")],
    ["6C", ...high("C")],
    ["6S", ...high("S")],
  ];
  await openMatch(app, "top_joker", { deals: [{ hands }] }, { "top_joker.rules": own });
  await expect(card(app.page, "XH")).toHaveAccessibleName("Maker");
  await expect(card(app.page, "XH")).toHaveText("Maker");
});

test("the strong bots play, and the rules can be read at the table", async ({ app }) => {
  const { page } = app;
  await openMatch(app, "tarneeb", { dealer: 3 });
  await app.store("bot-strength", "value", "strong");
  await tool(page, "Menu").click();
  await tool(page, "Read the rules").click();
  await expect(page.getByRole("dialog")).toContainText("31 points");
  await page.keyboard.press("Escape");
  await page.locator('[data-move="bid 13"]').click();
  await page.locator('[data-move="trump S"]').click();
  await page.locator(".hand-card.legal").first().waitFor();
  await tool(page, "Hint").click();
  await expect(page.locator(".advice b")).toContainText("Suggested: play");
  await expect(page.locator(".advice p").first()).toContainText(
    /about (as good|\d+ points? worse)/,
  );
  await expect(page.locator(".advice small")).toContainText(/this deal/i);
  await app.screenshots("play-hint", { languages: ["en"] });
  await page.locator(".hand-card.legal").first().click();
  await expect(page.locator(".hand-card")).toHaveCount(12);
  await expect(page.getByRole("log")).toContainText("Trick 1 goes to");
});

test("a fault in the user's rules is told, and shown face up", async ({ app }) => {
  const { page } = app;
  const own = "ruleset stuck extends tarneeb\n\nrule never on trump\n  must contract == 7\n";
  await openMatch(app, "stuck", { dealer: 3 }, { "stuck.rules": own });
  await page.locator('[data-move="bid 13"]').click();
  await tool(page, "See how it happened").click();
  await expect(page.locator(".replay .refusal")).toContainText("has no legal move");
});

test("a match is started, downloaded, deleted and opened from its file", async ({ app }) => {
  const { page } = app;
  await app.setRules(["hokm_2p"]);
  await app.go("play");
  await page.getByLabel("Your name").fill("<b>Rima");
  await page.getByLabel("Instant").check({ force: true });
  await tool(page, "Deal the cards").click();
  const first = await nextTurn(page);
  await expect(page.locator('[data-seat="0"] .seat-name bdi')).toHaveText("<b>Rima");
  const position = await nextTurn(page, (first ?? 0) + (await clickAMove(page)) - 1);
  const hand = await page.locator(".hand").ariaSnapshot();

  await app.go("play");
  const downloading = page.waitForEvent("download");
  await tool(page, "Download the match").click();
  const file = await (await downloading).path();
  await page.getByRole("button", { name: "Delete" }).click();
  const input = page.locator("input[type=file]");
  await input.setInputFiles({ name: "x.json", mimeType: "text/plain", buffer: Buffer.from("{") });
  await expect(page.getByText("This file is not a match")).toBeVisible();
  await input.setInputFiles(file);
  await page.locator(".card-table").waitFor();
  expect(await nextTurn(page)).toBe(position);
  expect(await page.locator(".hand").ariaSnapshot()).toBe(hand);
});

test("a match survives another tab's move, a dead worker and a reload", async ({ app }) => {
  const { page } = app;
  await openSlam(app);
  await card(page, "2S").click();
  await nextTurn(page, AUCTION.length);
  const afterOneTrick = await page.evaluate(
    () => JSON.parse(localStorage.getItem("tarneeb-dsl:matches:tarneeb") ?? "").value,
  );
  await card(page, "3S").click();
  await nextTurn(page, AUCTION.length + 4);
  await app.store("matches", "tarneeb", afterOneTrick);
  await tool(page, "Continue here").click();
  await expect(page.locator(".hand-card")).toHaveCount(12);

  await page.workers()[0]?.evaluate(() => {
    const post = self.postMessage.bind(self);
    self.postMessage = () => post({ type: "crashed", detail: "on purpose" });
  });
  await tool(page, "Hint").click();
  await expect(page.locator(".refusal")).toContainText("Nothing that you saved is lost");
  await card(page, "3S").click();
  await nextTurn(page, AUCTION.length + 4);

  await page.reload();
  await expect(page.locator(".hand-card")).toHaveCount(11);
});
