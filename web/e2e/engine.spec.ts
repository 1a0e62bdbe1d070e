import { expect, test } from "./fixtures";

test("Python answers in the browser", async ({ app }) => {
  await app.setRules(["hearts"]);
  await app.go("play");
  await expect(app.page.getByRole("heading", { name: "Hearts" })).toBeVisible();
});
