// "Try it with your shop", from the dropped file to the download at work on a plain static server.

import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import AxeBuilder from "@axe-core/playwright";
import { MARKUP, SHOP, SHOP_CSV, agent, button, cards, expect, giftgenius, search, shownIds } from "./support.js";
import { answer, download, drop, openTab, ready, shopPage, test, unzip } from "./try-support.js";

const CHESS = "She plays chess, up to 30";

async function importShop(page, csv = SHOP_CSV) {
  await page.goto("try/");
  await drop(page, { "products.csv": csv });
  await answer(page, { Currency: "EUR", "Shop address": "shop.example" });
  await ready(page, "4 products are ready");
}

async function expectChessGifts(page, price = "€25") {
  await page.locator("gift-genius").scrollIntoViewIfNeeded();
  await search(page, CHESS);
  await expect.poll(async () => (await shownIds(page)).slice(0, 2).sort()).toEqual(["book", "clock"]);
  await expect(cards(page).filter({ hasText: "Digital Chess Clock" })).toContainText(price);
}

test("a dropped export gives recommendations, and its download works on a plain static server", async ({ page, host }) => {
  const requests = [];
  page.context().on("request", (request) => requests.push(`${request.method()} ${request.url()}`));
  await page.goto("./");
  await expect(page.locator("#description")).toBeVisible();
  expect(requests.filter((request) => request.includes("/try/"))).toEqual([]);
  await page.getByRole("link", { name: "Try it with your products" }).click();
  await expect(page.getByRole("heading", { name: "Try it with your shop" })).toBeVisible();
  await importShop(page, SHOP_CSV.replace("url\n", "url,cost\n").replace("/teapot\n", "/teapot,7.77-private\n"));
  await expect(page.getByRole("row", { name: "€25 to €50" })).toHaveText(/3$/);
  await expectChessGifts(page);
  // The importer's, and the preview's engine.
  expect(page.workers()).toHaveLength(2);

  const files = unzip(await download(page, "Any website"));
  expect(requests.filter((request) => !request.startsWith("GET ") || request.includes("/preview/"))).toEqual([]);
  const outside = Object.keys(files).filter((path) => !/^(assets|catalog)\/|\.d\.ts$/.test(path));
  expect(outside.sort()).toEqual(["README.txt", "_headers", "giftgenius.js", "giftgenius.toml", "icon.svg", "index.html", "notices.txt"]);
  expect(Object.values(files).some((bytes) => bytes.includes("7.77-private"))).toBe(false);
  await page.getByLabel("The folder’s address").fill(`${host.url}own/gifts`);
  host.put("own", { "index.html": shopPage(await page.locator("#download code").textContent()) });
  host.put("own/gifts", files);

  for (const path of ["own/", "own/gifts/"]) {
    await page.goto(host.url + path);
    await expectChessGifts(page);
    await expect(page.getByText(/Tool panel|Try it with/)).toHaveCount(0);
  }
});

test("the page and the command make the same plugin from the same settings", async ({ page, host }) => {
  await importShop(page);
  const fromPage = unzip(await download(page, "WordPress"));
  const path = (name) => join(host.folder, `plugin-${name}`);
  writeFileSync(path("csv"), SHOP_CSV);
  writeFileSync(path("toml"), fromPage["giftgenius/giftgenius.toml"]);
  giftgenius("import", path("csv"), "--config", path("toml"), "--out", path("catalog"));
  giftgenius("export", "--catalog", path("catalog"), "--for", "wordpress", "--out", path("out"));
  const fromCommand = unzip(readFileSync(join(path("out"), "giftgenius-wordpress.zip")));
  const differing = Object.keys({ ...fromPage, ...fromCommand }).filter((name) => !fromCommand[name]?.equals(fromPage[name]));
  // These two hold the time of the import.
  const dated = /(giftgenius\.php|manifest\.json)$/;
  expect(differing.filter((name) => !dated.test(name))).toEqual(["giftgenius/README.txt", "giftgenius/giftgenius.toml"]);
});

