// Builds each contender's static site under target/bench, and serves them all alike.

import { execFileSync, spawn } from "node:child_process";
import { createHash } from "node:crypto";
import { once } from "node:events";
import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { dirname, extname, join, resolve } from "node:path";
import { brotliCompressSync, constants } from "node:zlib";
import { buildSync } from "esbuild";
import { SHARD_SIZE } from "./peer-page.js";
import { FIRST, sheet } from "./products.js";
import { type } from "./typist.js";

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

/** Imports and exports with the binary, and gives what the import took. @param {string} folder @param {import("./products.js").Product[]} products */
export async function buildOurs(folder, products) {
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
  const page = (/** @type {string} */ attributes) => `<!doctype html><html lang="en"><script type="module" src="../giftgenius/giftgenius.js"></script>
    <gift-genius catalog="../giftgenius/catalog/" loading="eager" ${attributes}></gift-genius>`;
  put(join(site, "bench.html"), `${page("")}<script type="module">(${type})(${JSON.stringify(FIRST.text)})</script>`);
  put(join(folder, "prefilled/bench.html"), page(`description="${FIRST.text}" auto-search`));
  return { seconds, megabytes };
}

/** @param {string} folder @param {import("./products.js").Product[]} products @param {string} name */
export async function buildPeer(folder, products, name) {
  put(join(folder, "prices.json"), JSON.stringify(products.map(({ price }) => price)));
  for (let at = 0; at < products.length; at += SHARD_SIZE) {
    put(join(folder, `text/${at / SHARD_SIZE}.json`), JSON.stringify(products.slice(at, at + SHARD_SIZE)));
  }
  put(join(folder, name, "index.txt"), (await import(`./peers/${name}.js`)).build(products));
  const contents = `import { open } from "./peers/${name}.js"; import { start } from "./peer-page.js";
    window.peer = start(open, ${JSON.stringify(FIRST)});`;
  buildSync({ stdin: { contents, resolveDir: import.meta.dirname }, bundle: true, minify: true, format: "esm", outfile: join(folder, name, "page.js") });
  const early = ["index.txt", "../prices.json"].map((file) => `<link rel="preload" as="fetch" crossorigin href="${file}">`);
  put(join(folder, name, "bench.html"), `<!doctype html><script type="module" src="page.js"></script>${early.join("")}<body>`);
}

/** The least that any contender could do: one script that prints five lines. @param {string} folder */
export function buildFloor(folder) {
  const lines = 'for (const line of "12345") document.body.append(Object.assign(document.createElement("article"), { textContent: line }));';
  put(join(folder, "floor/page.js"), `${lines} window.peer = async () => [];`);
  put(join(folder, "floor/bench.html"), '<!doctype html><script type="module" src="page.js"></script><body>');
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
    const path = new URL(request.url ?? "", "http://127.0.0.1").pathname;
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
