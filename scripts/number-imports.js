// Replaces the hashes in wasm-bindgen's names with counters of the same length, since hashes do not compress.
// usage: node scripts/number-imports.js GLUE, where GLUE.js and GLUE_bg.wasm exist

import { readFileSync, writeFileSync } from "node:fs";

const HASH = /(?<=__wbg_\w+_|__wbindgen_\w+_|invoke__h)[\da-f]{16}/g;
/** @type {string[]} */
const hashes = [];
for (const file of [`${process.argv[2]}.js`, `${process.argv[2]}_bg.wasm`]) {
  const number = (/** @type {string} */ hash) => String(hashes.indexOf(hash) + 1 || hashes.push(hash)).padStart(hash.length, "0");
  writeFileSync(file, readFileSync(file, "latin1").replace(HASH, number), "latin1");
}
