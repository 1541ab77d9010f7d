// Rust that traps after it has started. The tests break what it calls in the browser, so the product needs no hook.

import type { FrameLocator, Page, PlaywrightTestArgs, TestType } from "@playwright/test";
import type { ToolResult } from "../web/src/giftgenius.d.ts";
import { showWidget, test as chatBase } from "./chat-support.js";
import { BROTHER, agent, anOrder, button, cards, confirm, confirmButton, embed, expect, request, search, shownIds, storedOrders, test as base } from "./support.js";

type Test = TestType<PlaywrightTestArgs & { expectedError: RegExp }, { chatDemo: string }>;
const [test, chatTest] = [base, chatBase] as unknown as [Test, Test];

const CAUSE = /stopped after an internal error/;
const GAMES = request(["board_games"]);
const POLICIES = { wasm: "script-src 'self' 'wasm-unsafe-eval'", script: "script-src 'self'" };

test.use({ expectedError: CAUSE });

/** Runs in the page. The next price that the Rust draws throws through it. */
function breakNextPrice() {
  const { prototype } = Intl.NumberFormat;
  const format = Object.getOwnPropertyDescriptor(prototype, "format") ?? {};
  Object.defineProperty(prototype, "format", {
    get() {
      Object.defineProperty(prototype, "format", format);
      throw new Error("broken on purpose");
    },
  });
}

/** Runs in the page. gloo-net panics when its `fetch` fails with something that is not an error, which is a true trap. */
function panicAtNextDownload() {
  const { fetch } = window;
  window.fetch = (request, options) => {
    if (!(request instanceof Request)) return fetch(request, options);
    window.fetch = fetch;
    return Promise.reject("broken on purpose");
  };
}

function expectFailure(result: ToolResult, code: string) {
  expect(result).toMatchObject({ isError: true, structuredContent: { error: { code, message: expect.stringMatching(CAUSE) } } });
}

async function expectStopped(scope: Page | FrameLocator) {
  await expect(scope.getByRole("alert")).toContainText("The gift finder has stopped working.");
  await expect(scope.getByText(CAUSE)).toBeVisible();
  await expect(cards(scope)).toHaveCount(0);
}

for (const [runtime, policy] of Object.entries(POLICIES)) {
  test.describe(`as ${runtime}`, () => {
    test.beforeEach(async ({ page }) => {
      await embed(page, "<gift-genius></gift-genius>", { "content-security-policy": policy });
      await expect(page.locator("#description")).toBeVisible();
      const isPlain = await page.evaluate(() => performance.getEntriesByType("resource").some(({ name }) => name.includes("/plain-")));
      expect(isPlain).toBe(runtime === "script");
    });

    test("a panic in the interface leaves an agent's searches working, and each retry starts afresh", async ({ page }) => {
      for (let round = 0; round < 2; round++) {
        await page.evaluate(panicAtNextDownload);
        await page.locator("gift-genius").evaluate((finder) => ["de", "en"].forEach((locale) => finder.setAttribute("locale", locale)));
        await expectStopped(page);
        expect((await agent(page, "recommend_gifts", GAMES)).structuredContent.items).toHaveLength(5);
        await button(page, "Try again").click();
        await expect(page.locator("#description")).toBeVisible();
      }
      await search(page, BROTHER);
      await expect(cards(page)).toHaveCount(5);
      expect((await agent(page, "recommend_gifts", GAMES)).structuredContent.items).toHaveLength(5);
    });

    test("a trap closes an open question, claims nothing about its order, and keeps the shortlist", async ({ page }) => {
      const input = await anOrder(page);
      await cards(page).first().locator(".save").click();
      const pending = agent(page, "create_gift_order", input);
      await expect(confirmButton(page)).toHaveAttribute("aria-disabled", "false");
      await page.evaluate(breakNextPrice);
      await page.locator("gift-genius").evaluate((finder) => finder.setAttribute("locale", "en-GB"));
      expectFailure(await pending, "outcome_unknown");
      await expectStopped(page);
      await expect(page.getByRole("dialog")).toHaveCount(0);
      expectFailure(await agent(page, "create_gift_order", input), "catalog_unavailable");
      expect(await storedOrders(page)).toEqual([]);

      await button(page, "Try again").click();
      await expect(button(page, "Shortlist (1)")).toBeVisible();
      const again = agent(page, "create_gift_order", input);
      await confirm(page);
      expect((await again).structuredContent.status).toBe("received");
    });
  });

  chatTest(`as ${runtime} in a chat, a retry after a trap brings back what the person was looking at`, async ({ page, chatDemo }) => {
    const widget: FrameLocator = await showWidget(page, chatDemo, "recommend_gifts", GAMES, { allowsWasm: runtime === "wasm" });
    await expect(widget.locator("html")).toHaveAttribute("data-runtime", runtime);
    await button(cards(widget).first(), "More like this").click();
    await expect(widget.locator("#results-title")).toHaveText(/More like (?!this)/);
    const similar = await shownIds(widget);
    await widget.locator("html").evaluate(breakNextPrice);
    await widget.locator("#budget").fill("2");
    await expectStopped(widget);
    await button(widget, "Try again").click();
    await expect.poll(() => shownIds(widget)).toEqual(similar);
    await cards(widget).first().locator(".open").click();
    await expect(widget.locator("#email")).toBeVisible();
  });
}

test("a trap in a click stops every finder on the page, and each comes back", async ({ page }) => {
  await embed(page, '<gift-genius></gift-genius><gift-genius locale="de"></gift-genius>');
  await agent(page, "recommend_gifts", GAMES);
  await expect(cards(page)).toHaveCount(10);
  await page.evaluate(breakNextPrice);
  await cards(page).first().locator(".save").click();
  await expect(page.getByRole("alert")).toContainText(["has stopped working", "funktioniert nicht mehr"]);
  await expect(button(page, "Try again")).toBeFocused();
  await button(page, "Erneut versuchen").click();
  await agent(page, "recommend_gifts", GAMES);
  await expect(cards(page)).toHaveCount(10);
});

test("on a page with no finder, a site's own tool fails as a value and its next call starts afresh", async ({ page }) => {
  await embed(page, "");
  await page.evaluate(() => window.GiftGenius.registerTool({ name: "ring", description: "Rings.", execute: () => "Rung." }).then(() => {}));
  const ring = () => page.evaluate(() => window.GiftGenius.callTool("ring", {}));
  await page.evaluate(() => {
    const { attachShadow } = Element.prototype;
    Element.prototype.attachShadow = () => {
      Element.prototype.attachShadow = attachShadow;
      throw new Error("broken on purpose");
    };
  });
  expectFailure(await ring(), "tool_failed");
  const again = ring();
  await confirm(page);
  expect((await again).content).toEqual([{ type: "text", text: "Rung." }]);
});
