// The element as a guest on a page, and downloads that go wrong.

import { BROTHER, SHOP_CSV, agent, anOrder, button, cards, confirm, embed, expect, registeredTools, request, search, shownIds, test } from "./support.js";

const ELEMENT = '<gift-genius catalog="/catalog/"></gift-genius>';

test("far down a page, the tools register from the manifest alone and the first call loads the rest", async ({ page }) => {
  const paths = [];
  page.on("request", (request) => paths.push(new URL(request.url()).pathname));
  await embed(page, `<div style="height: 5000px"></div>${ELEMENT}`);
  await registeredTools(page);
  expect(paths.filter((path) => path !== "/favicon.ico")).toEqual(["/shop.html", "/giftgenius.js", "/catalog/manifest.json"]);
  await agent(page, "recommend_gifts", request(["board_games"]));
  await expect(cards(page)).toHaveCount(5);
  await expect(page.getByText("Tool panel")).toHaveCount(0);
  expect(await page.evaluate(() => scrollY)).toBe(0);
});

test("far down a page, an eager finder loads without being scrolled to", async ({ page }) => {
  await embed(page, '<div style="height: 5000px"></div><gift-genius loading="eager"></gift-genius>');
  await expect(page.locator("#description")).toBeVisible();
  expect(await page.evaluate(() => scrollY)).toBe(0);
});

test("it searches and orders under a strict policy with Trusted Types", async ({ page }) => {
  await page.addInitScript(() => {
    window.violations = [];
    addEventListener("securitypolicyviolation", (event) => window.violations.push(event.violatedDirective));
  });
  const policy =
    "default-src 'none'; script-src 'self' 'wasm-unsafe-eval'; connect-src 'self'; img-src 'self'; " +
    "require-trusted-types-for 'script'; trusted-types 'none'";
  await embed(page, "<gift-genius standalone tool-panel></gift-genius>", { "content-security-policy": policy });
  const input = await anOrder(page);
  await cards(page).first().locator(".open").click();
  await expect(cards(page).first()).toHaveCSS("border-radius", "18px");
  const pending = agent(page, "create_gift_order", input);
  await confirm(page);
  expect((await pending).structuredContent.status).toBe("received");
  expect(await page.evaluate(() => window.violations)).toEqual([]);
});

test("it survives a second script, a second element, and leaving the page for a while", async ({ page }) => {
  await embed(page, `<script type="module" src="/giftgenius.js?again"></script>${ELEMENT}<gift-genius locale="de"></gift-genius>`);
  await agent(page, "recommend_gifts", request(["board_games"]));
  await expect(cards(page)).toHaveCount(10);
  await expect(button(page, "Geschenke finden")).toBeVisible();
  const before = await shownIds(page);
  await page.evaluate(() => (window.removed = document.querySelector("gift-genius")).remove());
  await expect(cards(page)).toHaveCount(5);
  await page.evaluate(() => document.body.prepend(window.removed));
  await expect.poll(() => shownIds(page)).toEqual(before);
});

for (const file of ["manifest.json", "client-*.js", "runtime-*.js", "engine-*.wasm", "widget-*.wasm"]) {
  test(`a failed download of ${file} gives a message and a retry that works`, async ({ page }) => {
    await page.route(`**/${file}`, (route) => route.fulfill({ status: 503 }));
    await page.goto("/");
    await expect(page.getByRole("alert")).toContainText("could not be loaded");
    await page.unrouteAll();
    await button(page, "Try again").click();
    await button(page, BROTHER).click();
    await expect(cards(page)).toHaveCount(5);
    await registeredTools(page);
  });
}

test("a catalog from a later release says what to do", async ({ page }) => {
  await page.route("**/manifest.json", async (route) => {
    await route.fulfill({ json: { ...(await (await route.fetch()).json()), format: 999 } });
  });
  await page.goto("/");
  await expect(page.getByRole("alert")).toContainText("Update GiftGenius");
});

for (const [fault, answer] of Object.entries({ missing: { status: 404 }, damaged: { body: "<html>" } })) {
  test(`${fault} catalog files are an error for agent and person, and a retry recovers`, async ({ page }) => {
    await page.route("**/*.bin", (route) => route.fulfill(answer));
    await page.goto("/");
    const result = await agent(page, "recommend_gifts", request(["board_games"]));
    expect(result).toMatchObject({ isError: true, structuredContent: { error: { code: "catalog_unavailable" } } });
    await search(page, BROTHER);
    await expect(page.getByRole("alert")).toContainText("The gifts could not be loaded");
    await page.unrouteAll();
    await button(page, "Try again").click();
    await expect(cards(page)).toHaveCount(5);
  });
}

test("when the catalog is replaced under an open page, the call runs on the new one", async ({ page, openShop }) => {
  const [old, fresh] = [await openShop(), await openShop({ csv: SHOP_CSV.replace("30.00", "33.00") })];
  await page.goto(old);
  await expect(page.locator("#description")).toBeVisible();
  await page.route(`${old}catalog/**`, async (route) => {
    await route.fulfill({ response: await route.fetch({ url: route.request().url().replace(old, fresh) }) });
  });
  const { gift } = (await agent(page, "get_gift", { giftId: "teapot" })).structuredContent;
  expect(gift.price.amount).toBe(33);
});

test("an open page that has every file it needs still sees new prices: after five minutes, and at once in an order", async ({ page, openShop }) => {
  const shops = [];
  for (const price of ["30.00", "33.00", "36.00"]) shops.push(await openShop({ csv: SHOP_CSV.replace("30.00", price) }));
  let [present] = shops;
  await page.route(`${shops[0]}catalog/**`, async (route) => {
    await route.fulfill({ response: await route.fetch({ url: route.request().url().replace(shops[0], present) }) });
  });
  await page.clock.install();
  await page.goto(shops[0]);
  const price = async () => (await agent(page, "get_gift", { giftId: "teapot" })).structuredContent.gift.price.amount;
  expect(await price()).toBe(30);
  present = shops[1];
  expect(await price()).toBe(30);
  await page.clock.fastForward("05:01");
  expect(await price()).toBe(33);
  present = shops[2];
  void agent(page, "create_gift_order", { giftId: "teapot", variantId: "default", deliveryEmail: "ann@example.com" }).catch(() => {});
  await expect(page.getByRole("dialog")).toContainText("1 × $36");
});

test("the engine takes over the downloads that the loader began, and asks for the others at their exact address", async ({ page }) => {
  const asked = [];
  page.on("request", (request) => request.url().includes(".bin") && asked.push(request.url()));
  await embed(page, `<gift-genius catalog="/catalog/*?v=7" description="${BROTHER}" auto-search></gift-genius>`);
  await expect(cards(page)).toHaveCount(5);
  expect(asked).toEqual([...new Set(asked)]);
  expect(asked.filter((url) => !url.endsWith(".bin?v=7"))).toEqual([]);
});

for (const [cause, fail] of Object.entries({ "gave HTTP status 503": (route) => route.fulfill({ status: 503 }), "Check the connection, CORS": (route) => route.abort() })) {
  test(`a catalog file that fails twice is named with its cause: ${cause}`, async ({ page }) => {
    await page.route("**/*.bin", fail);
    await page.goto("/");
    const { message } = (await agent(page, "recommend_gifts", request(["board_games"]))).structuredContent.error;
    expect(message).toMatch(new RegExp(`/catalog/\\S+\\.bin .*${cause}`));
  });
}
