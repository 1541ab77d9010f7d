// Loaded on demand, with the wasm: its glue, the stylesheet, and the page's side of the widget.

import init, { ToolHost, askPerson } from "#wasm";
import { offerCopying } from "./clipboard.ts";
import type { Files } from "./files.ts";
import type { CartHandler } from "./giftgenius.d.ts";
import { localeOf } from "./locale.ts";
import { sharedIds } from "./sharing.ts";
import { sheet, surroundings } from "./surroundings.ts";

export type { Finder } from "#wasm";
export { checkArguments } from "#wasm";

export async function start(wasm: Response): Promise<void> {
  // Streaming needs the right media type, which many hosts do not send.
  const isTyped = wasm.headers.get("content-type") === "application/wasm";
  await init({ module_or_path: isTyped ? wasm : await wasm.arrayBuffer() });
}

/** Asks the person about a call of one of the site's own tools. */
export function ask(request: string, signal: AbortSignal): Promise<string> {
  return askPerson(surroundings(new Set(), {}), request, signal);
}

/** `roots` is live: it holds the shadow roots of the catalog's elements as they come and go. */
export function open(files: Files, manifest: string, tools: string, roots: Set<ShadowRoot>, cart: { handler?: CartHandler }) {
  const host = new ToolHost(manifest, tools, files, surroundings(roots, cart));
  addEventListener("storage", () => host.readStorage());

  /** Fetches the words for an element, and gives the function that makes its finder. */
  async function prepare(element: HTMLElement) {
    const isStandalone = element.hasAttribute("standalone");
    const locale = await host.prepare(localeOf(element), isStandalone);
    return (frame: HTMLElement) => {
      const finder = host.finder(locale, isStandalone, element.hasAttribute("tool-panel"));
      element.shadowRoot?.adoptedStyleSheets.push(sheet);
      offerCopying(frame);
      const stated = (name: string) => element.getAttribute(name) ?? "";
      finder.fill(stated("description"), stated("budget"), stated("occasion"));
      const showShared = () => {
        const ids = roots.values().next().value === element.shadowRoot ? sharedIds() : [];
        if (ids.length) finder.showShared(ids);
        return ids.length > 0;
      };
      addEventListener("hashchange", showShared);
      // Once it is attached, so that a shared list can take the focus and so come into view.
      queueMicrotask(() => void (showShared() || (element.hasAttribute("auto-search") && finder.search())));
      return finder;
    };
  }

  return { call: host.call.bind(host), prepare };
}
