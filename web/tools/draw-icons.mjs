// Draws the home-screen icons in `public/` from `icon.svg`. CHROMIUM names the browser to use.

import { readFileSync } from "node:fs";
import { chromium } from "@playwright/test";

const browser = await chromium.launch({ executablePath: process.env.CHROMIUM });
const page = await browser.newPage();
await page.setContent(
  `<style>* { margin: 0 } svg { display: block }</style>${readFileSync("public/icon.svg")}`,
);
for (const size of [180, 192, 512]) {
  await page.setViewportSize({ width: size, height: size });
  await page.screenshot({ path: `public/icon-${size}.png` });
}
await browser.close();
