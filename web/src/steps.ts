// Gives each step of a search an entry in the browser's history, so that Back undoes it and a reload keeps it.
//
// An entry has the page's own address and state, and only gains a number. The steps are in sessionStorage, since a shop's
// analytics may copy an entry's state. The page's router is not told of a new entry. A move between two entries reaches it
// as one between two anchors of a page does: with the same path, and with its own state.

import type { Finder } from "#wasm";
import { randomKey } from "./recent.ts";
import { isTrap } from "./results.ts";
import { isSharedAddress } from "./sharing.ts";

const KEY = "giftgenius:steps:v1";

interface Mark {
  /** Tells one visit's steps from another's. */
  trail: string;
  step: number;
  /** Whether the entry before it is the step before. */
  follows?: boolean;
}

interface Kept {
  trail: string;
  catalog: string;
  steps: string;
}

/** The element whose steps the history has. A page has only one history. */
let owner: HTMLElement | undefined;

const pageState = () => history.state as { giftgenius?: Mark } | null;

function kept(): Kept | undefined {
  try {
    return (JSON.parse(sessionStorage.getItem(KEY) ?? "null") as Kept | null) ?? undefined;
  } catch {
    return undefined;
  }
}

/** Routers replace `history.pushState` with a function of their own, so the browser's is called. */
function write(method: "pushState" | "replaceState", giftgenius: Mark, address = location.href): void {
  try {
    History.prototype[method].call(history, { ...pageState(), giftgenius }, "", address);
  } catch {
    // Browsers limit how often it may be called. The finder's own Undo still works.
  }
}

/** Gives whether a search was taken up again, and a function that says whether the present entry is one of the finder's. */
export function followSteps(element: HTMLElement, finder: Finder, catalog: string, stopped: AbortSignal) {
  const isPlain = () => history.state === null || Object.getPrototypeOf(history.state) === Object.prototype;
  if (element.hasAttribute("no-history") || (owner?.isConnected && owner !== element)) return { isResumed: false, isOwnEntry: () => false };
  owner = element;
  const [found, stored] = [pageState()?.giftgenius, kept()];
  const earlier = found && stored?.trail === found.trail && stored.catalog === catalog ? { ...found, ...stored } : undefined;
  const trail = earlier?.trail ?? randomKey();
  const mark = () => (pageState()?.giftgenius?.trail === trail ? pageState()?.giftgenius : undefined);
  let wanted = { step: earlier?.step ?? 0, isShared: false };
  let isMoving = false;

  /** Brings the history to the finder's step. */
  function follow(): void {
    const { step, isShared } = wanted;
    const here = mark();
    // A list that someone sent must not outlive the person's own search in the address.
    const address = isSharedAddress() && !isShared ? location.href.split("#")[0] : location.href;
    if (isMoving || owner !== element || !element.isConnected || !isPlain() || here?.step === step) return;
    if (here?.follows && step === here.step - 1) {
      isMoving = true;
      history.back();
    } else if (step === 0 || (here && step < here.step) || (!here && isShared && isSharedAddress())) {
      write("replaceState", { trail, step }, address);
    } else {
      if (!here) write("replaceState", { trail, step: step - 1 });
      write("pushState", { trail, step, follows: mark()?.step === step - 1 }, address);
    }
  }

  finder.onStep((step, steps, isShared) => {
    wanted = { step, isShared };
    try {
      if (owner === element) sessionStorage.setItem(KEY, JSON.stringify({ trail, catalog, steps } satisfies Kept));
    } catch {
      // With no storage, only a reload loses the search.
    }
    follow();
  });

  function onMove(): void {
    const [here, wasAsked] = [mark(), isMoving];
    isMoving = false;
    if (owner !== element || !element.isConnected || !here || (!wasAsked && here.step === wanted.step)) return;
    if (wasAsked) return follow();
    const isBackwards = here.step < wanted.step;
    finder.goTo(here.step);
    // With its panel closed, Back means the page before.
    if (isBackwards && element.shadowRoot?.querySelector(".frame")?.checkVisibility() === false) history.back();
  }

  // A search that stopped the Rust must not stop its next copy too.
  stopped.addEventListener("abort", () => isTrap(stopped.reason) && mark() && write("replaceState", { trail: "", step: 0 }));
  addEventListener("popstate", onMove, { signal: stopped });
  if (earlier) finder.resume(earlier.steps, earlier.step);
  return { isResumed: !!earlier, isOwnEntry: () => !!mark() };
}
