// Makes each panic trap at once, and drops what would word it. With no hook, no message is ever shown.
// Cargo does this only on nightly, with a rebuilt standard library.
// usage: node scripts/drop-panic-text.js WASM, which must still have its function names

import { readFileSync, writeFileSync } from "node:fs";

const [file] = process.argv.slice(2);
if (!file) throw new Error("usage: node scripts/drop-panic-text.js WASM");
const wasm = readFileSync(file);
const [CODE_SECTION, DATA_SECTION, FUNCTION_NAMES] = [10, 11, 1];
/** Starts of a function with no locals: `unreachable`, and `return Ok(())`. */
const [TRAP, SUCCEED, END] = [[0x00, 0x00], [0x00, 0x41, 0x00, 0x0f], 0x0b];
/** Only panics use `{:?}` in the browser. */
const DEBUG = / as core\S*::fmt::Debug>::fmt(::h[\da-f]{16}|\.\d+)?$/;
/** Functions of the standard library that never return. */
const PANICS =
  /^<?(core|alloc|std)\b.*::(panic(?!_count)\w*|assert_failed\w*|\w*(_fail|_fail_rt)|(unwrap|expect)_failed|capacity_overflow|handle_(alloc_)?error)(::h[\da-f]{16}|::<.*>)?$/;

let at = 8;
function number() {
  let value = 0;
  for (let shift = 0, byte = 0x80; byte & 0x80; shift += 7) value |= ((byte = wasm.readUInt8(at++)) & 0x7f) << shift;
  return value;
}
function sized() {
  const length = number();
  return wasm.subarray(at, (at += length));
}

/** A place is a pointer to a file's name, that name's length, a line and a column. */
function blankPlaces() {
  number();
  const [mode, , address] = [number(), number(), number(), number()];
  if (mode !== 0) throw new Error(`${file} does not begin its data with an active segment.`);
  const data = sized();
  const files = [];
  for (let place = 0; place + 16 <= data.length; place += 4) {
    const [start, length] = [data.readUInt32LE(place) - address, data.readUInt32LE(place + 4)];
    if (start < 0 || length > 400 || !/^[ -~]+\.rs\0$/.test(data.toString("latin1", start, start + length + 1))) continue;
    files.push(data.subarray(start, start + length));
    data.fill(0, place, place + 16);
  }
  for (const name of files) name.fill(0);
}

/** @type {Buffer[]} */
let bodies = [];
/** @type {Map<number, string>} */
const names = new Map();
while (at < wasm.length) {
  const [section, end] = [number(), number() + at];
  if (section === CODE_SECTION) bodies = Array.from({ length: number() }, sized);
  if (section === DATA_SECTION) blankPlaces();
  const isNames = section === 0 && String(sized()) === "name";
  while (isNames && at < end) {
    const [kind, next] = [number(), number() + at];
    for (let left = kind === FUNCTION_NAMES ? number() : 0; left > 0; left--) names.set(number(), String(sized()));
    at = next;
  }
  at = end;
}

// Imported functions come first in the numbering.
const imported = WebAssembly.Module.imports(new WebAssembly.Module(wasm)).filter(({ kind }) => kind === "function").length;
if (![...names.values()].some((name) => PANICS.test(name))) throw new Error(`${file} names no panic. Was it stripped?`);
bodies.forEach((body, place) => {
  const name = names.get(imported + place) ?? "";
  const start = PANICS.test(name) ? TRAP : DEBUG.test(name) && SUCCEED;
  // The rest of a body is filled with `unreachable`, so that no size changes.
  if (start && start.length < body.length) body.fill(0).fill(END, body.length - 1).set(start);
});
writeFileSync(file, wasm);
