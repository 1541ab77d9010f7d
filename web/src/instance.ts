// One running copy of the Rust. A trap leaves its memory half changed, so the copy stops for good at the first one.

import { trapOf } from "./results.ts";

type Exports = Record<string, unknown>;

/** wasm-bindgen's glue, with the function that scripts/bundling.js adds to it. */
export interface Glue {
  default(options: { module_or_path?: WebAssembly.Module | ArrayBuffer }): Promise<unknown>;
  wrapExports(wrap: (exports: Exports) => Exports): void;
}

export interface Instance {
  /** It aborts at the first trap, with an error that names the cause. */
  stopped: AbortSignal;
  /** Ends it as a trap would. */
  stop: (cause: Error) => void;
  /** Adds the code that scripts/split-wasm.js took out. */
  addRest: (rest: WebAssembly.Module) => Promise<unknown>;
}

/** Starts a glue's Rust. */
export async function instantiate(glue: Glue, wasm?: WebAssembly.Module | ArrayBuffer): Promise<Instance> {
  const primary = (await glue.default({ module_or_path: wasm })) as WebAssembly.ModuleImports;
  const stopping = new AbortController();
  let failure: Error | undefined;
  let depth = 0;

  // Clicks, timers and finished downloads all enter through an export, so this sees every trap.
  const guard = (exported: (...input: unknown[]) => unknown) => (...input: unknown[]) => {
    // Late callbacks are ignored. The glue may read fields of what they return.
    if (failure && !depth) return [];
    depth++;
    try {
      // Rust further up the stack must not go on either.
      if (failure) throw failure;
      return exported(...input);
    } catch (cause) {
      throw (failure ??= trapOf(cause));
    } finally {
      if (!--depth && failure) stopping.abort(failure);
    }
  };
  glue.wrapExports((exports) =>
    Object.fromEntries(Object.entries(exports).map(([name, it]) => [name, typeof it === "function" ? guard(it as never) : it])),
  );
  return {
    stopped: stopping.signal,
    stop: (cause) => stopping.abort((failure ??= cause)),
    addRest: (rest) => WebAssembly.instantiate(rest, { primary }),
  };
}

/** Calls the Rust, and rejects if it has stopped or stops before it answers. Its own promise would never settle. */
export async function unlessStopped<T>(stopped: AbortSignal, call: () => Promise<T>): Promise<T> {
  stopped.throwIfAborted();
  let fail!: () => void;
  const failed = new Promise<never>((_, reject) => (fail = () => reject(stopped.reason as Error)));
  const answer = call();
  stopped.addEventListener("abort", fail);
  try {
    stopped.throwIfAborted();
    return await Promise.race([answer, failed]);
  } finally {
    stopped.removeEventListener("abort", fail);
  }
}
