// Builds each contender's static site under target/bench, and serves them all alike.

import { execFileSync, spawn } from "node:child_process";
import { createHash } from "node:crypto";
import { once } from "node:events";
import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { dirname, extname, join, resolve } from "node:path";
import { brotliCompressSync, constants } from "node:zlib";
import { buildSync } from "esbuild";
import { PRICE_BAND } from "./peers/pagefind.js";
import { SHARD_SIZE } from "./peers/prebuilt.js";
import { FIRST, sheet } from "./products.js";
import { type } from "./typist.js";

/** @typedef {import("./products.js").Product} Product @typedef {import("./products.js").Request} Request */

export const BINARY = resolve(process.env.GIFTGENIUS_BIN || "target/release/giftgenius");
const PACKED = "target/bench/brotli";
/** Brotli's best level would take many minutes on a peer's largest index. */
const LARGEST_AT_BEST = 8_000_000;
/** @type {Record<string, string>} */
const TYPES = { ".html": "text/html; charset=utf-8", ".js": "text/javascript", ".wasm": "application/wasm" };

/** @param {string} path @param {string | Uint8Array} content */
function put(path, content) {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, content);
}

/** A figure of a running process in megabytes, on Linux. @param {number | undefined} pid @param {"VmHWM" | "VmRSS"} figure */
export function memoryOf(pid, figure) {
  try {
    return (Number(new RegExp(`${figure}:\\s*(\\d+)`).exec(readFileSync(`/proc/${pid}/status`, "utf8"))?.[1]) * 1024) / 1e6 || 0;
  } catch {
    return 0;
  }
}

/** @param {Request} first */
const typist = (first) => `<script type="module">(${type})(${JSON.stringify(first.text)})</script>`;

/** Runs in the page: an agent's two calls, and a line for each gift. @param {string} description */
async function askAsAgent(description) {
  const { structuredContent } = await window.GiftGenius.callTool("profile_to_segments", { description });
  const list = await window.GiftGenius.callTool("recommend_gifts", { occasion: "other", .../** @type {object} */ (structuredContent) });
  const { items } = /** @type {{items: {title: string}[]}} */ (list.structuredContent);
  document.body.append(...items.map(({ title }) => Object.assign(document.createElement("article"), { textContent: title })));
}

/** Imports and exports with the binary, and gives what the import took. @param {string} folder @param {Product[]} products */
export async function buildOurs(folder, products, first = FIRST) {
  const [csv, catalog, site] = [join(folder, "shop.csv"), join(folder, "catalog"), join(folder, "giftgenius")];
  for (const old of [catalog, site]) rmSync(old, { recursive: true, force: true });
  put(csv, sheet(products));
  const flags = ["--currency", "USD", "--shop-url", "https://shop.example", "--out", catalog];
  const [began, importer] = [performance.now(), spawn(BINARY, ["import", csv, ...flags], { stdio: "ignore" })];
  let megabytes = 0;
  const watch = setInterval(() => (megabytes = Math.max(megabytes, memoryOf(importer.pid, "VmHWM"))), 20);
  const [code] = await once(importer, "close").finally(() => clearInterval(watch));
  const seconds = (performance.now() - began) / 1000;
  if (code) throw new Error(`${csv} was not imported. Run giftgenius import on it to see why.`);
  execFileSync(BINARY, ["export", "--catalog", catalog, "--out", site]);
  const opening = '<!doctype html><html lang="en"><script type="module" src="../giftgenius/giftgenius.js"></script>';
  const preloads = readFileSync(join(site, "index.html"), "utf8").match(/<link rel="(module)?preload".*?>/g)?.join("") ?? "";
  put(join(site, "bench.html"), `${opening}${preloads}<gift-genius loading="eager"></gift-genius>${typist(first)}`);
  const agent = `<script type="module">(${askAsAgent})(${JSON.stringify(first.text)})</script>`;
  put(join(folder, "agent/bench.html"), `${opening}<body>${agent}`);
  return { seconds, megabytes };
}

