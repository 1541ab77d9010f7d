// An owner at the workbench: from an export to a corrected, branded, hosted finder, and on to next week's export.

import { readFileSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { MARKUP, SHOP, SHOP_CSV, agent, button, cards, expect, giftgenius, search, shownIds } from "./support.js";
import { answer, download, drop, openTab, ready, settled, shopPage, test, unzip } from "./try-support.js";

const NAMES = "Alder Birch Cedar Dale Elm Fern Glen Heath Isle Juniper Kestrel Larch Moss Nook Oak Pine Quay Reed Sage Thorn Umber Vale Willow Yarrow Zephyr".split(" ");
const KINDS = "Teapot,Chess Set,Fishing Rod,Silk Scarf,Scented Candle,Yoga Mat,Dog Leash,Garden Trowel,Sketchbook,Christmas Ornament".split(",");
const EDITIONS = ["Coast", "Meadow", "Summit", "Harbour"];

/** A Shopify export of 1,000 ordinary products and these others. */
function shopExport(others) {
  const ordinary = EDITIONS.flatMap((edition) => NAMES.flatMap((name, at) => KINDS.map((kind) => [`${edition} ${name} ${kind}`, 10 + at, kind.includes("Christmas") ? "festive" : ""])));
  const row = ([title, price, tags = "", status = "active"]) => `${title.toLowerCase().replace(/\W+/g, "-")},${title},"${tags}",${price},${status}\n`;
  return `Handle,Title,Tags,Variant Price,Status\n${[...ordinary, ...others].map(row).join("")}`;
}

const THIS_WEEK = [
  ["The Aldous", 20],
  ["Folklore Album Poster", 18],
  ["Harbour Rovers Pennant", 15],
  ["Chipped Golf Putter", 30, "seconds"],
  ["Walnut Golf Tees", 12],
  ["Golf Towel", 9],
  ["Poker Night Set", 25],
  ["Pottery Lesson", 35],
  ["Linen Tea Towel", 14, "house"],
  ["Secret Prototype", 99, "", "draft"],
  ["Plain Bookmark", 5],
];
const NEXT_WEEK = [...THIS_WEEK.filter(([title]) => title !== "Walnut Golf Tees"), ["Dented Golf Driver", 40, "seconds"], ["Enamel Picnic Jug", 22, "house"]];

const rows = (page) => page.locator("#products .long-list .row");
const preview = (page) => page.locator("#preview gift-genius").first();

async function select(page, title) {
  await page.getByLabel("Search the products").fill(title);
  await button(rows(page), title).first().click();
}

async function correctProducts(page) {
  await page.getByRole("row", { name: "Draft or archived" }).click();
  await expect(rows(page)).toHaveText([`Secret Prototype${MARKUP}.csv, row 1011Draft or archived`]);
  await button(page, "Remove Draft or archived").click();
  await expect(rows(page).first()).toContainText(/No interest|Unsure/);

  await select(page, "The Aldous");
  await button(page, "Retag").click();
  await page.getByLabel("Search the interests").fill("astronomy");
  await page.locator("dialog").getByRole("checkbox").first().check();
  await button(page, "Apply").click();
  await expect(rows(page)).toContainText("chosen by you");
  await button(page, "Pin").click();
  await select(page, "Poker Night Set");
  await page.getByLabel("Mark as").selectOption("Adults only");
  await select(page, "Pottery Lesson");
  await page.getByLabel("Mark as").selectOption("Digital");
  await button(page, "Hide").click();
  await expect(rows(page)).toContainText("Hidden by you");
  await button(page, "↶ Undo").click();
  await expect(rows(page)).toContainText("Digital");
  await select(page, "Golf Towel");
  await page.getByLabel("Boost").selectOption("Far up");
  await select(page, "Folklore Album Poster");
  await button(page.locator("#about li", { hasText: "fairy tales" }), "Only a name").click();

  await page.getByLabel("Search the products").fill("tag:seconds");
  await page.getByLabel("Select all").check();
  await button(page, "Hide").click();
}

async function addRules(page) {
  await openTab(page, "Rules");
  await button(page, "New campaign").click();
  const campaign = page.locator(".campaign");
  await campaign.getByLabel("Occasion").selectOption("Housewarming");
  await campaign.getByLabel("Last day").fill("2099-12-24");
  await campaign.getByLabel("Name or words").fill("house");
  await button(campaign, "Add products").click();
  await expect(campaign).toContainText("tag:house1 product");
  for (const [word, meant] of [["vexie", "Harbour Rovers"], [MARKUP, ""]]) {
    await page.getByLabel("Word", { exact: true }).fill(word);
    await page.getByLabel("Means", { exact: true }).fill(meant);
    await button(page, "Teach it").click();
  }
  await expect(page.locator("#words")).toContainText(`“${MARKUP}” is only a name`);
}

async function brand(page) {
  await openTab(page, "Look");
  await page.getByLabel("Accent", { exact: true }).fill("#fc0");
  await page.getByLabel("Heading", { exact: true }).fill(MARKUP);
  await expect(page.locator("#contrast")).toContainText("1.5 : 1 · hard to read");
  await button(page, "Use a readable shade").click();
  await expect(page.locator("#contrast")).not.toContainText("hard to read");
  await page.getByLabel("Accent", { exact: true }).fill("14635A");
  await page.getByLabel("Example requests").fill("Something for a stargazer");
  await page.getByLabel("Delivery time").fill("3");
  await page.getByLabel("Order by").fill("2099-12-20");
  await page.getByLabel("Arrives by").fill("2099-12-24");
  await button(page, "Add the dates").click();
  await settled(page);
  await expect(button(preview(page), "Something for a stargazer")).toBeVisible();
}

async function expectCorrected(page, promoted) {
  await expect(page.getByRole("heading", { name: MARKUP })).toBeVisible();
  await expect(button(page, "Find gifts")).toHaveCSS("background-color", "rgb(20, 99, 90)");
  await button(page, "Something for a stargazer").click();
  await expect(cards(page).first()).toContainText(/The Aldous.*shop's own picks/s);
  const gifts = async (description) => {
    const profile = (await agent(page, "profile_to_segments", { description })).structuredContent;
    return (await agent(page, "recommend_gifts", { occasion: "other", budget: profile.openBudget, ...profile })).structuredContent.items;
  };
  const ids = async (description) => (await gifts(description)).map(({ id }) => id);
  const golf = await ids("He loves golf");
  expect([golf[0], golf.filter((id) => /chipped|dented/.test(id))]).toEqual(["golf-towel", []]);
  expect((await ids("She is a vexie"))[0]).toBe("harbour-rovers-pennant");
  expect(await ids("She loves fairy tales")).not.toContain("folklore-album-poster");
  expect(await ids("My 30-year-old son loves poker")).toContain("poker-night-set");
  expect(await ids("My 15-year-old son loves poker")).not.toContain("poker-night-set");
  expect((await agent(page, "get_gift", { giftId: "pottery-lesson" })).structuredContent.gift).toMatchObject({ delivery: "digital", price: { amount: 41.65 } });
  const picks = async (description) => (await gifts(description)).filter(({ reason }) => reason.includes("own picks")).map(({ id }) => id);
  expect((await picks("A housewarming gift")).filter((id) => promoted.includes(id)).length).toBe(promoted.length);
  expect(await picks("A birthday gift")).toEqual(["the-aldous"]);
}

test("an export becomes a corrected, branded, hosted finder, and next week's export keeps all of it", async ({ page, context, host }) => {
  test.slow();
  await page.goto("try/");
  await drop(page, { [`${MARKUP}.csv`]: shopExport(THIS_WEEK) });
  await answer(page, { Currency: "EUR", "Shop address": "shop.example/?utm_source=mail" });
  await page.getByText("Shop and import settings").click({ timeout: 60_000 });
  await answer(page, { "Tax to add": "19" }, "Import again");
  await ready(page, "1,010 products are ready");

  await search(page, "He loves golf");
  await expect.poll(() => shownIds(page)).toContain("chipped-golf-putter");
  await correctProducts(page);
  await addRules(page);
  await settled(page);
  await expect.poll(async () => (await shownIds(page))[0]).toBe("golf-towel");
  await expect(page.locator(".ranking li").first()).toHaveText("Golf Towel");
  await page.getByLabel("Why is a product here").fill("chipped");
  await button(page.locator("#why"), "Chipped Golf Putter").click();
  await expect(page.locator("#why")).toContainText("It is left out: Hidden by you.");
  await button(page, "Save as a test").click();
  await expect(button(page, "Saved as a test")).toBeVisible();
  await brand(page);

  await openTab(page, "Install");
  await page.getByRole("radio", { name: "Any website" }).check();
  await page.getByLabel("The folder’s address").fill("/bench/gifts/");
  await expect(page.locator("#download code")).toContainText('src="/bench/gifts/giftgenius.js"');
  host.put("bench", { "index.html": shopPage(await page.locator("#download code").textContent()) });
  host.put("bench/gifts", unzip(await download(page, "Any website")));
  const shopper = await context.newPage();
  await shopper.goto(`${host.url}bench/`);
  await expectCorrected(shopper, ["linen-tea-towel"]);

  await page.reload();
  await drop(page, { "products_export.csv": shopExport(NEXT_WEEK) });
  await ready(page, "1,009 products are ready");
  await expect(page.locator("#report")).toContainText("1 test finds other gifts now.");
  await openTab(page, "Tests");
  await expect(page.locator(".test")).toContainText("walnut-golf-tees GoneIt is not in this export.");
  await button(page, "Accept these gifts").click();
  await expect(page.locator(".test")).toContainText("As before");
  await openTab(page, "Install");
  await expect(page.getByLabel("The folder’s address")).toHaveValue("/bench/gifts/");
  const files = unzip(await download(page, "Any website"));
  expect(Object.values(files).some((bytes) => bytes.includes("Secret Prototype"))).toBe(false);
  host.put("bench/gifts", files);
  await shopper.reload();
  await button(shopper, "Start over").click();
  await expectCorrected(shopper, ["enamel-picnic-jug"]);

  host.put("bench", { "next.csv": shopExport(NEXT_WEEK) });
  const path = (name) => join(host.folder, "bench", name);
  const report = giftgenius("import", path("next.csv"), "--config", path("gifts/giftgenius.toml"), "--out", path("catalog"), "--json");
  expect(JSON.parse(report).warnings).toEqual([]);
  const timeless = (manifest) => ({ ...JSON.parse(manifest), importedAt: 0 });
  expect(timeless(readFileSync(path("catalog/manifest.json")))).toEqual(timeless(files["catalog/manifest.json"]));
  expect(JSON.parse(files["catalog/manifest.json"])).toMatchObject({ shop: { url: SHOP }, gifts: { deliveryDays: 3 } });
});

test("a change that cannot work is taken back, a launcher wears the look, and no table of the settings is lost", async ({ page }) => {
  await page.goto("try/");
  const settings = 'shop.currency = "EUR"\nserver.webhook_url = "https://shop.example/key"\nlook = { accent = "#14635a", launcher_label = "Gift ideas" }';
  await drop(page, { "giftgenius.toml": settings, "products.csv": SHOP_CSV });
  await ready(page, "4 products are ready");
  await openTab(page, "Products");
  await page.getByLabel("Select all").check();
  await button(page, "Hide").click();
  await expect(page.getByRole("alert")).toContainText("That change was taken back.");
  await expect(button(page, "Left out")).toHaveText("Left out 0");
  await openTab(page, "Look");
  await page.getByRole("radio", { name: "A button that opens it" }).check();
  await expect(button(page.locator(".corner"), "Gift ideas")).toHaveCSS("background-color", "rgb(20, 99, 90)");
  expect(String(unzip(await download(page, "WordPress"))["giftgenius/giftgenius.toml"])).not.toContain("/key");
  await expect(page.locator("#download code")).toHaveText("[giftgenius launcher]");
  const [file] = await Promise.all([page.waitForEvent("download"), button(page, "Save giftgenius.toml").click()]);
  expect(readFileSync(await file.path(), "utf8")).toContain('webhook_url = "https://shop.example/key"');
});

test("the page speaks the browser's language, downloads no other, and can change it", async ({ browser, baseURL }) => {
  const page = await (await browser.newContext({ locale: "de-DE", baseURL })).newPage();
  const downloaded = [];
  page.on("request", (request) => downloaded.push(...(/try\/text-(\w+)\.json/.exec(request.url())?.slice(1) ?? [])));
  await page.goto("try/");
  await expect(page.getByText("Export hier ablegen")).toBeVisible();
  await drop(page, { "products.csv": "title,price\nFishing Rod,20 EUR\n" });
  await ready(page, "1 Produkt ist bereit");
  await expect(page.getByRole("table", { name: "Produkte nach Interesse" })).toContainText("Outdoor");
  await openTab(page, "Produkte");
  await expect(rows(page)).toContainText("Angeln wegen „Fishing Rod“ im Titel");
  expect(downloaded).toEqual(["de"]);
  expect(await page.locator("#language option").count()).toBe(readdirSync("data", { withFileTypes: true }).filter((entry) => entry.isDirectory()).length);
  await page.locator("#language").selectOption("ru");
  await expect(rows(page)).toContainText("Рыбалка");
  await page.context().close();
});
