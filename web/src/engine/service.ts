// One copy of the engine's Rust, on whichever thread. crates/page-engine/src/bindings.rs is the other side.

import newGlue from "#engine";
import type { PageEngine } from "#engine";
import { instantiate, unlessStopped } from "../instance.ts";
import type { Instance } from "../instance.ts";
import type { Page } from "./page.ts";
import type { Remote } from "./rpc.ts";

export type Service = ReturnType<typeof serve>;
export type Method = Exclude<keyof PageEngine, "begin">;

export function serve(page: Page | Remote<Page>) {
  let running: Instance & { engine: PageEngine };
  return {
    /** The JavaScript build needs no wasm. */
    async open(wasm: WebAssembly.Module | undefined, manifest: string, tools: string, url: string, now: number): Promise<void> {
      const glue = newGlue();
      const instance = await instantiate(glue, wasm);
      running = { engine: new glue.PageEngine(manifest, tools, url, page, now), ...instance };
    },

    async addRest(rest: WebAssembly.Module): Promise<void> {
      await running.addRest(rest);
    },

    ask(method: Method, input: unknown[], now: number, isIdle: boolean): Promise<string> {
      const { engine, stopped } = running;
      return unlessStopped(stopped, async () => {
        engine.begin(now, isIdle);
        return (engine[method] as (...input: unknown[]) => string | Promise<string>)(...input);
      });
    },
  };
}
