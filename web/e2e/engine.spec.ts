import { expect, test } from "./fixtures";
import { clickAMove, nextTurn } from "./table";

test("the strongest bot searches on the WebAssembly engine", async ({ app }) => {
  const worker = app.page.workers().at(-1);
  await worker?.evaluate(() => {
    WebAssembly.Instance = new Proxy(WebAssembly.Instance, {
      construct(original, given) {
        performance.mark("instance");
        return Reflect.construct(original, given);
      },
    });
  });
  const instances = () => worker?.evaluate(() => performance.getEntriesByName("instance").length);
  // Rules that no other test loads, so that their engine is not running already.
  await app.setRules(["tarneeb", "forced_trump_lead"], { target: 33 });
  await app.store("bot-strength", "value", "strong");
  await app.store("pace", "value", "instant");
  await app.go("play/new");
  await nextTurn(app.page);
  await clickAMove(app.page);
  await expect.poll(instances).toBeGreaterThan(0);
});
