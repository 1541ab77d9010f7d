// Writes dist/ from wasm-bindgen's output.
// usage: node scripts/bundle-web.js INTERFACE ENGINE [--dev], where NAME.js and NAME_bg.wasm exist for both.
// Without --dev it also takes their JavaScript builds from plain/ beside them, and the reader of older catalogs from ../upgrade/.

import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { readFileSync, readdirSync } from "node:fs";
import { basename, dirname, resolve } from "node:path";
import { brotliCompressSync } from "node:zlib";
import { LANGUAGES, VERSION, bundle, defining, glueAs, loaderWords, writeFolder } from "./bundling.js";

/** In bytes, after brotli. CI fails above them; elsewhere the build only warns, since another compiler may land higher. */
const BUDGETS = { loader: 8_500, engine: 286_000, interface: 218_000 };

const [widgetGlue, engineGlue, flag] = process.argv.slice(2);
if (!widgetGlue || !engineGlue) throw new Error("usage: node scripts/bundle-web.js INTERFACE ENGINE [--dev]");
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

const WASM_GLUES = [glueAs("#wasm", resolve(`${widgetGlue}.js`)), glueAs("#engine", resolve(`${engineGlue}.js`))];
const PLAIN_GLUES = [
  glueAs("#wasm", resolve(dirname(widgetGlue), "plain/entry.js")),
  glueAs("#engine", resolve(dirname(engineGlue), "plain/entry.js")),
  glueAs("#upgrade", resolve(dirname(engineGlue), "../upgrade/plain/entry.js")),
];

/** Bundles a script of web/src. @param {string} entry @param {Record<string, unknown>} constants */
function script(entry, constants = {}, glues = WASM_GLUES) {
  return bundle(`web/src/${entry}`, { format: "esm", plugins: [cssAsText, ...glues], define: defining(constants) });
}

/** The widget's words in each language but English, which is in the wasm. */
function addWords() {
  const add = (/** @type {string} */ code) => basename(addAsset(`words-${code}`, "txt", readFileSync(`data/${code}/interface.toml`)));
  return Object.fromEntries(LANGUAGES.filter((code) => code !== "en").map((code) => [code, add(code)]));
}

const [widgetWasm, engineWasm] = [readFileSync(`${widgetGlue}_bg.wasm`), readFileSync(`${engineGlue}_bg.wasm`)];
/** A development build is not split. @param {string} name @param {string} glue */
const addRest = (name, glue) => (isDev ? undefined : basename(addAsset(`${name}-rest`, "wasm", readFileSync(`${dirname(glue)}/rest.wasm`))));
const WORKER = String(await script("engine/worker.ts"));
const ASSETS = {
  storefront: basename(addAsset("storefront", "js", await script("storefront/index.ts"))),
  upgrade: isDev ? undefined : basename(addAsset("upgrade", "js", await script("upgrade.ts", {}, PLAIN_GLUES))),
  words: addWords(),
  engineRest: addRest("engine", engineGlue),
  widgetRest: addRest("widget", widgetGlue),
};
const runtime = await script("runtime.ts", { ASSETS });
const client = await script("engine/client.ts", { ASSETS: { ...ASSETS, words: undefined }, WORKER });
const plain = !isDev && (await script("plain.ts", { ASSETS: { ...ASSETS, engineRest: undefined, widgetRest: undefined }, WORKER: "" }, PLAIN_GLUES));
/** @type {{name: string}[]} */
const tools = JSON.parse(readFileSync("crates/contract/tools.json", "utf8"));
const BUILT_IN_TOOLS = tools.map((tool) => tool.name);
const siteTools = await script("site-tools/index.ts", { BUILT_IN_TOOLS });
addAsset("all-in-one", "js", await script("all-in-one.ts", { ASSETS, WORKER, BUILT_IN_TOOLS }));
const first = {
  client: addAsset("client", "js", client),
  engine: addAsset("engine", "wasm", engineWasm),
  runtime: addAsset("runtime", "js", runtime),
};
const loader = await script("loader.ts", {
  VERSION,
  WORDS: loaderWords(),
  ASSETS: {
    ...first,
    widget: addAsset("widget", "wasm", widgetWasm),
    plain: plain ? addAsset("plain", "js", plain) : undefined,
    launcher: addAsset("launcher", "js", await script("launcher.ts")),
    siteTools: addAsset("site-tools", "js", siteTools),
    outputSchemas: addAsset("output-schemas", "js", await script("output-schemas.ts")),
  },
});
// The manifest has no such link, since the browser could answer it with an old one from its cache.
const preloads = Object.values(first)
  .map((path) => `<link ${path.endsWith(".js") ? 'rel="modulepreload"' : 'rel="preload" as="fetch" crossorigin'} href="${path}" />`)
  .join("");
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
  checkSize("the engine", BUDGETS.engine, [engineWasm, client]);
  checkSize("the interface", BUDGETS.interface, [widgetWasm, runtime]);
}
