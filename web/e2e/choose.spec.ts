import { readFileSync } from "node:fs";
import { deflateSync } from "node:zlib";
import type { Page } from "@playwright/test";
import { expect, test } from "./fixtures";
import { runCommand } from "./staticHost";

const ALL_LANGUAGES = { languages: ["en", "ar", "fa"] as const };

/** Written by Python's zlib from the format's description. It must open in every later version. */
const LINK_OF_VERSION_1 =
  "rules/1/eJyLVrqx-Wb7jY03VircWH6z5ca6m603u25sVtJRiFYqSSzKS01NArKVckuLS-JLikpzC5RidRSqQVLpqSVKVgomhrVAfm0sABxHHus";

const linkOf = (json: string) => `rules/1/${deflateSync(json).toString("base64url")}`;
const tick = (page: Page, title: string) =>
  page.getByRole("checkbox", { name: new RegExp(`^${title}`) });
const summary = (page: Page) => page.locator(".rules-summary");

async function openFile(page: Page, name: string, buffer: Buffer): Promise<void> {
  await page.locator("input[type=file]").setInputFiles({ name, mimeType: "text/plain", buffer });
}

for (const [language, game, rule, effect] of [
  ["en", /^Tarneeb/, "Must trump", /must play a trump/],
  ["ar", /^الطرنيب/, "الطرنيب اللبناني", /مرة واحدة/],
] as const) {
  test(`a ticked rule shows its effect, in ${language}`, async ({ app }) => {
    await app.setLanguage(language);
    await app.page.getByRole("button", { name: game }).first().waitFor();
    await app.expectAccessible();
    if (language === "en") await app.screenshots("games", ALL_LANGUAGES);
    await app.page.getByRole("button", { name: game }).first().click();
    await tick(app.page, rule).check();
    await expect(summary(app.page)).toContainText(effect);
    await app.expectAccessible();
    await app.page.evaluate(() => scrollTo(0, 0));
    if (language === "en") await app.screenshots("rules", ALL_LANGUAGES);
  });
}

test("a rule that contradicts the choice says with which and why", async ({ app }) => {
  const { page } = app;
  await app.setRules(["tarneeb", "egyptian"]);
  await app.go("choose");
  await expect(tick(page, "Turned-up trump")).toBeDisabled();
  await expect(page.locator(".conflict p")).toContainText([
    "cannot hold together with “Egyptian Tarneeb”",
    "This one says: Nobody names trump",
    "But “Egyptian Tarneeb” says: A bid names tricks and trump together",
  ]);
  await app.screenshots("choose-conflict", { languages: ["en"], fullPage: true });
  await page.getByRole("button", { name: "Use this instead" }).click();
  await expect(tick(page, "Turned-up trump")).toBeChecked();
  await expect(tick(page, "Turned-up trump")).toBeFocused();
  await expect(tick(page, "Egyptian Tarneeb")).not.toBeChecked();
});

test("a rule brings the variant that it needs, and takes its options away with it", async ({
  app,
}) => {
  const { page } = app;
  await page.getByRole("button", { name: /^Hokm/ }).click();
  await tick(page, "First to seven").check();
  await expect(tick(page, "Hokm for three")).toBeChecked();
  await expect(summary(page)).toContainText("3 players");
  await page.getByRole("combobox", { name: /^Card taken out/ }).selectOption({ index: 1 });
  await expect(summary(page)).toContainText("Card taken out:");
  await tick(page, "First to seven").uncheck();
  await expect(summary(page)).toContainText("4 players");
  await expect(summary(page)).toContainText("with nothing changed");
});

test("options take any digits, and those that do not fit together can be undone", async ({
  app,
}) => {
  const { page } = app;
  await page.getByRole("button", { name: /^Tarneeb/ }).click();
  const type = async (name: string, text: string) => {
    await page.getByRole("textbox", { name }).fill(text);
    await page.keyboard.press("Enter");
  };
  await type("Points to win", "۴١");
  await expect(summary(page)).toContainText("Points to win: 41");
  await type("Lowest bid", "99");
  await expect(page.getByText("99 is not allowed here. The nearest is 13.")).toBeVisible();
  await expect(summary(page)).toContainText("Lowest bid: 13");
  await type("Highest bid", "9");
  await expect(summary(page)).toContainText("These choices do not work together.");
  await page.getByRole("button", { name: "Undo" }).click();
  await expect(page.getByRole("textbox", { name: "Highest bid" })).toHaveValue("13");
});

test("rules are named, saved, shared and deleted, and their name stays text", async ({ app }) => {
  const { page } = app;
  const name = "<img src=x> & co";
  await app.setRules(["hokm", "saras"], { target: 5 });
  await app.go("choose");
  await page.getByRole("button", { name: "Save" }).click();
  await page.getByRole("textbox", { name: "Name" }).fill(name);
  await page.keyboard.press("Enter");
  await page.getByRole("button", { name: "Share" }).click();
  await expect(page.getByRole("img", { name: "QR code of the link" })).toBeVisible();
  await app.expectAccessible();
  const link = await page.getByRole("textbox", { name: "Link" }).inputValue();

  await app.go("choose/games");
  await page.getByRole("button", { name: `Delete ${name}` }).click();
  await page.getByRole("button", { name: "Undo" }).click();
  await expect(page.getByRole("button", { name: /^<img/ })).toContainText("Hokm and Saras");

  await app.reset();
  await page.goto(link);
  await expect(page.getByRole("heading", { level: 1 })).toHaveText(name);
  await expect(tick(page, "Saras The")).toBeChecked();
  await expect(page.getByRole("textbox", { name: "Points to win" })).toHaveValue("5");
});

