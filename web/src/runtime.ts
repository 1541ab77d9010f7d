// Loaded on demand, with the wasm: its glue, the stylesheet, and the few things that Rust asks of the page.

import init, { ToolHost } from "#wasm";
import css from "../../static/styles/widget.css";
import { localeOf, regional } from "./locale.ts";

export type { Finder } from "#wasm";

const sheet = new CSSStyleSheet();
sheet.replaceSync(css);

export async function start(wasm: Response): Promise<void> {
  await init({ module_or_path: wasm });
}

/** `roots` is live: it holds the shadow roots of the catalog's elements as they come and go. */
export function open(catalogUrl: string, manifest: string, roots: Set<ShadowRoot>) {
  const spares = new WeakMap<Element, Element>();
  const host = new ToolHost(catalogUrl, manifest, {
    locale: () => localeOf(document.documentElement),
    regional,

    // A modal inside a hidden element would freeze the page and show nothing, so it then gets a home of its own.
    openStage() {
      const stage = Object.assign(document.createElement("div"), { className: "stage" });
      let root = [...roots].find(({ host }) => host.getClientRects().length && !host.closest("[inert]"));
      if (!root?.adoptedStyleSheets.includes(sheet)) {
        root = document.body.appendChild(document.createElement("div")).attachShadow({ mode: "open" });
        root.adoptedStyleSheets = [sheet];
        spares.set(stage, root.host);
      }
      return root.appendChild(stage);
    },

    closeStage(stage: Element) {
      (spares.get(stage) ?? stage).remove();
    },
  });
  addEventListener("storage", () => host.readStorage());
  return Object.assign(host, { sheet });
}
