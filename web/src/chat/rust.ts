// Starts the Rust that the document carries: as wasm, or as JavaScript where the host's policy forbids that.

import newGlue from "#chat";
import type { ChatWidget } from "#chat";
import { instantiate } from "../instance.ts";
import { isWasmAllowed } from "../wasm.ts";

declare global {
  interface Window {
    /** What the JavaScript build exports. */
    giftGeniusPlain?: { default: typeof newGlue };
  }
}

/** Each call starts a fresh copy. */
export async function startRust(): Promise<{ Widget: typeof ChatWidget; stopped: AbortSignal }> {
  const isWasm = isWasmAllowed();
  document.documentElement.dataset.runtime = isWasm ? "wasm" : "script";
  const [glue, wasm] = isWasm ? [newGlue(), await unpack("as-wasm").arrayBuffer()] : [await newPlainGlue()];
  return { Widget: glue.ChatWidget, stopped: (await instantiate(glue, wasm)).stopped };
}

async function newPlainGlue() {
  if (!window.giftGeniusPlain) {
    document.head.append(Object.assign(document.createElement("script"), { text: await unpack("as-script").text() }));
  }
  if (!window.giftGeniusPlain) throw new Error("The host's content security policy allows neither wasm nor inline scripts.");
  return window.giftGeniusPlain.default();
}

/** The policy also forbids fetching a `data:` address, so the Base64 is decoded here. */
function unpack(id: string): Response {
  const text = atob(document.getElementById(id)?.textContent ?? "");
  const bytes = new Uint8Array(text.length).map((_, at) => text.charCodeAt(at));
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip")));
}
