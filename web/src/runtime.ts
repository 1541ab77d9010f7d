// Loaded on demand, with the interface's wasm: its glue, the stylesheet, and the page's side of the widget.

import newGlue from "#wasm";
import { offerCopying } from "./clipboard.ts";
import { followLocale } from "./direction.ts";
import type { EarlyForm } from "./early-form.ts";
import type { Engine } from "./engine/client.ts";
import { instantiate, unlessStopped } from "./instance.ts";
import { localeOf } from "./locale.ts";
import { lookIn, wear } from "./look.ts";
import { Recent } from "./recent.ts";
import { restOf } from "./rest.ts";
import { offerSharing, sharedList } from "./sharing.ts";
import { followSteps } from "./steps.ts";
import { sheet, surroundings } from "./surroundings.ts";
import { takeOver } from "./take-over.ts";
import { fetchWhileTyping } from "./type-ahead.ts";

export type { Finder } from "#wasm";
export type Runtime = Awaited<ReturnType<typeof start>>;

const TIDYING_MILLISECONDS = 30_000;
/** The gifts' pictures go first. */
const REST_DELAY_MILLISECONDS = 1_000;

/** Runs now, and then for as long as the Rust does. */
function keepTidy(stopped: AbortSignal, tidy: () => void): void {
  const timer = setInterval(tidy, TIDYING_MILLISECONDS);
  stopped.addEventListener("abort", () => clearInterval(timer));
  tidy();
}

/** Starts a fresh copy of the Rust. The JavaScript build needs no wasm. */
export async function start(wasm?: WebAssembly.Module) {
  const glue = newGlue();
  const rest = restOf(await instantiate(glue, wasm));
  const { stopped } = rest;
  let hasFinder = false;
  keepTidy(stopped, () => Recent.forgetExpired());

  function checkArguments(schema: string, json: string): string {
    stopped.throwIfAborted();
    return glue.checkArguments(schema, json);
  }

  /** Asks the person about a call of one of the site's own tools. */
  function ask(request: string, signal: AbortSignal): Promise<string> {
    return unlessStopped(stopped, () => glue.askPerson(surroundings(new Set(), rest), request, signal));
  }

  /** `roots` is live: it holds the shadow roots of the catalog's elements as they come and go. */
  function open(engine: Engine, roots: Set<ShadowRoot>) {
    stopped.throwIfAborted();
    const look = lookIn(engine.manifest);
    const host = new glue.ToolHost(engine, surroundings(roots, rest, look));
    addEventListener("storage", () => host.readStorage(), { signal: stopped });
    keepTidy(stopped, () => host.forgetOldOrders());

    /** Fetches the words for an element, and gives the function that makes its finder. */
    async function prepare(element: HTMLElement) {
      const isStandalone = element.hasAttribute("standalone");
      const locale = await unlessStopped(stopped, () => host.prepare(localeOf(element), isStandalone));
      return (frame: HTMLElement, early: EarlyForm) => {
        stopped.throwIfAborted();
        hasFinder = true;
        const finder = host.finder(locale, isStandalone, element.hasAttribute("tool-panel"));
        const sheets = element.shadowRoot?.adoptedStyleSheets;
        if (!sheets?.includes(sheet)) sheets?.push(sheet);
        wear(element, look);
        offerCopying(frame);
        offerSharing(frame);
        followLocale(element, frame);
        fetchWhileTyping(frame, (isComplete) => finder.rehearse(isComplete), stopped);
        // By the time that someone has looked at the first gifts, what they may do next has arrived.
        const expectRest = () => setTimeout(() => [rest, engine].forEach((part) => part.expectRest()), REST_DELAY_MILLISECONDS);
        element.addEventListener("giftgenius:recommendations", expectRest, { once: true, signal: stopped });
        const stated = (name: string) => element.getAttribute(name) ?? "";
        // Leptos sets the box's first value late, and any other than the typed one would move the caret.
        finder.fill(early.box.value || stated("description"), stated("budget"), stated("occasion"));
        // Once it is attached, so that a shared list can take the focus and so come into view.
        queueMicrotask(() => {
          if (stopped.aborted) return;
          const { isResumed, isOwnEntry } = followSteps(element, finder, engine.url, stopped);
          const showShared = () => {
            const list = roots.values().next().value === element.shadowRoot && !isOwnEntry() ? sharedList() : [];
            if (list.length) finder.showShared(JSON.stringify(list));
            return list.length > 0;
          };
          addEventListener("hashchange", showShared, { signal: stopped });
          const isShowing = isResumed || showShared();
          if (!takeOver(early, frame) && !isShowing && element.hasAttribute("auto-search")) finder.search();
        });
        return finder;
      };
    }

    const call = (tool: string, json: string, signal?: AbortSignal) => unlessStopped(stopped, () => host.call(tool, json, signal));
    const show = (...answered: Parameters<typeof host.show>) => unlessStopped(stopped, () => host.show(...answered));
    return { stopped, call, show, prepare };
  }

  return { stopped, hasFinder: () => hasFinder, checkArguments, ask, open };
}
