// giftgenius.js: the one script that a page includes. It defines the element and `window.GiftGenius`.
// Everything heavy is behind `Shop.host()`.

import { GiftGeniusElement } from "./element.ts";
import { mainShop } from "./shop.ts";
import type { CallOptions, ToolResult } from "./tools.ts";

declare global {
  interface Window {
    GiftGenius?: {
      /** Calls a tool as an agent would. It never rejects: a failure is a result with `isError`. */
      callTool(name: string, input?: unknown, options?: CallOptions): Promise<ToolResult>;
    };
  }
}

const TAG = "gift-genius";

// A second copy of this script leaves the first in charge.
if (!customElements.get(TAG)) {
  window.GiftGenius = { callTool: (name, input, options) => mainShop().call(name, input, options) };
  customElements.define(TAG, GiftGeniusElement);
}
