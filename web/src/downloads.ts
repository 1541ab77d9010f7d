// What the loader fetches only when it is needed.

import { compile, lazy, shared } from "./fetching.ts";
import type * as Client from "./engine/client.ts";
import type * as Launcher from "./launcher.ts";
import type * as OutputSchemas from "./output-schemas.ts";
import type * as RuntimeModule from "./runtime.ts";
import type * as SiteTools from "./site-tools/index.ts";
import { isWasmAllowed } from "./wasm.ts";

/** The hashed files' paths beside the loader. The build fills them in; a development build has no `plain`. */
declare const ASSETS: Record<"client" | "engine" | "runtime" | "widget" | "launcher" | "siteTools" | "outputSchemas", string> & { plain?: string };

export const launcher = lazy<typeof Launcher>(ASSETS.launcher);
export const siteTools = lazy<typeof SiteTools>(ASSETS.siteTools);
export const outputSchemas = lazy<typeof OutputSchemas>(ASSETS.outputSchemas);
const plain = ASSETS.plain && lazy<typeof RuntimeModule & typeof Client>(ASSETS.plain);
let isPlain: boolean | undefined;

/** Settles when the last wasm that was asked for has arrived. */
let line: Promise<unknown> = Promise.resolve();

/**
 * Gives the function that downloads a script and its wasm, or else the JavaScript build.
 * One wasm waits for the other, so that on a slow line the engine's round trips for the catalog overlap the interface's download.
 */
function program<Script>(scriptPath: string, wasmPath: string) {
  const script = lazy<Script>(scriptPath);
  const wasm = shared((failures) => {
    const compiled = line.then(() => compile(wasmPath, failures));
    line = compiled.catch(() => {});
    return compiled;
  });
  return async () => {
    if (plain && (isPlain ??= !isWasmAllowed())) return { script: (await plain()) as Script };
    // Whoever needs the wasm reports its failure.
    wasm().catch(() => {});
    return { script: await script(), wasm };
  };
}

export const engineProgram = program<typeof Client>(ASSETS.client, ASSETS.engine);
const interfaceProgram = program<typeof RuntimeModule>(ASSETS.runtime, ASSETS.widget);

async function startRust(): Promise<RuntimeModule.Runtime> {
  const { script, wasm } = await interfaceProgram();
  const started = (latest = await script.start(await wasm?.()));
  // With no finder there is no button to try again, so the next call does.
  started.stopped.addEventListener("abort", () => started.hasFinder() || replaceStoppedRuntime());
  return started;
}

let start = shared(startRust);
let latest: RuntimeModule.Runtime | undefined;

/** The interface's Rust. */
export const runtime = () => start();

/** If the Rust has stopped, makes `runtime` start a fresh copy. */
export function replaceStoppedRuntime(): void {
  if (latest?.stopped.aborted) [start, latest] = [shared(startRust), undefined];
}
