// What the loader fetches only when it is needed.

import { beside, download, lazy, shared } from "./fetching.ts";
import type * as Launcher from "./launcher.ts";
import type * as Runtime from "./runtime.ts";
import type * as SiteTools from "./site-tools/index.ts";

/** The hashed files' paths beside the loader. The build fills them in; a development build has no `plain`. */
declare const ASSETS: { runtime: string; wasm: string; plain?: string; launcher: string; siteTools: string };

export const launcher = lazy<typeof Launcher>(ASSETS.launcher);
export const siteTools = lazy<typeof SiteTools>(ASSETS.siteTools);
const glue = lazy<typeof Runtime>(ASSETS.runtime);
const plain = ASSETS.plain && lazy<typeof Runtime>(ASSETS.plain);

/** Only compiling tells: `WebAssembly.validate` says yes under a policy that forbids wasm. */
function isWasmAllowed(): boolean {
  try {
    return !!new WebAssembly.Module(Uint8Array.of(0, 97, 115, 109, 1, 0, 0, 0));
  } catch {
    return false;
  }
}

/** The Rust, as wasm or else as JavaScript. */
export const runtime = shared(async (failures) => {
  if (plain && !isWasmAllowed()) return plain();
  const [module, wasm] = await Promise.all([glue(), download(beside(ASSETS.wasm), failures ? "reload" : "default")]);
  await module.start(wasm);
  return module;
});
