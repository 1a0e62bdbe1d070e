// Plays at the card table as a person would, for the tests of any screen that has one.

import { expect, type Page } from "@playwright/test";
import type { App } from "./fixtures";

/** Opens a match against the steady bots, with no pauses. `record` fixes the cards. */
export async function openMatch(app: App, game: string, record = {}, texts = {}): Promise<void> {
  const choice = { names: [game], options: {}, texts };
  const whole = { format: 1, rules: { names: [game] }, dealer: 1, seed: 1, deals: [], ...record };
  await app.store("pace", "value", "instant");
  await app.store("bot-strength", "value", "steady");
  await app.store("matches", game, {
    rules: { title: "", choice },
    seat: 0,
    record: JSON.stringify(whole),
    deal: 1,
    isOver: false,
  });
  await app.go(`play/${game}`);
}

/** Waits for the player's turn and gives its position, or null at the end of a deal. */
export async function nextTurn(page: Page, after = -1): Promise<number | null> {
  const found = await page.waitForFunction((after) => {
    const error = document.querySelector(".callout.danger");
    if (error) throw new Error(error.textContent ?? "");
    if (document.querySelector(".deal-over")) return { position: null };
    const table = document.querySelector<HTMLElement>(".card-table:has(.own-turn)");
    const position = Number(table?.dataset.position);
    return position > after && { position };
  }, after);
  const turn = await found.jsonValue();
  return turn ? turn.position : null;
}

/** Clicks the first legal card or cards, or else the first button. Gives the moves made. */
export async function clickAMove(page: Page): Promise<number> {
  const confirm = page.locator(".confirm-picks");
  if ((await confirm.count()) === 0) {
    const hasCard = (await page.locator(".hand-card.legal").count()) > 0;
    await page
      .locator(hasCard ? ".hand-card.legal" : ".move-button")
      .first()
      .click();
    return 1;
  }
  let picks = 0;
  for (; await confirm.isDisabled(); picks++) {
    await page.locator('.hand-card.legal[aria-pressed="false"]').first().click();
  }
  await confirm.click();
  return picks;
}

/** Plays until the score of the deal is shown. `atTurn` is called before each move. */
export async function playADeal(page: Page, atTurn?: () => Promise<unknown>): Promise<void> {
  let position = await nextTurn(page);
  while (position !== null) {
    await atTurn?.();
    const moves = await clickAMove(page);
    position = await nextTurn(page, position + moves - 1);
  }
  await expect(page.locator(".deal-over")).toBeVisible();
}