test("a theme's files work from one flat folder with versioned addresses, and an update keeps the shortlist", async ({ page, host }) => {
  for (const [version, price] of [[1, "25"], [2, "22"]]) {
    await page.goto("try/");
    await drop(page, { "giftgenius.toml": 'shop.currency = "EUR"', "products.csv": SHOP_CSV.replace("25.00", price) });
    await ready(page, "4 products are ready");
    const files = unzip(await download(page, "Shopify"));
    expect(Object.keys(files).filter((path) => path.includes("/")).length).toBeLessThanOrEqual(11);
    // A stand-in for Liquid, with the two filters that the snippet uses.
    const html = String(files["snippets/giftgenius.liquid"])
      .replace(/\{%-? (comment|if)\b.*?end\1 -?%\}/gs, "")
      .replace(/\{\{ '(.+?)' \| asset_url(?: \| replace: '(.+?)', '(.+?)')? \}\}/g, (_, name, from = "", to = "") => {
        expect(files).toHaveProperty([`assets/${name}`]);
        return `${host.url.slice("http:".length)}theme/assets/${name}?v=${version}`.replace(from, to);
      });
    host.put("theme", { ...files, "index.html": shopPage(html) });
    const manifest = page.waitForRequest(`**/giftgenius-manifest.json.wasm?v=${version}`);
    await page.goto(`${host.url}theme/`);
    await manifest;
    await expectChessGifts(page, `€${price}`);
    if (version === 1) await button(cards(page).first(), "Save").click();
    await expect(button(page, "Shortlist (1)")).toBeVisible();
  }
  await page.locator("gift-genius").evaluate((finder) => finder.setAttribute("locale", "de"));
  await expect(button(page, "Geschenke finden")).toBeVisible();
  const german = await agent(page, "profile_to_segments", { description: "Sie spielt gern Schach", locale: "de" });
  expect(german.structuredContent.segments).toContain("chess");
});

test("it asks about each doubt at which the command stops", async ({ page }) => {
  await page.goto("try/");
  await drop(page, {
    "giftgenius.toml": 'shop.currency = "EUR"',
    "list.csv": "title,shelf stock,promo code,sale price,sale end,price\nMug,2,A1,5,01/02/2099,19,90\nCap,0,,,,7\nHat,1,,half,,9\n",
    "woo.csv": "ID,Type,Name,Tax status,Tax class,Regular price\n1,simple,Pen,taxable,,5\n",
  });
  await answer(page, { "19,90 with no quotation marks": "join" });
  await answer(page, { "“shelf stock” holds": "stock" });
  await answer(page, { "“promo code” holds": "ignore" });
  await answer(page, { "Sale dates": "day-first" });
  await answer(page, { "Rows in doubt": "true" });
  await answer(page, { "Tax to add": "0" });
  await ready(page, "2 products are ready");
});

test("an unpacked update reaches a shopper through a server that answers by the files' dates", async ({ page, host }) => {
  const shopper = await (await page.context().browser().newContext()).newPage();
  for (const price of ["25", "28"]) {
    await page.goto("try/");
    await drop(page, { "giftgenius.toml": 'shop.currency = "EUR"', "products.csv": SHOP_CSV.replace("25.00", price) });
    await ready(page, "4 products are ready");
    const zip = join(host.folder, "update.zip");
    writeFileSync(zip, await download(page, "Any website"));
    execFileSync("unzip", ["-oq", zip, "-d", join(host.folder, "dated")]);
    await shopper.goto(`${host.url}dated/`);
    await expectChessGifts(shopper, `€${price}`);
    // A zip counts time in steps of two seconds.
    await page.waitForTimeout(2000);
  }
  await shopper.context().close();
});

test("it asks for columns and the decimal mark, and next week's export is one drop", async ({ page }) => {
  const sheet = (price) => `Ding;Kohle\nChess clock;${price}\n`;
  await page.goto("try/");
  await page.locator("#files").setInputFiles({ name: "list.csv", mimeType: "text/csv", buffer: Buffer.from(sheet("1,800")) });
  await answer(page, { "Title column": "Ding", "Price column": "Kohle" });
  await answer(page, { Currency: "EUR" });
  await answer(page, { "Decimal mark": "comma" });
  await answer(page, { "Shop address": SHOP }, "Use this address");
  await ready(page, "1 product is ready");
  await expect(page.getByRole("row", { name: "Under €10" })).toHaveText(/1$/);
  const zip = await download(page, "Any website");

  await page.reload();
  await expect(page.locator("#carried")).toContainText(`${SHOP}, EUR, decimal comma`);
  await drop(page, { "next.csv": sheet("2,500") + "Teapot;3,000\n" });
  await ready(page, "2 products are ready");

  await button(page, "Forget them").click();
  await expect(page.getByRole("heading", { name: "Which column is which?" })).toBeFocused();
  await page.reload();
  await expect(page.locator("#carried")).toBeHidden();
  await drop(page, { "giftgenius-static.zip": zip, "next.csv": sheet("2,500") });
  await ready(page, "1 product is ready");
});

