// Writes dist/ from wasm-bindgen's output.
// usage: node scripts/bundle-web.js GLUE [--dev], where GLUE.js and GLUE_bg.wasm exist.
// Without --dev it also takes the JavaScript build from plain/ beside them, and the reader of older catalogs from ../upgrade/.

import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { readFileSync, readdirSync } from "node:fs";
import { basename, dirname, resolve } from "node:path";
import { brotliCompressSync } from "node:zlib";
import { LANGUAGES, VERSION, bundle, defining, glueAs, loaderWords, writeFolder } from "./bundling.js";

/** In bytes, after brotli. CI fails above them; elsewhere the build only warns, since another compiler may land higher. */
const BUDGETS = { loader: 8_200, engine: 480_000 };

const [glue, flag] = process.argv.slice(2);
if (!glue) throw new Error("usage: node scripts/bundle-web.js GLUE [--dev]");
const isDev = flag === "--dev";

/** @type {Map<string, string | Uint8Array>} The files of dist/, written together once all are built. */
const files = new Map();

/**
 * Adds a file that may be cached for ever, and gives its path from the page.
 * @param {string} name @param {string} extension @param {Uint8Array} content
 */
function addAsset(name, extension, content) {
  const path = `assets/${name}-${createHash("sha256").update(content).digest("hex").slice(0, 16)}.${extension}`;
  files.set(`web/${path}`, content);
  return path;
}

/** @type {import("esbuild").Plugin} */
const cssAsText = {
  name: "css-as-text",
  setup(builder) {
    builder.onLoad({ filter: /\.css$/ }, async ({ path }) => ({ contents: await bundle(path), loader: "text" }));
  },
};

/** Adds each `art/NAME.svg` that the demo catalog names. */
function addArt() {
  const set = JSON.parse(readFileSync(new URL(import.meta.resolve("@iconify-json/fluent-emoji-flat/icons.json")), "utf8"));
  for (const csv of readdirSync("static/demo").filter((file) => file.endsWith(".csv"))) {
    for (const [path, name = ""] of readFileSync(`static/demo/${csv}`, "utf8").matchAll(/\bart\/([\w-]+)\.svg/g)) {
      const icon = set.icons[name] ?? set.icons[set.aliases?.[name]?.parent];
      if (!icon) throw new Error(`static/demo/${csv} names ${path}, which Fluent Emoji Flat does not have.`);
      const box = `0 0 ${icon.width ?? set.width} ${icon.height ?? set.height}`;
      const credit = "<!-- Fluent Emoji, (c) Microsoft Corporation, MIT licence -->";
      files.set(path, `<svg xmlns="http://www.w3.org/2000/svg" viewBox="${box}">${credit}${icon.body}</svg>\n`);
    }
  }
}

/** @param {string} what @param {number} budget @param {Uint8Array[]} parts */
function checkSize(what, budget, parts) {
  const size = parts.reduce((sum, part) => sum + brotliCompressSync(part).length, 0);
  console.log(`${what}: ${size} bytes after brotli, with a budget of ${budget}`);
  if (size <= budget) return;
  console.error(`${what}: ${size - budget} bytes over the budget`);
  if (process.env.CI) process.exitCode = 1;
}

/**
 * Bundles a script of web/src.
 * @param {string} entry @param {Record<string, unknown>} constants @param {string} [glue] What `#wasm` stands for.
 */
function script(entry, constants = {}, glue) {
  const plugins = glue ? [cssAsText, glueAs("#wasm", glue)] : [cssAsText];
  return bundle(`web/src/${entry}`, { format: "esm", plugins, define: defining(constants) });
}

/** The widget's words in each language but English, which is in the wasm. */
function addWords() {
  const add = (/** @type {string} */ code) => basename(addAsset(`words-${code}`, "txt", readFileSync(`data/${code}/interface.toml`)));
  return Object.fromEntries(LANGUAGES.filter((code) => code !== "en").map((code) => [code, add(code)]));
}

const wasm = readFileSync(`${glue}_bg.wasm`);
const besideRuntime = {
  ASSETS: { storefront: basename(addAsset("storefront", "js", await script("storefront/index.ts"))), words: addWords() },
};
const runtime = await script("runtime.ts", besideRuntime, resolve(`${glue}.js`));
const plain = !isDev && (await script("runtime.ts", besideRuntime, resolve(dirname(glue), "plain/entry.js")));
const upgradeGlue = glueAs("#upgrade", resolve(dirname(glue), "../upgrade/plain/entry.js"));
const upgrade = !isDev && (await bundle("web/src/upgrade.ts", { format: "esm", plugins: [upgradeGlue] }));
/** @type {{name: string}[]} */
const tools = JSON.parse(readFileSync("crates/contract/tools.json", "utf8"));
const BUILT_IN_TOOLS = tools.map((tool) => tool.name);
const siteTools = await script("site-tools/index.ts", { BUILT_IN_TOOLS });
addAsset("all-in-one", "js", await script("all-in-one.ts", { ...besideRuntime, BUILT_IN_TOOLS }, resolve(`${glue}.js`)));
const first = { runtime: addAsset("runtime", "js", runtime), wasm: addAsset("widget", "wasm", wasm) };
const loader = await script("loader.ts", {
  VERSION,
  WORDS: loaderWords(),
  ASSETS: {
    ...first,
    plain: plain ? addAsset("plain", "js", plain) : undefined,
    upgrade: upgrade ? addAsset("upgrade", "js", upgrade) : undefined,
    launcher: addAsset("launcher", "js", await script("launcher.ts")),
    siteTools: addAsset("site-tools", "js", siteTools),
    outputSchemas: addAsset("output-schemas", "js", await script("output-schemas.ts")),
  },
});
// The manifest has no such link, since the browser could answer it with an old one from its cache.
const preloads = `<link rel="modulepreload" href="${first.runtime}" /><link rel="preload" as="fetch" crossorigin href="${first.wasm}" />`;
const page = readFileSync("index.html", "utf8")
  .replace(/<link data-trunk.*/, preloads)
  .replace("page.css", addAsset("page", "css", await bundle("static/page.css")));

files.set("web/giftgenius.js", loader).set("web/index.html", page).set("web/icon.svg", readFileSync("static/icon.svg"));
files.set("web/giftgenius.d.ts", readFileSync("web/src/giftgenius.d.ts"));
files.set("web/notices.txt", execFileSync("node", ["scripts/notices.js", "page"]));
for (const file of readdirSync("static/examples")) files.set(`web/examples/${file}`, readFileSync(`static/examples/${file}`));
addArt();

for (const folder of ["web/", "art/"]) {
  const inside = [...files].filter(([path]) => path.startsWith(folder));
  writeFolder(`dist/${folder}`, new Map(inside.map(([path, content]) => [path.slice(folder.length), content])));
}

if (!isDev) {
  checkSize("giftgenius.js", BUDGETS.loader, [loader]);
  checkSize("wasm, glue and styles", BUDGETS.engine, [wasm, runtime]);
}
