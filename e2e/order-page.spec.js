// `server` mode on a page, in a real browser against the real binary.

import { createServer } from "node:http";
import { join } from "node:path";
import { CLOCK, DEARER_CSV, test, usd } from "./servers.js";
import { SHOP, SHOP_CSV, agent, button, confirm, confirmButton, expect, expectedOrigins, giftgenius, search } from "./support.js";

const SERVER = ["--orders", "server"];
const order = (page) => agent(page, "create_gift_order", CLOCK);
const receipt = (page) => page.locator(".receipt");

test.beforeEach(({ context }) => context.route(`${SHOP}/**`, (route) => route.fulfill({ status: 404 })));

test("a confirmed order is listed, and a declined one is not", async ({ shop, page }) => {
  await page.goto((await shop.start(SERVER)).url);
  await search(page, "chess");
  await button(page, /^Digital Chess Clock/).click();
  await page.locator("#email").fill(CLOCK.deliveryEmail);
  await button(page, "Review order").click();
  await expect(page.getByRole("dialog")).toContainText(/Nothing is charged.*will be in touch/);
  await button(page, "Cancel").click();
  await expect(receipt(page)).toContainText("Nothing was ordered");
  expect(shop.orders()).toEqual([]);
  await button(page, "Review order").click();
  await confirm(page);
  await expect(receipt(page)).toContainText("Nothing was charged. The shop will be in touch.");
  await expect(receipt(page)).toContainText(shop.orders()[0].orderId);
  await button(page, "Order again").click();
  await confirm(page);
  await expect.poll(shop.orders).toMatchObject([CLOCK, CLOCK]);
});

test("another site can order only once it is on the list", async ({ shop, page }) => {
  let finder;
  const site = createServer((_, response) => {
    response.setHeader("content-type", "text/html");
    response.end(`<script type="module" src="${finder}giftgenius.js"></script><gift-genius catalog="${finder}catalog/"></gift-genius>`);
  });
  await new Promise((ready) => site.listen(0, "127.0.0.1", ready));
  const origin = `http://127.0.0.1:${site.address().port}`;
  expectedOrigins.add(origin);
  finder = (await shop.start(SERVER)).url;
  await page.goto(origin);
  expect((await order(page)).structuredContent.error).toMatchObject({ code: "forbidden", message: expect.stringContaining("--allow-origin") });

  // The files come from one server, and the orders go to another.
  const orders = await shop.start([...SERVER, "--allow-origin", origin]);
  shop.import(SHOP_CSV, `orders.server_url = "${orders.url}"`);
  await page.reload();
  const pending = order(page);
  await confirm(page);
  const result = await pending;
  expect(result.content[0].text).toContain("Nothing was charged; the shop will be in touch");
  expect(shop.orders()).toMatchObject([{ orderId: result.structuredContent.orderId }]);
  site.close().closeAllConnections();
});

test("a new price stores nothing, and the person is asked again with the new total", async ({ shop, page }) => {
  await page.goto((await shop.start(SERVER)).url);
  const pending = order(page);
  await expect(confirmButton(page)).toBeVisible();
  shop.import(DEARER_CSV);
  await confirm(page);
  await expect(page.getByRole("dialog")).toContainText("The total has changed from $25 to $27.50");
  expect(shop.orders()).toEqual([]);
  await confirm(page);
  expect((await pending).structuredContent).toMatchObject({ status: "received", total: usd(27.5) });
  expect(shop.orders()).toMatchObject([{ total: usd(27.5) }]);
});

test("a lost answer is called unknown, and the retry after a reload and a new price orders nothing more", async ({ shop, page }) => {
  await page.goto((await shop.start(SERVER)).url);
  await page.route("**/api/orders", (route) => route.fetch().then(() => route.abort()));
  const lost = order(page);
  await confirm(page);
  expect((await lost).structuredContent.error.code).toBe("outcome_unknown");
  await expect(receipt(page)).toContainText("We cannot tell whether the order arrived");
  await page.unrouteAll();
  shop.import(DEARER_CSV);
  await page.reload();
  const retry = order(page);
  await confirm(page);
  const { structuredContent } = await retry;
  expect(structuredContent).toMatchObject({ status: "received", duplicate: true, total: usd(25) });
  expect(shop.orders()).toMatchObject([{ orderId: structuredContent.orderId }]);
});

test("an export in server mode must name its order server", ({ shop }) => {
  shop.import(SHOP_CSV, 'orders.mode = "server"');
  expect(() => giftgenius("export", ...shop.flags.slice(0, 4), "--out", join(shop.folder, "site"))).toThrow("Set orders.server_url");
});
