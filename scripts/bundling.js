// What the scripts that write dist/ share.

import { existsSync, mkdirSync, readFileSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join, relative } from "node:path";
import { build } from "esbuild";

/** @param {string} entry @param {import("esbuild").BuildOptions} options */
export async function bundle(entry, options = {}) {
  const target = ["es2022", "chrome123", "firefox120", "safari17.5"];
  const common = { bundle: true, minify: !process.argv.includes("--dev"), charset: /** @type {const} */ ("utf8"), target };
  const { outputFiles } = await build({ ...common, ...options, entryPoints: [entry], write: false });
  if (!outputFiles[0]) throw new Error(`${entry} gave no output.`);
  return Buffer.from(outputFiles[0].contents);
}

/**
 * A plug-in that makes `name` a module whose default export gives a fresh copy of wasm-bindgen's glue. The glue holds
 * views of one instance's memory, and a browser runs a module only once, so Rust that has trapped could not start again.
 * @param {string} name @param {string} entry
 * @returns {import("esbuild").Plugin}
 */
export function glueAs(name, entry) {
  /** @type {import("esbuild").Plugin} */
  const addWrapExports = {
    name: "wrap-exports",
    setup(builder) {
      builder.onLoad({ filter: /\.js$/ }, ({ path }) => {
        const glue = readFileSync(path, "utf8");
        if (!/^let (\w+, )*wasm\b/m.test(glue)) return undefined;
        return { contents: `${glue}\nexport function wrapExports(wrap) { wasm = wrap(wasm); }` };
      });
    },
  };
  return {
    name: "fresh-glue",
    setup(builder) {
      builder.onResolve({ filter: new RegExp(`^${name}$`) }, () => ({ path: name, namespace: name }));
      builder.onLoad({ filter: /./, namespace: name }, async () => {
        const define = defining({ "import.meta.url": "" });
        const code = await bundle(entry, { format: "iife", globalName: "glue", minify: false, define, plugins: [addWrapExports] });
        if (!code.includes("wrapExports: ")) throw new Error(`wasm-bindgen's glue has changed: ${entry} has no variable "wasm".`);
        return { contents: `export default function newGlue() {\n${code}\nreturn glue;\n}` };
      });
    },
  };
}

/** esbuild's `define`, from values. @param {Record<string, unknown>} constants */
export function defining(constants) {
  return Object.fromEntries(Object.entries(constants).map(([name, value]) => [name, JSON.stringify(value)]));
}

/**
 * Makes a folder hold exactly these files. An unchanged one is not touched, so the binary is not built again for it.
 * @param {string} folder @param {Map<string, string | Uint8Array>} files By path inside the folder.
 */
export function writeFolder(folder, files) {
  mkdirSync(folder, { recursive: true });
  for (const entry of readdirSync(folder, { recursive: true, withFileTypes: true })) {
    const path = join(entry.parentPath, entry.name);
    if (entry.isFile() && !files.has(relative(folder, path))) rmSync(path);
  }
  for (const [name, content] of files) {
    const path = join(folder, name);
    if (existsSync(path) && readFileSync(path).equals(Buffer.from(content))) continue;
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, content);
  }
}

/** Each folder of data/ is a language. */
export const LANGUAGES = readdirSync("data", { withFileTypes: true }).flatMap((entry) => (entry.isDirectory() ? entry.name : []));

/** The constant `WORDS` of web/src/words.ts. */
export function loaderWords() {
  const read = (/** @type {string} */ language) => JSON.parse(readFileSync(`data/${language}/loader.json`, "utf8"));
  const keys = Object.keys(read("en"));
  return Object.fromEntries(
    LANGUAGES.map((language) => {
      const words = read(language);
      const missing = keys.filter((key) => !words[key]);
      if (missing.length) throw new Error(`data/${language}/loader.json lacks ${missing.join(", ")}.`);
      const describe = /^describe = "(.*)"$/m.exec(readFileSync(`data/${language}/interface.toml`, "utf8"))?.[1];
      return [language, { language, describe, ...words }];
    }),
  );
}

/** The workspace's version. */
export const VERSION = /^version = "(.+)"/m.exec(readFileSync("Cargo.toml", "utf8"))?.[1] ?? "";
