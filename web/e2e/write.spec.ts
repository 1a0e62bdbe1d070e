// Write: the editor, the tools beside it, and what becomes of a draft.

import { readFileSync } from "node:fs";
import type { Page } from "@playwright/test";
import { DESKTOP } from "./browser";
import { type App, expect, test } from "./fixtures";
import { nextTurn, playADeal } from "./table";

function example(name: string): string {
  return readFileSync(new URL(`../src/write/examples/${name}.rules`, import.meta.url), "utf8");
}

const SEAT_NUMBER = /seats? \d|المقعد\S* \d/i;
const TO_41 = "ruleset to_41 extends tarneeb\n\nreplace option target = 41\n";

const editor = (page: Page) => page.locator(".cm-content");
const button = (page: Page, name: string) => page.getByRole("button", { name, exact: true });
const tool = (page: Page) => page.locator(".draft-tool:visible");
const runButton = (page: Page) => tool(page).locator(".job-controls button");
const showTab = (page: Page, at: number) => page.locator(".draft-tabs input").nth(at).check();
const [TEXT, HANDBOOK, CHANGES, FIGURES, VERIFY] = [0, 1, 2, 3, 4];

/** Waits until the checker's messages are those of the present text, and gives their count. */
async function problemCount(page: Page): Promise<string> {
  return page.locator('.problem-list[aria-busy="false"] .problem-count').innerText();
}

async function openDraft(app: App, text: string, id = "draft"): Promise<void> {
  await app.store("drafts", id, { text, others: {} });
  await app.go(`write/${id}`);
  await problemCount(app.page);
}

function storedText(page: Page): Promise<string> {
  return page.evaluate(
    () => JSON.parse(localStorage.getItem("tarneeb-dsl:drafts:draft") ?? "").value.text,
  );
}

async function openFile(page: Page, buffer: Buffer): Promise<void> {
  const file = { name: "file.rules", mimeType: "text/plain", buffer };
  await page.locator("input[type=file]").setInputFiles(file);
}

for (const language of ["en", "ar"] as const) {
  test(`an example is read, compared and simulated in ${language}`, async ({ app }) => {
    const { page } = app;
    const rule = { en: "A bid may be at most 2 tricks", ar: "أكبر زيادة على الطلب السابق" }[
      language
    ];
    await app.setLanguage(language);
    await app.setRules(["hokm"]);
    await app.go("write");
    const noJumps = page.getByRole("button", { name: /No jump bids|لا قفز/ });
    await noJumps.waitFor();
    await app.expectAccessible();
    await app.screenshots("write-list");
    await noJumps.click();
    expect(await problemCount(page)).toMatch(/^(No mistakes|لا أخطاء)$/);
    await app.expectAccessible();
    await app.screenshots("write-text");

    await showTab(page, HANDBOOK);
    await expect(tool(page)).toContainText(rule);
    await app.screenshots("write-handbook");

    await showTab(page, CHANGES);
    await runButton(page).click();
    await expect(page.locator(".difference")).toContainText(rule);
    await expect(page.locator(".difference")).not.toContainText(SEAT_NUMBER);
    await app.expectAccessible();
    await app.screenshots("write-changes", { languages: [language] });

    await showTab(page, FIGURES);
    await tool(page).getByLabel("200", { exact: true }).check();
    await runButton(page).click();
    // Points decide both games, so every match is played to its end.
    await expect(page.locator(".bars").first().locator("bdi")).toHaveText([/100\.0/, /100\.0/]);
    await expect(page.locator(".column-chart")).toBeVisible();
    expect(await tool(page).textContent()).not.toMatch(SEAT_NUMBER);
    await app.expectAccessible();
    await app.screenshots("write-figures", { languages: [language] });
  });

  test(`a counterexample is stepped through on the table in ${language}`, async ({ app }) => {
    const { page } = app;
    await app.setLanguage(language);
    await openDraft(app, example("5_trump_first"));
    await showTab(page, VERIFY);
    await runButton(page).click();
    const fault = page.locator(".fault").first();
    const rule = { en: "The first lead must be a trump", ar: "يجب أن تبدأ الأكلة الأولى" }[
      language
    ];
    await expect(fault.locator("blockquote")).toContainText(rule);
    expect(await fault.innerText()).not.toMatch(SEAT_NUMBER);
    await expect(page.locator(".claim.fails small").first()).toHaveText(/fault above$|أعلاه$/);
    const claims = await page.locator(".claim").allInnerTexts();
    expect(claims.join()).not.toMatch(/\w_\w|invariant|states|run time/);
    await app.expectAccessible();
    await app.screenshots("write-verify", { languages: [language] });

    await fault.locator(".button.primary").click();
    await expect(page.locator(".replay .refusal")).toBeVisible();
    await app.screenshots("write-counterexample", { languages: [language] });
    // The player who cannot lead sits at the bottom, with no card of some suit.
    const hand = page.locator(".hand-card");
    await expect(hand).toHaveCount(13);
    const suits = await hand.evaluateAll((all) => all.map((it) => it.dataset.card?.[1]));
    expect(new Set(suits).size).toBeLessThan(4);
    await page.getByRole("slider").press("Home");
    await expect(page.locator(".replay .refusal")).toBeHidden();
    await page.goBack();

    await fault.getByRole("button", { name: /Line 9|السطر 9/ }).click();
    await expect(editor(page)).toBeFocused();
    await expect(page.locator(".cm-activeLine")).toHaveText("rule lead_a_trump on play");
  });
}