/** @param {string} folder @param {Product[]} products */
async function buildPagefind(folder, products) {
  const pagefind = await import("pagefind");
  const { index } = await pagefind.createIndex();
  for (const { id, title, description, price } of products) {
    const [meta, filters] = [{ title, price: String(price) }, { band: [String(Math.floor(price / PRICE_BAND))] }];
    await index?.addCustomRecord({ url: id, content: `${title} ${description}`, language: "en", meta, filters });
  }
  const outputPath = join(folder, "pagefind/index");
  rmSync(outputPath, { recursive: true, force: true });
  await index?.writeFiles({ outputPath });
  await pagefind.close();
  return { opening: "open()", preloads: '<link rel="modulepreload" href="index/pagefind.js">' };
}

/** @param {string} folder @param {Product[]} products @param {string} name */
async function buildPrebuilt(folder, products, name) {
  put(join(folder, "prices.json"), JSON.stringify(products.map(({ price }) => price)));
  for (let at = 0; at < products.length; at += SHARD_SIZE) {
    put(join(folder, `text/${at / SHARD_SIZE}.json`), JSON.stringify(products.slice(at, at + SHARD_SIZE)));
  }
  put(join(folder, name, "index.txt"), (await import(`./peers/${name}.js`)).build(products));
  const preloads = ["index.txt", "../prices.json"].map((file) => `<link rel="preload" as="fetch" crossorigin href="${file}">`);
  return { opening: "withText(open)", preloads: preloads.join("") };
}

/**
 * Writes a library's `bench.html`, which draws `markup`, and its `bare.html`.
 * @param {string} folder @param {Product[]} products @param {string} name @param {Request} first @param {import("./peer-page.js").Markup} markup
 */
export async function buildPeer(folder, products, name, first, markup) {
  const build = { pagefind: buildPagefind, floor: () => ({ opening: "open()", preloads: "" }) }[name] ?? buildPrebuilt;
  const { opening, preloads } = await build(folder, products, name);
  const pages = {
    bench: { call: `drawFinder(peer, first, ${JSON.stringify(markup)})`, body: `<gift-genius></gift-genius>${typist(first)}` },
    bare: { call: "printLines(peer, first)", body: "" },
  };
  for (const [page, { call, body }] of Object.entries(pages)) {
    const contents = `import { open } from "./peers/${name}.js"; import { withText } from "./peers/prebuilt.js";
      import { drawFinder, printLines } from "./peer-page.js"; const first = ${JSON.stringify(first)}; window.peer = ${opening}; ${call};`;
    buildSync({ stdin: { contents, resolveDir: import.meta.dirname }, bundle: true, minify: true, format: "esm", outfile: join(folder, name, `${page}.js`) });
    put(join(folder, name, `${page}.html`), `<!doctype html><html lang="en"><script type="module" src="${page}.js"></script>${preloads}<body>${body}`);
  }
}

/** @param {Buffer} content */
export function brotli(content) {
  const kept = join(PACKED, createHash("sha1").update(content).digest("hex"));
  const params = { [constants.BROTLI_PARAM_QUALITY]: content.length > LARGEST_AT_BEST ? 9 : 11 };
  if (!existsSync(kept)) put(kept, brotliCompressSync(content, { params }));
  return readFileSync(kept);
}

/** Serves a folder with brotli. `sent` fills with each file's path and size. @param {string} folder */
export async function serveFolder(folder) {
  put(join(folder, "blank.html"), '<link rel="icon" href="data:,">');
  /** @type {Map<string, Buffer>} */
  const files = new Map();
  /** @type {{path: string, bytes: number}[]} */
  const sent = [];
  // Isolation gives the page its finest clock.
  const headers = { "content-encoding": "br", "cross-origin-opener-policy": "same-origin", "cross-origin-embedder-policy": "require-corp" };
  const server = createServer((request, response) => {
    const path = decodeURI(new URL(request.url ?? "", "http://127.0.0.1").pathname);
    if (!existsSync(join(folder, path))) return void response.writeHead(404).end();
    const body = files.get(path) ?? brotli(readFileSync(join(folder, path)));
    files.set(path, body);
    sent.push({ path, bytes: body.length });
    response.writeHead(200, { ...headers, "content-type": TYPES[extname(path)] ?? "application/octet-stream" }).end(body);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const { port } = /** @type {import("node:net").AddressInfo} */ (server.address());
  return { url: `http://127.0.0.1:${port}/`, sent, close: () => server.close().closeAllConnections() };
}
