import { execFileSync } from "node:child_process";
import { test as base, type Download, type Page } from "@playwright/test";
import { launchOptions, PHONE } from "./browser";
import { App, expect, type Language } from "./fixtures";
import { clickAMove } from "./table";
import { Network, TableServer } from "./tableServer";

/** A name that leads to loopback. Unlike `localhost`, it gets only what plain HTTP gets. */
const LAPTOP = "laptop.local";
const MARKUP = "<img src=x>&amp;";
const CLUB_RULES = `ruleset club extends tarneeb
  en title "Thursday club"

replace deck 8..A

replace hands of 7

replace option lowest_bid = 4

replace option highest_bid = 7

rule first_speaker_bids on pass
  must contract exists
  en "The first to speak must bid."
  ar "على أول المتكلمين أن يطلب."
  fa "نفر اول باید بخواند."

replace define winners: seats = only(best(t in teams where deal_number >= 2 by score[t]))
  en "After two deals, the side that is ahead wins."
  ar "بعد جولتين يفوز الفريق المتقدم."
  fa "پس از دو دور، تیمی که جلوتر است می‌برد."
`;

interface Fixtures {
  server: TableServer;
  /** Opens the app in a new browser profile. */
  visit: (port: number, route: string, language?: Language) => Promise<App>;
}

const test = base.extend<Fixtures>({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from it.
  server: async ({}, use, info) => {
    const server = new TableServer(info.outputPath("tables"));
    await server.start();
    await use(server);
    await server.kill();
  },
  visit: async ({ playwright }, use) => {
    const args = [...launchOptions.args, `--host-resolver-rules=MAP ${LAPTOP} 127.0.0.1`];
    const browser = await playwright.chromium.launch({
      ...launchOptions,
      args: [...args, "--no-proxy-server"],
    });
    const apps: App[] = [];
    await use(async (port, route, language = "en") => {
      const site = `http://${LAPTOP}:${port}/`;
      const context = await browser.newContext({
        ...PHONE,
        locale: language,
        reducedMotion: "reduce",
      });
      const app = new App(await context.newPage(), site);
      apps.push(app);
      await app.page.goto(`${site}#/${route}`);
      await app.store("pace", "value", "instant");
      return app;
    });
    await browser.close();
    expect(apps.flatMap((it) => it.problems)).toEqual([]);
  },
});

async function sit(page: Page, name: string, seat: number): Promise<void> {
  await page.locator("input[autocomplete=nickname]").fill(name);
  const row = page.locator(`.friends-seat[data-seat="${seat}"]`);
  await row.getByRole("button").click();
  await expect(row.locator("strong")).toHaveText(name);
}

/** What a page shows once it has reached a position. The score of a deal is clicked away. */
async function reach(page: Page, position: number): Promise<{ turn: number; isOver: boolean }> {
  const found = await page.waitForFunction(
    (position) => {
      const table = document.querySelector<HTMLElement>(".card-table");
      const isOver = document.querySelectorAll(".deal-over-buttons > *").length > 1;
      if (!isOver) document.querySelector<HTMLElement>(".deal-over .primary")?.click();
      const turn = document.querySelector<HTMLElement>(".seat.to-move")?.dataset.seat;
      const isThere = Number(table?.dataset.position) >= position && (isOver || turn !== undefined);
      return isThere && { turn: Number(turn), isOver };
    },
    position,
    { polling: 50 },
  );
  return (await found.jsonValue()) as { turn: number; isOver: boolean };
}

const handOf = (page: Page) =>
  page.locator(".hand-card").evaluateAll((cards) => cards.map((it) => it.textContent));