test("the editor checks, completes, explains and formats, and keeps every key", async ({ app }) => {
  const { page } = app;
  await page.setViewportSize(DESKTOP.viewport);
  await openDraft(app, "ruleset ours extends tarneeb\n\n");
  const colourOf = (text: string) =>
    editor(page)
      .getByText(text)
      .evaluate((it) => getComputedStyle(it).color);
  expect(await colourOf("ruleset")).not.toBe(await colourOf("ours"));

  await editor(page).press("ControlOrMeta+End");
  await page.keyboard.insertText("replace   option targte = 41");
  expect(await storedText(page)).toContain("targte = 41");
  await expect(page.locator(".cm-lintRange-error")).toHaveText("targte");
  await expect(page.locator(".problem-list li")).toContainText(["Line 3"]);
  await app.screenshots("write-mistake");
  await page.setViewportSize(DESKTOP.viewport);
  await button(page, "Play").click();
  await expect(page.locator(".notice")).toContainText("Mend the mistakes");

  await page.locator(".problem-list li button").click();
  await page.keyboard.press("Shift+End");
  await page.keyboard.press("Backspace");
  await page.keyboard.type("tar");
  await page.getByRole("option", { name: "target" }).click();
  await button(page, "Explain").click();
  await expect(page.getByRole("dialog")).toContainText("option target = 31");
  await page.keyboard.press("Escape");
  await editor(page).press("ControlOrMeta+End");
  await page.keyboard.insertText("=43");
  await button(page, "Format").click();
  await expect(editor(page)).toContainText("replace option target = 43");
  await expect(tool(page)).toContainText("43 points");
  expect(await problemCount(page)).toBe("No mistakes");
  await editor(page).getByText("43").click();
  await button(page, "Line off/on").click();
  await expect(page.getByText("the rules ignore it")).toBeVisible();
  expect(await storedText(page)).toContain("# replace option target = 43");
  await button(page, "Undo").click();
  expect(await storedText(page)).not.toContain("#");
});

