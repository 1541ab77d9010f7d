// What the loader fetches only when it is needed.

import { beside, download, lazy, shared } from "./fetching.ts";
import type * as Launcher from "./launcher.ts";
import type * as Runtime from "./runtime.ts";
import type * as SiteTools from "./site-tools/index.ts";
import { isWasmAllowed } from "./wasm.ts";

/** The hashed files' paths beside the loader. The build fills them in; a development build has no `plain`. */
declare const ASSETS: { runtime: string; wasm: string; plain?: string; launcher: string; siteTools: string };

export const launcher = lazy<typeof Launcher>(ASSETS.launcher);
export const siteTools = lazy<typeof SiteTools>(ASSETS.siteTools);
const glue = lazy<typeof Runtime>(ASSETS.runtime);
const plain = ASSETS.plain && lazy<typeof Runtime>(ASSETS.plain);

/** The Rust, as wasm or else as JavaScript. */
export const runtime = shared(async (failures) => {
  if (plain && !isWasmAllowed()) return plain();
  const [module, wasm] = await Promise.all([glue(), download(beside(ASSETS.wasm), failures ? "reload" : "default")]);
  await module.start(wasm);
  return module;
});
