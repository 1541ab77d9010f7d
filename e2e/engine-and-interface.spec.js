// The engine and the interface are separate downloads, each with a second part, and the engine has a thread of its own.

import { BROTHER, agent, button, cards, embed, expect, request, search, test } from "./support.js";

const ELEMENT = "<gift-genius></gift-genius>";
const GAMES = request(["board_games"]);
const POLICY = "script-src 'self' 'wasm-unsafe-eval'";

/** Fills with the kinds of wasm as they are asked for, such as `engine-rest`. */
function wasmAsked(page) {
  const kinds = [];
  page.on("request", (request) => kinds.push(...(/assets\/([a-z-]+)-\w{16}\.wasm/.exec(request.url())?.slice(1) ?? [])));
  return kinds;
}

test("an agent on a page with no finder downloads only the engine, and its second part for a later tool", async ({ page }) => {
  const kinds = wasmAsked(page);
  await embed(page, "");
  const call = (tool, input) => page.evaluate((given) => window.GiftGenius.callTool(...given), [tool, input]);
  const { items } = (await call("recommend_gifts", GAMES)).structuredContent;
  expect(kinds).toEqual(["engine"]);
  expect((await call("get_gift", { giftId: items[0].id })).structuredContent.gift.title).toBe(items[0].title);
  expect(kinds).toEqual(["engine", "engine-rest"]);
});

test("an agent is answered while the interface is held up, which then shows its calls in order", async ({ page }) => {
  const { promise, resolve } = Promise.withResolvers();
  await page.route("**/widget-*.wasm", (route) => promise.then(() => route.continue()));
  await embed(page, ELEMENT);
  await agent(page, "recommend_gifts", GAMES);
  const { items } = (await agent(page, "recommend_gifts", request(["tea"]))).structuredContent;
  resolve();
  await expect(cards(page).first()).toContainText(items[0].title);
});

test("a first search needs no second part, and a click that comes before that part is not lost", async ({ page }) => {
  const { promise, resolve } = Promise.withResolvers();
  await page.route("**/*-rest-*.wasm", (route) => promise.then(() => route.continue()));
  await embed(page, ELEMENT);
  await search(page, BROTHER);
  await expect(cards(page)).toHaveCount(5);
  await cards(page).first().locator(".save").click();
  await cards(page).last().locator(".open").click();
  resolve();
  await expect(page.locator("#email")).toBeVisible();
  await expect(button(page, "Shortlist (1)")).toBeVisible();
});

test("the second parts follow the first gifts unasked", async ({ page }) => {
  const kinds = wasmAsked(page);
  await embed(page, ELEMENT);
  await search(page, BROTHER);
  await expect.poll(() => kinds).toEqual(["engine", "widget", "widget-rest", "engine-rest"]);
});

for (const [part, message] of Object.entries({ widget: "gift finder could not be loaded", engine: "could not be loaded" })) {
  test(`a failed download of the ${part}'s second part gives a message and a retry that works`, async ({ page }) => {
    await page.route(`**/${part}-rest-*.wasm`, (route) => route.fulfill({ status: 503 }));
    await embed(page, ELEMENT);
    await search(page, BROTHER);
    await cards(page).first().locator(".open").click();
    await expect(page.getByRole("alert")).toContainText(message);
    await page.unrouteAll();
    await button(page, "Try again").click();
    await cards(page).first().locator(".open").click();
    await expect(page.locator("#email")).toBeVisible();
  });
}

for (const [where, body, policy, workers, violations] of [
  ["with no policy", ELEMENT, undefined, 1, []],
  ["under a policy in a header", ELEMENT, POLICY, 0, []],
  ["under a policy in a tag", `<script>document.head.innerHTML += \`<meta http-equiv="Content-Security-Policy" content="${POLICY}">\`</script>${ELEMENT}`, undefined, 0, []],
  ["under a policy that the element vouches for", "<gift-genius worker></gift-genius>", `${POLICY}; worker-src blob:`, 1, []],
  ["under a policy that it vouches for in error", "<gift-genius worker></gift-genius>", POLICY, 0, ["worker-src"]],
]) {
  test(`${where}, the engine has ${workers} workers and finds gifts`, async ({ page }) => {
    await page.addInitScript(() => {
      window.violations = [];
      addEventListener("securitypolicyviolation", (event) => window.violations.push(event.violatedDirective));
    });
    await embed(page, body, policy && { "content-security-policy": policy });
    await search(page, BROTHER);
    await expect(cards(page)).toHaveCount(5);
    expect([page.workers().length, await page.evaluate(() => window.violations)]).toEqual([workers, violations]);
  });
}

test("a trap in the engine fails its call as a value, and the next call starts another", async ({ page }) => {
  await embed(page, ELEMENT);
  await search(page, BROTHER);
  await expect(cards(page)).toHaveCount(5);
  await page.workers()[0].evaluate(() => {
    TextDecoder.prototype.decode = () => {
      throw new Error("broken on purpose");
    };
  });
  const { error } = (await agent(page, "recommend_gifts", GAMES)).structuredContent;
  expect(error).toMatchObject({ code: "catalog_unavailable", message: expect.stringContaining("stopped after an internal error") });
  await expect(cards(page)).toHaveCount(5);
  expect((await agent(page, "recommend_gifts", GAMES)).structuredContent.items).toHaveLength(5);
  await expect.poll(() => page.workers().length).toBe(1);
});
