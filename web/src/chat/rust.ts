// Starts the Rust that the document carries: as wasm, or as JavaScript where the host's policy forbids that.

import init, { ChatWidget } from "#chat";
import { isWasmAllowed } from "../wasm.ts";

declare global {
  interface Window {
    /** What the JavaScript build exports. */
    giftGeniusPlain?: { ChatWidget: typeof ChatWidget };
  }
}

export async function startRust(): Promise<typeof ChatWidget> {
  const isWasm = isWasmAllowed();
  document.documentElement.dataset.runtime = isWasm ? "wasm" : "script";
  if (isWasm) {
    await init({ module_or_path: await unpack("as-wasm").arrayBuffer() });
    return ChatWidget;
  }
  document.head.append(Object.assign(document.createElement("script"), { text: await unpack("as-script").text() }));
  if (!window.giftGeniusPlain) throw new Error("The host's content security policy allows neither wasm nor inline scripts.");
  return window.giftGeniusPlain.ChatWidget;
}

/** The policy also forbids fetching a `data:` address, so the Base64 is decoded here. */
function unpack(id: string): Response {
  const text = atob(document.getElementById(id)?.textContent ?? "");
  const bytes = new Uint8Array(text.length).map((_, at) => text.charCodeAt(at));
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip")));
}