test("four browsers finish a match through a reload, a lost connection and a restart", async ({
  server,
  visit,
}, info) => {
  test.setTimeout(900_000);
  const host = await visit(server.port, "friends/0000000000000000");
  await expect(host.page.getByText("There is no table at this link.")).toBeVisible();
  expect(await host.page.evaluate(() => isSecureContext)).toBe(false);
  await host.setRules(["club.rules"], {}, { "club.rules": CLUB_RULES });
  await host.go("play");
  await host.screenshots("friends-open");
  await host.page.getByRole("button", { name: "Open a table" }).click();
  await host.page.locator("input[autocomplete=nickname]").fill("Hala");
  await host.page.keyboard.press("Enter");
  await expect(host.page.locator('.friends-seat[data-seat="0"]')).toContainText("Hala (you)");
  await host.screenshots("friends-host", { languages: ["en", "ar", "fa"] });
  for (const name of ["Copy the link", "Deal the cards"]) {
    await expect(host.page.getByRole("button", { name })).toBeInViewport({ ratio: 1 });
  }
  await expect(host.page.getByText("serve --host")).toBeHidden();
  await host.page.getByText("Show the QR code").click();
  await expect(host.page.getByRole("img", { name: "QR code of the link" })).toBeVisible();
  const link = await host.page.getByRole("textbox", { name: "Link" }).inputValue();
  const [, route = ""] = link.split("#/");
  expect(route).toMatch(/^friends\/[0-9a-f]{16}$/);

  const network = new Network(server.port);
  const arabic = await visit(server.port, route, "ar");
  const persian = await visit(server.port, route, "fa");
  const roamer = await visit(await network.start(), route);
  const players = [host, arabic, persian, roamer].map((it) => it.page);
  await expect(arabic.page.getByText("على أول المتكلمين أن يطلب.")).toBeVisible();
  await expect(persian.page.getByText("نفر اول باید بخواند.")).toBeVisible();
  await expect(roamer.page.getByText("The first to speak must bid.")).toBeVisible();
  await expect(roamer.page.getByText("serve --host")).toHaveCount(0);
  await sit(arabic.page, "سمير", 1);
  await persian.screenshots("friends-guest", { languages: ["en", "ar", "fa"] });
  await persian.expectAccessible();
  await sit(persian.page, "نسرین", 2);
  await sit(roamer.page, MARKUP, 3);
  await host.page.getByRole("button", { name: "Deal the cards" }).click();
  await expect(host.page.locator('.seat[data-seat="3"] bdi').first()).toHaveText(MARKUP);
  await expect(host.page.locator('img[src="x"]')).toHaveCount(0);
  await host.page.getByRole("button", { name: "Table", exact: true }).click();
  const fingerprintAtStart = await host.page.getByText(/^[0-9a-f]{32,}$/).innerText();
  await host.page.keyboard.press("Escape");

  let position = 0;
  /** Plays on until the match is over, or `shouldStop` says so of the seat that is to move. */
  async function play(shouldStop: (turn: number) => boolean): Promise<void> {
    for (;;) {
      const { turn, isOver } = await reach(host.page, position);
      const page = players[turn];
      if (isOver || !page || shouldStop(turn)) return;
      await reach(page, position);
      if (position === 0) await expect(page.locator(".move-button")).toHaveCount(4);
      await expect(page.locator(".own-turn")).toBeVisible();
      position += await clickAMove(page);
    }
  }

  await test.step("a reload", async () => {
    await play(() => position >= 10);
    await reach(arabic.page, position);
    const hand = await handOf(arabic.page);
    expect(hand.length).toBeGreaterThan(4);
    await arabic.page.reload();
    await reach(arabic.page, position);
    expect(await handOf(arabic.page)).toEqual(hand);
  });

  await test.step("a lost connection, with a bot standing in", async () => {
    await play((turn) => position >= 12 && turn === 3);
    network.cut();
    await expect(roamer.page.getByText("No connection. Trying again…")).toBeVisible();
    await expect(host.page.getByText(`${MARKUP} is away.`)).toBeVisible();
    await host.screenshots("friends-away", { languages: ["en", "ar", "fa"] });
    await host.page.getByRole("button", { name: "Let a bot stand in" }).click();
    await expect(host.page.locator('.seat[data-seat="3"]')).toContainText("Bot plays");
    await expect(host.page.locator('.seat.to-move:not([data-seat="3"])')).toBeVisible();
    network.mend();
    await expect(host.page.locator('.seat[data-seat="3"]')).not.toContainText("Bot plays");
    const played = Number(await host.page.locator(".card-table").getAttribute("data-position"));
    expect(played).toBeGreaterThan(position);
    position = played;
  });

  await test.step("a spectator", async () => {
    const spectator = await visit(server.port, route);
    await expect(spectator.page.getByText("You are watching")).toBeVisible();
    await expect(spectator.page.locator(".hidden-hand")).toHaveCount(4);
    await expect(spectator.page.locator(".hand-card, .open-hand")).toHaveCount(0);
    await spectator.screenshots("friends-spectator");
    await spectator.page.close();
    await host.page.getByRole("button", { name: "Table", exact: true }).click();
    await host.screenshots("friends-menu");
    await host.expectAccessible();
    await host.page.keyboard.press("Escape");
  });

  await test.step("a restart, with a move made while the server is down", async () => {
    await play((turn) => position >= 24 && turn === 0);
    await server.kill();
    position += await clickAMove(host.page);
    await server.start();
    await play(() => false);
  });

  await test.step("the result, the record and a rematch", async () => {
    expect(position).toBeGreaterThanOrEqual(2 * 33);
    for (const page of players) expect((await reach(page, position)).isOver).toBe(true);
    await host.screenshots("friends-result", { languages: ["en", "fa"] });
    await host.page.getByRole("button", { name: "Seats and record" }).click();
    await host.screenshots("friends-record", { fullPage: true });
    const downloads: Download[] = [];
    host.page.on("download", (it) => downloads.push(it));
    await host.page.getByRole("button", { name: "Download the record" }).click();
    await expect.poll(() => downloads.length).toBe(2);
    for (const it of downloads) await it.saveAs(info.outputPath(it.suggestedFilename()));
    const command = await host.page.getByText("tarneeb-dsl replay").innerText();
    const [, , file = "", , fingerprint = ""] = command.split(" ");
    expect(fingerprint).toBe(fingerprintAtStart);
    const replay = ["replay", info.outputPath(file), "--fingerprint", fingerprint];
    const told = execFileSync("python", ["-m", "tarneeb_dsl", ...replay], { cwd: ".." });
    expect(String(told)).toContain("The fingerprint matches");

    await host.page.getByRole("button", { name: "Rematch" }).click();
    await expect(host.page.getByText("Waiting for")).toBeVisible();
    for (const page of players.slice(1)) await page.locator(".deal-over .primary").click();
    for (const page of players) await expect(page.locator(".hand-card")).toHaveCount(7);
  });

  for (const page of players.slice(1)) {
    const fetched = await page.evaluate(() =>
      performance.getEntriesByType("resource").map((it) => it.name),
    );
    expect(fetched.filter((it) => /\/engine\/|worker/.test(it))).toEqual([]);
  }
  network.stop();
});

test("a host with only the files says that it has no server", async ({ page }) => {
  await page.route("**/tables", (route) => route.fulfill({ status: 404, body: "Not found" }));
  await page.goto("./#/friends/0000000000000000");
  await expect(page.getByText("This copy of the app has no server")).toBeVisible();
  await expect(page.getByRole("button", { name: "Open a table" })).toHaveCount(0);
});
