// Every state, light and dark, wide and narrow: no axe violation and no sideways scrolling.
// Set GIFTGENIUS_SCREENSHOTS to a folder to keep a picture of each.

import AxeBuilder from "@axe-core/playwright";
import { BROTHER, agent, anOrder, button, cards, confirm, confirmButton, expect, search, test } from "./support.js";

for (const colorScheme of ["light", "dark"]) {
  for (const width of [1280, 320]) {
    test.describe(`${colorScheme} at ${width} px`, () => {
      test.use({ colorScheme, viewport: { width, height: 800 }, contextOptions: { reducedMotion: "reduce" } });
      test.slow();

      async function check(page, state, sign) {
        await expect(sign.first()).toBeVisible();
        const folder = process.env.GIFTGENIUS_SCREENSHOTS;
        if (folder) await page.screenshot({ path: `${folder}/${state}-${colorScheme}-${width}.png`, fullPage: state !== "confirm" });
        // Legacy mode runs axe in the page itself, and saves opening a second one.
        const { violations } = await new AxeBuilder({ page }).setLegacyMode().analyze();
        const found = violations.flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.target}: ${node.failureSummary}`));
        expect.soft(found, state).toEqual([]);
        expect.soft(await page.evaluate(() => document.documentElement.scrollWidth), state).toBeLessThanOrEqual(width);
      }

      test("searching is accessible", async ({ page }) => {
        await page.goto("/");
        await check(page, "start", button(page, BROTHER));
        const download = Promise.withResolvers();
        await page.route("**/*.bin", (route) => download.promise.then(() => route.abort()));
        await search(page, BROTHER);
        await check(page, "loading", page.locator(".skeleton"));
        download.resolve();
        await check(page, "failed", page.getByRole("alert"));
        await page.unrouteAll();
        await button(page, "Try again").click();
        await check(page, "results", cards(page));
        await button(cards(page).first(), "Save").click();
        await button(cards(page).nth(1), "Not this one").click();
        await check(page, "dismissed", button(page, "Undo"));
        await button(page, "Shortlist (1)").click();
        await check(page, "shortlist", button(page, "Back to ideas"));
        await search(page, "He loves board games but not wine, up to $1");
        await check(page, "empty", page.locator(".blank"));
      });

      test("ordering is accessible", async ({ page }) => {
        await page.goto("/");
        const input = await anOrder(page);
        await cards(page).first().locator(".open").click();
        await button(page, "Review order").click();
        await check(page, "details", page.getByRole("alert"));
        const pending = agent(page, "create_gift_order", { ...input, note: "Happy birthday! Rematch on Sunday?" });
        await expect(confirmButton(page)).toBeEnabled();
        await check(page, "confirm", page.getByRole("dialog"));
        await confirm(page);
        await pending;
        await page.getByText("Tool panel").click();
        await page.locator("#language").selectOption("ru");
        await check(page, "receipt-and-panel", page.getByText("Демозаказ принят"));
      });

      test("a shop's photos, variants and gifts with no picture are accessible", async ({ page, openShop }) => {
        await page.goto(await openShop());
        await search(page, "loves chess");
        await button(page, /^Walnut Chess Board/).click();
        await check(page, "shop", page.getByRole("radio"));
        await search(page, "loves tea");
        await button(page, /^Cast Iron Teapot/).click();
        await check(page, "no-pictures", page.locator("#email"));
      });
    });
  }
}
