// Gathers the licences of everything that is compiled or bundled into the product.
// usage: node scripts/notices.js page|all, which prints them for a shop's page, or for the whole binary

import { execFileSync } from "node:child_process";
import { readFileSync, readdirSync } from "node:fs";
import { dirname, join } from "node:path";
import { build } from "esbuild";

/** @typedef {{name: string, version: string, license: string, folder: string}} Library */

const scope = process.argv[2];
if (scope !== "page" && scope !== "all") throw new Error("usage: node scripts/notices.js page|all");
const cargo = (/** @type {string} */ line) => execFileSync("cargo", line.split(" "), { encoding: "utf8", maxBuffer: 2 ** 28 });

/** @param {string} names @param {string} target @returns {Library[]} */
function crates(names, target) {
  const packages = names.replace(/\S+/g, "--package $&");
  const used = new Set(cargo(`tree --locked ${packages} --target ${target} --edges normal,no-proc-macro --prefix none`).match(/^\S+ \S+/gm));
  /** @type {(Library & {source: string | null, manifest_path: string})[]} */
  const known = JSON.parse(cargo(`metadata --locked --format-version 1 --filter-platform ${target}`)).packages;
  return known.filter((it) => it.source && used.has(`${it.name} v${it.version}`)).map((it) => ({ ...it, folder: dirname(it.manifest_path) }));
}

/** What the chat's preview page bundles. @returns {Promise<Library[]>} */
async function scripts() {
  const { metafile } = await build({ entryPoints: ["web/src/chat/preview/main.ts"], bundle: true, format: "esm", write: false, metafile: true });
  const folders = new Set(Object.keys(metafile.inputs).flatMap((file) => /^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(file) ?? []));
  return [...folders].map((folder) => ({ ...JSON.parse(readFileSync(join(folder, "package.json"), "utf8")), folder }));
}

/** @param {string} folder @param {boolean} recursive */
function licencesIn(folder, recursive) {
  const files = readdirSync(folder, { withFileTypes: true, recursive }).filter((file) => file.isFile() && /^(licen[cs]e|copying|notice)/i.test(file.name));
  return files.map((file) => readFileSync(join(file.parentPath, file.name), "utf8").trim());
}

const WASM = "wasm32-unknown-unknown";
const host = /^host: (.+)/m.exec(cargo("--version --verbose"))?.[1] ?? "";
const libraries =
  scope === "page"
    ? crates("giftgenius-widget giftgenius-page-engine", WASM)
    : [...crates("giftgenius-widget giftgenius-page-engine giftgenius-try", WASM), ...crates("giftgenius", host), ...(await scripts())];

/** @type {Map<string, Set<string>>} Each text, and the libraries that carry it. */
const texts = new Map();
for (const { name, version, license, folder } of libraries) {
  // A crate that wraps a C library may keep the licence beside that library's source.
  const own = licencesIn(folder, false).length ? licencesIn(folder, false) : licencesIn(folder, true);
  for (const text of own.length ? own : ["These ship no licence file. Their licences are the standard texts of those names."]) {
    texts.set(text, (texts.get(text) ?? new Set()).add(`${name} ${version} (${license})`));
  }
}

const sections = [...texts].map(([text, names]) => `${[...names].sort().join("\n")}\n\n${text}`).sort();
const own = ["LICENSE", "THIRD-PARTY-NOTICES.md"].map((file) => readFileSync(file, "utf8").trim());
console.log([...own, ...sections].join(`\n\n${"=".repeat(80)}\n\n`));
