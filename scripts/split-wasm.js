// Moves the code that no first search needs out of FOLDER/widget_bg.wasm, into FOLDER/rest.wasm.
// usage: node scripts/split-wasm.js FOLDER FEATURE_FLAG..., where the wasm still has its function names
//
// A Rust function whose name ends in `_later` goes there with its async block, and so does all that only such functions
// call. Each must be `#[inline(never)]`, and its callers must wait for that file, since a call before then is a trap.

import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";

/** Binaryen writes `{{closure}}` with escapes. */
const LATER = /giftgenius_.*_later(::\\7b\\7bclosure\\7d\\7d>?)?::h\w+$/;

const [folder, ...features] = process.argv.slice(2);
if (!folder) throw new Error("usage: node scripts/split-wasm.js FOLDER FEATURE_FLAG...");
const run = (/** @type {string} */ command, /** @type {string[]} */ ...flags) =>
  execFileSync(command, ["widget_bg.wasm", ...features, ...flags], { cwd: folder, encoding: "utf8", maxBuffer: 2 ** 30 });

/** @param {string} text */
const namesIn = (text) => text.match(/(?<=\$)[^\s()]+/g) ?? [];

/** @type {Map<string, string[]>} Each function, and the names in its body. */
const bodies = new Map();
/** @type {string[]} What is exported or in a table. */
const roots = [];
for (const field of run("wasm-dis").split(/^ \((?=\w)/m)) {
  const names = namesIn(field);
  if (field.startsWith("func")) bodies.set(names[0] ?? "", names);
  else if (/^(export|elem|start)/.test(field)) roots.push(...names);
}

const first = new Set(roots.filter((name) => !LATER.test(name)));
for (const name of first) bodies.get(name)?.forEach((called) => LATER.test(called) || first.add(called));
const rest = [...bodies.keys()].filter((name) => !first.has(name));
if (!rest.some((name) => LATER.test(name))) throw new Error(`${folder}/widget_bg.wasm has no function whose name ends in _later.`);

writeFileSync(`${folder}/rest.txt`, rest.join("\n"));
run("wasm-split", "--split-funcs=@rest.txt", "--no-placeholders", "-o1", "widget_bg.wasm", "-o2", "rest.wasm");