test("the ticked rules become a draft, which is shared, downloaded and played", async ({ app }) => {
  const { page } = app;
  await app.setRules(["tarneeb", "bids_from_six"], { target: 41 });
  await app.go("write");
  await page.getByRole("link", { name: "Start from Tarneeb" }).click();
  await expect(editor(page)).toContainText("extends tarneeb, bids_from_six");
  expect(await problemCount(page)).toBe("No mistakes");
  await app.screenshots("write-ticked");
  const downloading = page.waitForEvent("download");
  await button(page, "Download").click();
  const download = await downloading;
  expect(download.suggestedFilename()).toBe("our_table.rules");
  expect(readFileSync(await download.path(), "utf8")).toContain("\nreplace option target = 41");
  await button(page, "Share").click();
  const link = await page.getByLabel("Link", { exact: true }).inputValue();

  // As on a friend's phone, which has nothing stored.
  await app.reset();
  await app.go(link.split("#/")[1] ?? "");
  await page.locator('main a[href="#/write/current"]').click();
  await expect(editor(page)).toContainText("replace option target = 41");
  await button(page, "Play").click();
  await expect(page.getByRole("region", { name: "Our Tarneeb" })).toBeVisible();
});

test("a game of the user's own, with no displays, gets a table", async ({ app }) => {
  const { page } = app;
  await app.store("pace", "value", "instant");
  await app.store("bot-strength", "value", "random");
  await openDraft(app, readFileSync(new URL("high_card.rules", import.meta.url), "utf8"));
  await showTab(page, CHANGES);
  await expect(tool(page)).toContainText("a game of its own");
  await button(page, "Play").click();
  await nextTurn(page);
  await expect(page.locator(".hand-card")).toHaveCount(3);
  await app.screenshots("write-own-game");
  await playADeal(page);
  await expect(page.locator(".deal-entries li").first()).toContainText("A point for each round");
});

test("long jobs can be stopped, and their results say when the text has changed", async ({
  app,
}) => {
  const { page } = app;
  await openDraft(app, TO_41.replace("41\n", "4000\n"));
  await showTab(page, FIGURES);
  await tool(page).getByLabel("20,000").check();
  await runButton(page).click();
  await expect(tool(page).getByRole("progressbar")).toBeVisible();
  await button(page, "Stop").click();
  await expect(tool(page)).toContainText("Stopped early");

  await showTab(page, VERIFY);
  await runButton(page).click();
  await button(page, "Stop").click();
  await expect(tool(page)).toContainText("Stopped early");
  // As another tab would.
  await app.store("drafts", "draft", { text: TO_41, others: {} });
  await expect(tool(page)).toContainText("The text has changed");
  await showTab(page, TEXT);
  await expect(editor(page)).toContainText("target = 41");
});

test("files are opened, extend each other, and stay text whatever they hold", async ({ app }) => {
  const { page } = app;
  await app.go("write");
  await openFile(page, Buffer.from([0xff, 0xfe, 0x00]));
  await expect(page.locator(".notice")).toContainText("could not be read as text");
  await openFile(page, Buffer.from(TO_41.replaceAll("\n", "\r\n")));
  expect(await problemCount(page)).toBe("No mistakes");

  await app.go("write");
  await openFile(page, Buffer.from('ruleset club extends to_41\n  en title "<img src=x>"\n'));
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("<img src=x>");
  expect(await problemCount(page)).toBe("No mistakes");

  await app.go("write");
  await button(page, "Delete to_41").click();
  await expect(page.locator(".kept-draft")).toHaveCount(1);
  await page.locator(".kept-draft a").click();
  expect(await problemCount(page)).toBe("1 mistake");

  const deep = `${TO_41}define deep: int = ${"(".repeat(3000)}1${")".repeat(3000)}\n`;
  for (const text of ["", deep]) {
    await app.go("write");
    await openFile(page, Buffer.from(text));
    expect(await problemCount(page)).toMatch(/\d mistake/);
  }
});

test("an example that fails is a mistake", async ({ app }) => {
  const { page } = app;
  await openDraft(app, example("2_near_miss").replace("13: -3", "13: -2"));
  expect(await problemCount(page)).toBe("1 mistake");
  await expect(page.locator(".problem-list li")).toContainText("the rules give points -2, 5");
  await app.screenshots("write-failed-example", { languages: ["en", "ar", "fa"] });
});
