// The second part of the interface's wasm, which has all that follows a first search.

import { compile, shared } from "./fetching.ts";
import type { Instance } from "./instance.ts";

/** The hashed file beside this script. The build fills it in, unless the interface is in one piece. */
declare const ASSETS: { widgetRest?: string };

const restModule = shared((failures) => compile(ASSETS.widgetRest ?? "", failures));

export type Rest = ReturnType<typeof restOf>;

export function restOf({ stopped, stop, addRest }: Instance) {
  let hasRest = !ASSETS.widgetRest;
  const load = shared(async () => {
    if (!hasRest) await addRest(await restModule());
    hasRest = true;
  });
  return {
    stopped,
    hasRest: () => hasRest,
    /** The Rust cannot go on without it, so after a failure the elements show the cause and their retry button. */
    rest: () => load().catch((cause: Error) => new Promise<void>(() => stop(cause))),
    /** Nothing waits for this, so a failure is left for `rest` to meet again. */
    expectRest: () => void load().catch(() => {}),
  };
}