test("changed settings reach the finder, and an impossible one can be corrected", async ({ page }) => {
  await importShop(page);
  await expectChessGifts(page);
  await page.getByText("Shop and import settings").click();
  await answer(page, { "Tax to add": "10", "Text encoding": "klingon" }, "Import again");
  await expect(page.getByRole("alert")).toContainText('"klingon" is not an encoding');
  await page.getByText("Shop and import settings").click();
  await answer(page, { "Text encoding": "" }, "Import again");
  await expectChessGifts(page, "€27.50");
  expect((await agent(page, "get_gift", { giftId: "clock" })).structuredContent.gift.price.amount).toBe(27.5);
});

test("a wrong file, a failed download and a cancelled import each leave a way on", async ({ page, context }) => {
  await context.route("**/importer.wasm*", (route) => route.abort());
  await page.goto("try/");
  await drop(page, { [`${MARKUP}.pdf`]: "%PDF-1.7" });
  await expect(page.getByRole("alert")).toContainText("importer.wasm could not be downloaded");
  await context.unroute("**/importer.wasm*");
  await button(page, "Try again").click();
  await expect(page.getByRole("alert")).toContainText(`${MARKUP}.pdf: it is not a product export`);

  await context.route("**/importer.wasm*", () => {});
  await drop(page, { "products.csv": SHOP_CSV });
  await button(page, "Cancel").click();
  await expect(page.getByText("Drop your export here")).toBeVisible();
  await context.unroute("**/importer.wasm*");
  await drop(page, { "list.csv": "title,price\nTeapot,20 EUR\n" });
  await ready(page, "1 product is ready");

  await context.route("**/shop-files.json", (route) => route.fulfill({ status: 503 }), { times: 1 });
  await openTab(page, "Install");
  await button(page, "Download the").click();
  await expect(page.locator("#download")).toContainText("could not be downloaded");
  expect(unzip(await download(page, "Any website"))).toHaveProperty(["giftgenius.js"]);
});

for (const colorScheme of ["light", "dark"]) {
  for (const width of [1280, 320]) {
    test(`every state is accessible, ${colorScheme} at ${width} px`, async ({ page, context }) => {
      test.slow();
      await page.emulateMedia({ colorScheme, reducedMotion: "reduce" });
      await page.setViewportSize({ width, height: 800 });
      const check = async (state, sign) => {
        await expect(sign.first()).toBeVisible({ timeout: 60_000 });
        const folder = process.env.GIFTGENIUS_SCREENSHOTS;
        if (folder) await page.screenshot({ path: `${folder}/try-${state}-${colorScheme}-${width}.png`, fullPage: true });
        const { violations } = await new AxeBuilder({ page }).setLegacyMode().analyze();
        expect.soft(violations.flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.target}`)), state).toEqual([]);
        expect.soft(await page.evaluate(() => document.documentElement.scrollWidth), state).toBeLessThanOrEqual(width);
      };
      const wasm = Promise.withResolvers();
      await context.route("**/importer.wasm*", (route) => wasm.promise.then(() => route.continue()));
      await page.goto("try/");
      await check("start", page.locator("#drop"));
      await drop(page, { "notes.pdf": "%PDF-1.7" });
      await check("working", button(page, "Cancel"));
      wasm.resolve();
      await check("failed", page.getByRole("alert"));
      const goods = "Yoga mat,Tent,Guitar strap,Dog leash,Garden trowel,Chef knife,Lipstick,Wine glass,Sketchbook,Headphones,Zorp".split(",");
      const rows = goods.map((title, index) => `g${index},${title},,${9 + index * index * 3}.50,,1,,\n`);
      await drop(page, { "products.csv": `${SHOP_CSV}${rows.join("")}mug,Mug,,call us,,1,,\n` });
      await check("question", button(page, "Continue"));
      await answer(page, { Currency: "EUR" });
      await expectChessGifts(page);
      await check("ready", cards(page));
      await page.locator("#report details").evaluateAll((all) => all.forEach((details) => (details.open = true)));
      await check("opened", button(page, "Import again"));
      await button(page, "Save as a test").click();
      await openTab(page, "Products");
      await page.getByLabel("Search the products").fill("clock");
      await button(page.locator("#products"), "Digital Chess Clock").click();
      await button(page, "Hide").click();
      await check("products", page.getByText("It is left out: Hidden by you."));
      await button(page, "Retag").click();
      await check("retag", button(page, "Apply"));
      await page.keyboard.press("Escape");
      await page.getByLabel("Add to a campaign").selectOption("new");
      await check("rules", page.getByLabel("Last day"));
      await openTab(page, "Tests");
      await check("tests", button(page, "Accept these gifts"));
      await openTab(page, "Look");
      await check("look", page.locator("#contrast"));
      await download(page, "Any website");
      await check("install", page.locator("#download code"));
      await page.reload();
      await check("returning", page.locator("#carried"));
    });
  }
}
