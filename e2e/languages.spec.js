// A shop's languages: which are offered, what a visitor downloads, and a right-to-left page.

import { writeFileSync } from "node:fs";
import { showWidget } from "./chat-support.js";
import { cards, expect, giftgenius, keepPicture, request, search, serve, shownIds } from "./support.js";
import { test } from "./sites.js";

const ARABIC = `id,title,description,price
watch,ساعة يد جلدية (Classic 42),ساعة أنيقة بحزام من الجلد الطبيعي تناسب العمل والمناسبات.,180
gold,ساعة ذهبية فاخرة,ساعة مطلية بالذهب مع علبة هدايا.,900
pot,إبريق الشاي المغربي,إبريق من النحاس يكفي لستة أكواب.,120
`;

test("an Arabic shop is searched by its own words, says what it did not understand, and is laid out from the right", async ({ page, openSite }) => {
  const site = await openSite({ csv: ARABIC, currency: "AED" });
  const isMirrored = async () => {
    const [card, heart] = await Promise.all([cards(page).first().boundingBox(), cards(page).first().locator(".save").boundingBox()]);
    return heart.x < card.x + card.width / 2;
  };
  for (const body of [`<div lang="ar" dir="rtl">${site.snippet()}</div>`, site.snippet('locale="ar"')]) {
    await page.goto(site.page(body));
    await search(page, "أريد الساعة لأبي بأقل من ٢٠٠ درهم");
    await expect.poll(async () => (await shownIds(page))[0]).toBe("watch");
    await expect(cards(page).first()).toContainText("its name says");
    expect(await shownIds(page)).not.toContain("gold");
    await expect(page.getByText("Dislikes and ages were not understood")).toBeVisible();
    expect(await isMirrored()).toBe(true);
  }
  await keepPicture(page, "right-to-left", { fullPage: true });
  await page.locator("gift-genius").evaluate((finder) => finder.setAttribute("dir", "ltr"));
  await expect.poll(isMirrored).toBe(false);
});

test("in a chat, an Arabic host gets its cards and details from the right", async ({ page }, info) => {
  const [csv, catalog] = [info.outputPath("shop.csv"), info.outputPath("catalog")];
  writeFileSync(csv, ARABIC);
  giftgenius("import", csv, "--currency", "AED", "--out", catalog);
  const server = await serve(["--catalog", catalog, "--chat-preview"]);
  const watches = { ...request(["general"]), wanted: ["ساعة"], locale: "ar", budget: { min: 0, max: 1000, currency: "AED" } };
  const widget = await showWidget(page, server.url, "recommend_gifts", watches, { context: { locale: "ar-AE" } });
  await expect(cards(widget).nth(1)).toBeVisible();
  const [first, second] = await Promise.all([0, 1].map((at) => cards(widget).nth(at).boundingBox()));
  expect(first.x).toBeGreaterThan(second.x);
  await expect(widget.getByRole("button", { name: "Undo" })).toHaveCount(0);
  await keepPicture(page, "right-to-left-chat", { fullPage: true });
  await cards(widget).first().locator(".open").click();
  await expect(widget.locator("#email")).toBeVisible();
  expect(await widget.locator("html").evaluate((root) => root.scrollWidth <= root.clientWidth)).toBe(true);
  await keepPicture(page, "right-to-left-chat-details", { fullPage: true });
  await server.stop();
});

test("a shop's own page offers its languages, and a visitor downloads only the one in use", async ({ page, openSite }) => {
  const csv = "id,title,price\npot,Théière en fonte,30\nrod,Canne à pêche,40\n";
  const site = await openSite({ csv, currency: "EUR", settings: 'shop.languages = ["nl"]' });
  await page.addInitScript(() => Object.defineProperty(navigator, "language", { value: "de-DE" }));
  await page.goto(site.gifts);
  await expect(page.locator("#language option")).toHaveText(["English", "Français", "Nederlands"]);
  await search(page, "mon père adore la pêche, 50 euros max");
  await expect.poll(async () => (await shownIds(page))[0]).toBe("rod");
  const languages = site.requests.flatMap(({ url }) => /(?:lexicon|assets\/words)-([a-z]+)/.exec(url.pathname)?.[1] ?? []);
  expect(new Set(languages)).toEqual(new Set(["fr"]));
});
