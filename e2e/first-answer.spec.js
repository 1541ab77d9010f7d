// What happens while the finder is still on its way, and while the shopper is still typing.

import AxeBuilder from "@axe-core/playwright";
import { BROTHER, agent, button, cards, embed, expect, keepPicture, request, test } from "./support.js";

const ELEMENT = "<gift-genius></gift-genius>";
const box = (page) => page.getByRole("textbox", { name: "Who is the gift for?" });

/** Holds the wasm back, and gives the function that lets it through. */
async function holdWasm(page) {
  const { promise, resolve } = Promise.withResolvers();
  await page.route("**/*.wasm", (route) => promise.then(() => route.continue()));
  return resolve;
}

/** Fills with the catalog's parts as they are asked for, such as `index` and `words-3`. */
function partsAsked(page) {
  const parts = [];
  page.on("request", (request) => parts.push(...(/-([a-z][\w-]*)\.bin$/.exec(request.url())?.slice(1) ?? [])));
  return parts;
}

test("a description that is typed and sent before the wasm has arrived is answered", async ({ page }) => {
  const release = await holdWasm(page);
  await page.goto("/", { waitUntil: "commit" });
  await box(page).fill(BROTHER);
  await box(page).press("Enter");
  await expect(page.getByRole("status")).toHaveText("Loading the gift finder…");
  expect((await new AxeBuilder({ page }).include("gift-genius").analyze()).violations).toEqual([]);
  await keepPicture(page, "early-form");
  release();
  await expect(cards(page)).toHaveCount(5);
  await expect(box(page)).toHaveValue(BROTHER);
});

test("typing goes on at the same letter when the finder arrives, and nothing is sent unasked", async ({ page }) => {
  const release = await holdWasm(page);
  await embed(page, '<gift-genius description="My dad" auto-search></gift-genius>');
  await expect(box(page)).toHaveValue("My dad");
  await box(page).fill("My mum tea");
  for (let left = 0; left < "tea".length; left++) await page.keyboard.press("ArrowLeft");
  release();
  await expect(page.locator("#description")).toBeFocused();
  await page.keyboard.type("loves ");
  await expect(box(page)).toHaveValue("My mum loves tea");
  await expect(page.locator(".examples")).toBeVisible();
});

test("the box is not replaced in the middle of a composed word", async ({ page }) => {
  const release = await holdWasm(page);
  await embed(page, ELEMENT);
  await box(page).focus();
  const keyboard = await page.context().newCDPSession(page);
  await keyboard.send("Input.imeSetComposition", { text: "cha", selectionStart: 3, selectionEnd: 3 });
  release();
  await page.waitForLoadState("networkidle");
  await expect(page.locator("#description")).toHaveCount(0);
  await keyboard.send("Input.insertText", { text: "茶" });
  await expect(page.locator("#description")).toHaveValue("茶");
});

test("an agent is answered while a word is being composed", async ({ page }) => {
  const release = await holdWasm(page);
  await embed(page, ELEMENT);
  await box(page).focus();
  await (await page.context().newCDPSession(page)).send("Input.imeSetComposition", { text: "cha", selectionStart: 3, selectionEnd: 3 });
  release();
  expect((await agent(page, "recommend_gifts", request(["board_games"]))).structuredContent.items).toHaveLength(5);
  await expect(cards(page)).toHaveCount(5);
});

test("what was typed outlasts a failed download", async ({ page }) => {
  const { promise, resolve } = Promise.withResolvers();
  await page.route("**/*.wasm", (route) => promise.then(() => route.fulfill({ status: 503 })));
  await embed(page, ELEMENT);
  await box(page).fill(BROTHER);
  resolve();
  await expect(button(page, "Try again")).toBeFocused();
  await page.unrouteAll();
  await page.keyboard.press("Enter");
  await expect(page.locator("#description")).toHaveValue(BROTHER);
});

for (const [who, body] of Object.entries({
  "an eager finder": '<gift-genius loading="eager"></gift-genius>',
  "an agent's first call": `<script type="module">GiftGenius.callTool("profile_to_segments", { description: "tea" })</script>`,
})) {
  test(`for ${who}, the index and the vocabulary do not wait for the wasm`, async ({ page }) => {
    await holdWasm(page);
    const parts = partsAsked(page);
    await embed(page, body);
    await expect.poll(() => parts).toEqual(["index", "lexicon-en"]);
  });
}

test("the finder's own page asks for the engine without waiting for the loader, and only once", async ({ page }) => {
  const { promise, resolve } = Promise.withResolvers();
  await page.route("**/giftgenius.js", (route) => promise.then(() => route.continue()));
  const asked = [];
  page.on("request", (request) => asked.push(...(/assets\/(client|engine|runtime)-\w+\./.exec(request.url())?.slice(1) ?? [])));
  await page.goto("/", { waitUntil: "commit" });
  await expect.poll(() => asked.toSorted()).toEqual(["client", "engine", "runtime"]);
  resolve();
  await expect(page.locator("#description")).toBeVisible();
  expect(asked).toHaveLength(3);
});

test("typing fetches all that the search needs, once, and shows and reports nothing", async ({ page }) => {
  const parts = partsAsked(page);
  await embed(page, `${ELEMENT}<script>addEventListener("giftgenius:recommendations", () => (window.reported = true))</script>`);
  await page.locator("#description").fill(BROTHER);
  await expect.poll(() => parts.some((part) => part.startsWith("text-"))).toBe(true);
  await expect(page.locator(".examples")).toBeVisible();
  expect(await page.evaluate(() => window.reported)).toBeUndefined();
  const before = [...parts];
  await page.keyboard.press("Enter");
  await expect(cards(page)).toHaveCount(5);
  expect(parts).toEqual([...new Set(before)]);
});

test("a description in the early form has all its files before the interface has arrived", async ({ page }) => {
  const { promise, resolve } = Promise.withResolvers();
  await page.route("**/widget-*.wasm", (route) => promise.then(() => route.continue()));
  const parts = partsAsked(page);
  await embed(page, ELEMENT);
  await box(page).fill(BROTHER);
  await box(page).press("Enter");
  await expect.poll(() => parts.some((part) => part.startsWith("text-"))).toBe(true);
  const before = [...parts];
  resolve();
  await expect(cards(page)).toHaveCount(5);
  expect(parts).toEqual([...new Set(before)]);
});