test("a link of the first version opens, and unsaved ticks can be had back", async ({ app }) => {
  await app.setRules(["hokm", "bam"]);
  await app.go(LINK_OF_VERSION_1);
  await expect(app.page.getByRole("heading", { level: 1 })).toHaveText("سهرة الخميس");
  await expect(app.page.getByRole("textbox", { name: "Points to win" })).toHaveValue("41");
  await expect(tick(app.page, "Must trump")).toBeChecked();
  await expect(async () => {
    const notice = await app.page.locator(".notice").boundingBox();
    const play = await app.page.locator("main").getByRole("link", { name: "Play" }).boundingBox();
    expect(play && play.y + play.height).toBeLessThanOrEqual(notice?.y ?? Number.NaN);
  }).toPass();
  await app.screenshots("choose-notice", { languages: ["fa"] });
  await app.page.getByRole("button", { name: "Restore those rules" }).click();
  await expect(tick(app.page, "Bam")).toBeChecked();
});

test("a damaged link gets a plain message, and changes nothing", async ({ app }) => {
  await app.setRules(["hokm", "bam"]);
  for (const route of [
    LINK_OF_VERSION_1.slice(0, -9),
    LINK_OF_VERSION_1.replace("Wb7j", "Wb7k"),
    "rules/1/%%%",
    "rules",
    linkOf('["", "tarneeb", {}, {}]'),
    linkOf(JSON.stringify(["x".repeat(5_000_000), ["tarneeb"], {}, {}])),
  ]) {
    await app.go(route);
    await expect(app.page.getByRole("heading", { name: "This link is damaged" })).toBeVisible();
    await app.go("choose");
    await expect(tick(app.page, "Bam")).toBeChecked();
  }
  await app.go("rules/2/abc");
  await expect(app.page.getByRole("alert")).toContainText("needs a newer version");
  await app.go(linkOf('["", ["tarneeb", "from_the_future"], {}, {}]'));
  await expect(summary(app.page)).toContainText("this version of the app does not have");
});

test("damaged storage is passed over", async ({ app }) => {
  await app.store("current-rules", "value", { choice: 7 });
  await app.store("saved-rules", "a", null);
  await app.go("read");
  await expect(app.page.getByRole("heading", { name: "Choose a game first" })).toBeVisible();
  await app.go("choose");
  await expect(app.page.locator(".game-grid")).toBeVisible();
});

test("a downloaded file works on the command line, and opens again", async ({ app }, info) => {
  const { page } = app;
  await app.setRules(["tarneeb", "must_trump"], { target: 61 });
  await app.go("choose");
  const downloading = page.waitForEvent("download");
  await page.getByRole("button", { name: "Download" }).click();
  const download = await downloading;
  const path = info.outputPath(download.suggestedFilename());
  await download.saveAs(path);
  expect(runCommand("handbook", path, "--card")).toMatch(/must play a trump[\s\S]*61/);

  await app.reset();
  await openFile(page, "our_tarneeb (1).rules.txt", readFileSync(path));
  await expect(summary(page)).toContainText("must play a trump");
  await expect(page.getByRole("textbox", { name: "Points to win" })).toHaveValue("61");
});

test("a file that holds no rules gets a plain message", async ({ app }) => {
  const { page } = app;
  await openFile(page, "photo.jpg", Buffer.from([0xff, 0xd8, 0xff]));
  await expect(page.getByText("photo.jpg could not be read as text.")).toBeVisible();
  const deep = (value: string) => `ruleset deep extends tarneeb\n\ndefine sum_of_all = ${value}\n`;
  for (const [name, text] of Object.entries({
    "letter.rules": "Dear Sami,",
    "long.rules": deep(`${"1 + ".repeat(3000)}1`),
    "deep.rules": deep(`${"(1 + ".repeat(3000)}1${")".repeat(3000)}`),
  })) {
    await openFile(page, name, Buffer.from(text));
    await expect(page.getByRole("alert")).toContainText(`${name} does not hold rules`);
  }
  await page.getByRole("button", { name: /^Trix/ }).click();
  await expect(page.getByText("Ready to play")).toBeVisible();
});

test("rules can be chosen by keyboard alone", async ({ app }) => {
  const { page } = app;
  await page.getByRole("button", { name: /^Trix/ }).focus();
  await page.keyboard.press("Enter");
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("Trix");
  // Past "All games", "Save", "Share" and "Download", to the first rule.
  for (let presses = 0; presses < 5; presses++) await page.keyboard.press("Tab");
  await page.keyboard.press("Space");
  await expect(page.getByRole("checkbox").first()).toBeChecked();
});

test("the settings change the colours", async ({ app }) => {
  await app.page.getByRole("button", { name: "Settings" }).click();
  await app.page.getByRole("radio", { name: "Dark" }).check();
  await expect(app.page.locator("html")).toHaveAttribute("data-theme", "dark");
  await app.expectAccessible();
  await app.screenshots("settings", ALL_LANGUAGES);
  await app.page.keyboard.press("Escape");
  await expect(app.page.getByRole("button", { name: "Settings" })).toBeFocused();
});
