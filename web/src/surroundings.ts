// What Rust asks of the page. widget/src/page/surroundings.rs is the other side.

import css from "../../static/styles/widget.css";
import { offerCopying } from "./clipboard.ts";
import { beside } from "./fetching.ts";
import { localeOf, regional } from "./locale.ts";
import type { Look } from "./look.ts";
import { make, sheetOf } from "./make.ts";
import type { Rest } from "./rest.ts";
import { shareLink } from "./sharing.ts";

/** The hashed files beside this script. The build fills them in. */
declare const ASSETS: { words: Record<string, string> };

export const sheet = sheetOf(css);
/** What `serve` and `export` write into their own page, by language. */
const app = JSON.parse(document.querySelector("script#giftgenius-app")?.textContent ?? "{}") as Record<string, Record<string, string | string[]>>;

export function surroundings(roots: Set<ShadowRoot>, { stopped, hasRest, rest }: Rest, look: Look = {}) {
  /** Takes the open dialog's stage off the page. */
  let removeStage = () => {};
  const styled: Record<string, string | undefined> = { starters: look.examples, heading: look.heading };
  return {
    locale: () => localeOf(document.documentElement),
    hasRest,
    rest,
    regional,
    shareLink,
    about: (language: string, key: string) => [app[language]?.[key] ?? []].flat().join("\n") || (styled[key] ?? ""),
    wordsAddress: (language: string) => beside(ASSETS.words[language] ?? ""),

    // A modal inside a hidden element would freeze the page and show nothing, so it then gets a home of its own.
    openStage() {
      const stage = make("div", { className: "stage" });
      offerCopying(stage);
      let root = [...roots].find(({ host }) => host.getClientRects().length && !host.closest("[inert]"));
      let added: Element = stage;
      if (!root?.adoptedStyleSheets.includes(sheet)) {
        added = document.body.appendChild(document.createElement("gift-genius-dialog"));
        root = added.attachShadow({ mode: "open" });
        root.adoptedStyleSheets = [sheet];
      }
      if (root.querySelector(".frame[dir=rtl]")) stage.dir = "rtl";
      removeStage = () => added.remove();
      // Nobody could answer or close the dialog of Rust that has stopped.
      stopped.addEventListener("abort", removeStage);
      return root.appendChild(stage);
    },

    closeStage() {
      stopped.removeEventListener("abort", removeStage);
      removeStage();
    },
  };
}
