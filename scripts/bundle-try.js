// Writes dist/try from wasm-bindgen's output.
// usage: node scripts/bundle-try.js GLUE [--dev], where GLUE.js and GLUE_bg.wasm exist

import { createHash } from "node:crypto";
import { mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { resolve } from "node:path";
import { buildSync } from "esbuild";

const [glue, flag] = process.argv.slice(2);
if (!glue) throw new Error("usage: node scripts/bundle-try.js GLUE [--dev]");

rmSync("dist/try", { recursive: true, force: true });
mkdirSync("dist/try", { recursive: true });

/** Writes a file, and gives its address from the page. @param {string} name @param {Uint8Array} content */
function write(name, content) {
  writeFileSync(`dist/try/${name}`, content);
  return `${name}?v=${createHash("sha256").update(content).digest("hex").slice(0, 16)}`;
}

/** @param {string} entry @param {Record<string, string>} addresses The constants that it declares. */
function bundle(entry, addresses = {}) {
  const [output] = buildSync({
    entryPoints: [`try/web/${entry}`],
    alias: { "#importer": resolve(`${glue}.js`) },
    define: Object.fromEntries(Object.entries(addresses).map(([name, url]) => [name, JSON.stringify(url)])),
    bundle: true,
    format: "esm",
    minify: flag !== "--dev",
    charset: "utf8",
    target: ["es2022", "chrome123", "firefox120", "safari17.5"],
    write: false,
  }).outputFiles;
  if (!output) throw new Error(`${entry} gave no output.`);
  return output.contents;
}

const WASM_URL = write("importer.wasm", readFileSync(`${glue}_bg.wasm`));
const WORKER_URL = write("worker.js", bundle("worker.ts", { WASM_URL }));
const page = readFileSync("try/web/index.html", "utf8")
  .replace("try.js", write("try.js", bundle("main.ts", { WORKER_URL })))
  .replace("try.css", write("try.css", bundle("try.css")));
writeFileSync("dist/try/index.html", page);
