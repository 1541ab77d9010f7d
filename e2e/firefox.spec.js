// A smoke test in an installed Firefox, which Playwright cannot drive but Puppeteer can, over WebDriver BiDi.

import puppeteer from "puppeteer-core";
import { findProgram } from "./programs.js";
import { test } from "./sites.js";
import { SHOPIFY_CSV, shopify, shopifyId } from "./stand-ins.js";
import { expect } from "./support.js";

const executablePath = process.env.FIREFOX || findProgram("firefox-esr", "firefox");

test("in Firefox a person opens the launcher, finds a gift and puts it into the cart", async ({ openSite }) => {
  test.skip(!executablePath, "Firefox is not installed, and FIREFOX is not set");
  test.slow();
  const [site, shop] = [await openSite({ csv: SHOPIFY_CSV }), shopify()];
  site.route = shop.route;
  const browser = await puppeteer.launch({ browser: "firefox", executablePath, timeout: 120_000 });
  try {
    const page = await browser.newPage();
    page.setDefaultTimeout(90_000);
    const errors = [];
    page.on("pageerror", (error) => errors.push(error.message));
    await page.goto(site.page(`<script>window.Shopify = { routes: { root: "/en-us/" } }</script>${site.snippet("launcher")}`));
    const find = (selector) =>
      page.waitForFunction((selector) => document.querySelector("gift-genius").shadowRoot?.querySelector(selector), { polling: 100 }, selector);
    await (await find(".launcher")).click();
    await (await find("#description")).type("My brother plays chess\n");
    await (await find('[data-gift-id="clock"] .open')).click();
    await (await find(".order .primary")).click();
    await (await find('[data-action="confirm"][aria-disabled="false"]')).click();
    expect(await (await find(".receipt")).evaluate((receipt) => receipt.textContent)).toContain("Added to the cart");
    expect([shop.cart, errors]).toMatchObject([[{ id: shopifyId(20), quantity: 1 }], []]);
  } finally {
    await browser.close();
  }
});
