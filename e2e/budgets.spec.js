// The byte budgets, on the benchmark's catalogs, and how `serve` sends the bytes. Times belong to `make bench`.

import { readFileSync, readdirSync } from "node:fs";
import { get } from "node:http";
import { join } from "node:path";
import { buffer } from "node:stream/consumers";
import { brotliDecompressSync, gunzipSync } from "node:zlib";
import { firstAnswer, warm } from "../bench/speed/browser.js";
import { products, requests } from "../bench/speed/products.js";
import { brotli, buildOurs, serveFolder } from "../bench/speed/sites.js";
import { expect, giftgenius, test } from "./support.js";

for (const [size, budget] of [[10_000, 775_000], [100_000, 935_000]]) {
  test(`the first answer at ${size} products takes at most ${budget} bytes, and the wasm 96 MB`, async ({ browser }, info) => {
    // Importing and compressing the larger catalog takes minutes on a busy machine.
    test.setTimeout(900_000);
    const folder = info.outputPath();
    await buildOurs(folder, products(size));
    const server = await serveFolder(folder);
    const opened = await firstAnswer(browser, `${server.url}giftgenius/bench.html`);
    expect(server.sent.reduce((sum, { bytes }) => sum + bytes, 0)).toBeLessThanOrEqual(budget);
    expect(server.sent.flatMap(({ path }) => /lexicon-(\w+)/.exec(path)?.[1] ?? [])).toEqual(["en"]);
    const { wasmMegabytes } = await warm(opened, requests(200));
    expect(wasmMegabytes).toBeGreaterThan(0);
    expect(wasmMegabytes).toBeLessThanOrEqual(96);
    await opened.page.close();
    server.close();
  });
}

test("each vocabulary is at most 105 kB, also as `export --precompress` packs it", () => {
  const out = test.info().outputPath();
  giftgenius("export", "--out", out, "--precompress");
  const lexicons = readdirSync(join(out, "catalog")).filter((file) => /lexicon-\w+\.bin$/.test(file));
  expect(lexicons).toHaveLength(9);
  for (const file of lexicons) {
    const [plain, packed] = ["", ".br"].map((ending) => readFileSync(join(out, "catalog", file + ending)));
    expect(brotliDecompressSync(packed).equals(plain)).toBe(true);
    expect(Math.max(brotli(plain).length, packed.length), file).toBeLessThanOrEqual(105_000);
  }
});

test("serve compresses as the client allows, and sends no file twice", async ({ demo }) => {
  const ask = (path, headers) =>
    new Promise((done) => get(demo + path, { headers }, async (response) => done(Object.assign(response, { body: await buffer(response) }))));
  const loader = await ask("giftgenius.js");
  const path = /assets\/widget-\w+\.wasm/.exec(loader.body)[0];
  const plain = await ask(path, { "accept-encoding": "br;q=0, identity" });
  expect(plain.headers).toMatchObject({ "cache-control": "public, max-age=31536000, immutable", vary: "accept-encoding" });
  expect(gunzipSync((await ask(path, { "accept-encoding": "GZIP" })).body).equals(plain.body)).toBe(true);
  const packed = async () => (await ask(path, { "accept-encoding": "gzip, br" })).body;
  await expect.poll(async () => (await packed()).length, { timeout: 90_000 }).toBeLessThan(brotli(plain.body).length * 1.01);
  expect(brotliDecompressSync(await packed()).equals(plain.body)).toBe(true);
  expect((await ask("giftgenius.js", { "if-none-match": loader.headers.etag })).statusCode).toBe(304);
  expect((await ask(path, { "if-none-match": loader.headers.etag })).statusCode).toBe(200);
});
