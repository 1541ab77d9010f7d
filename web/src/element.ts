// <gift-genius catalog="…">. It holds the finder's place, and speaks for itself when the finder cannot load or has stopped.

import { toolsAt } from "./catalog-tools.ts";
import type { CatalogTools } from "./catalog-tools.ts";
import { launcher, replaceStoppedRuntime } from "./downloads.ts";
import { EarlyForm } from "./early-form.ts";
import { localeOf } from "./locale.ts";
import { make, sheetOf } from "./make.ts";
import placeholderCss from "./placeholder.css";
import { isTrap, messageOf } from "./results.ts";
import type { Finder } from "./runtime.ts";
import { wordsFor } from "./words.ts";

/** How far outside the viewport the download starts. */
const NEARBY = "600px";

const placeholderSheet = sheetOf(placeholderCss);

export class GiftGeniusElement extends HTMLElement {
  static readonly observedAttributes = ["locale"];

  readonly #root = this.attachShadow({ mode: "open" });
  readonly #frame = make("div", { className: "frame" });
  readonly #early = new EarlyForm();
  readonly #observer = new IntersectionObserver(
    (entries) => entries.some((entry) => entry.isIntersecting) && void this.load(),
    { rootMargin: NEARBY },
  );
  #tools?: CatalogTools;
  #finder?: Finder;
  #isAttached = false;
  /** Ends the fetching for the early form. */
  #earlyTyping?: AbortController;

  connectedCallback(): void {
    if (!this.#root.firstChild) {
      this.#root.adoptedStyleSheets = [placeholderSheet];
      this.#root.append(this.#frame);
      this.#frame.addEventListener("input", ({ target }) => this.#expectSearch(target as Element), { once: true });
    }
    // A script may insert the element first and set its attributes next.
    queueMicrotask(() => {
      if (!this.isConnected) return;
      try {
        this.#tools ??= toolsAt(this.getAttribute("catalog"), this.getAttribute("tool-prefix"));
      } catch (error) {
        return this.#showFailure(error);
      }
      this.#tools.roots.add(this.#root);
      if (this.#finder) return void this.load();
      const fail = (error: unknown) => this.#showFailure(error);
      const manifest = this.#tools.manifest();
      manifest.catch(fail);
      if (this.hasAttribute("launcher")) {
        return void launcher().then((module) => {
          this.#showWaiting();
          module.install(this, this.#frame, this.#words(), manifest);
        }, fail);
      }
      this.#showWaiting();
      if (this.getAttribute("loading") === "eager" || location.hash.startsWith("#gifts=")) void this.load();
      else this.#observer.observe(this);
    });
  }

  disconnectedCallback(): void {
    this.#observer.disconnect();
    this.#tools?.roots.delete(this.#root);
    this.#finder?.detach();
    this.#isAttached = false;
  }

  attributeChangedCallback(): void {
    this.#finder?.setLocale(localeOf(this));
  }

  /** Shows the finder now, without waiting for the element to near the viewport. An agent's call is urgent, and waits for no keyboard. */
  async load(isUrgent = false): Promise<void> {
    this.#observer.disconnect();
    if (this.#isAttached) return;
    try {
      if (this.matches("[auto-search], [loading=eager]")) this.#expectSearch(this);
      if (!this.#tools) return;
      if (!this.#earlyTyping) {
        const { signal } = (this.#earlyTyping = new AbortController());
        this.#tools.engine().then((engine) => engine.followEarlyForm(this.#early, localeOf(this), signal), () => (this.#earlyTyping = undefined));
      }
      const host = await this.#tools.host();
      const makeFinder = await host.prepare(this);
      if (!isUrgent) await this.#early.composed;
      if (!this.isConnected || this.#isAttached) return;
      if (!this.#finder) {
        this.#finder = makeFinder(this.#frame, this.#early);
        host.stopped.addEventListener("abort", () => this.#dropFinder(host.stopped.reason));
      }
      this.#earlyTyping?.abort();
      const replaced = [...this.#frame.childNodes];
      this.#finder.attach(this.#frame);
      host.stopped.throwIfAborted();
      // The finder first takes over the early form's text and focus.
      queueMicrotask(() => replaced.forEach((node) => node.remove()));
      this.#isAttached = true;
    } catch (error) {
      this.#showFailure(error);
    }
  }

  #expectSearch(typedInto: Element): void {
    this.#tools?.expectSearch(localeOf(typedInto), this.hasAttribute("standalone"));
  }

  #dropFinder(cause: unknown): void {
    this.#finder = undefined;
    this.#isAttached = false;
    this.#showFailure(cause);
  }

  #words() {
    return wordsFor(localeOf(this));
  }

  #show(role: string | null, ...content: Node[]): void {
    if (this.#isAttached) return;
    const box = make("div", { className: "placeholder", lang: this.#words().language, role });
    box.append(...content);
    this.#frame.replaceChildren(box);
  }

  #showWaiting(): void {
    const { describe, loading } = this.#words();
    this.#early.box.defaultValue = this.getAttribute("description") ?? "";
    this.#show(null, this.#early.labelled(describe), make("p", { textContent: loading, role: "status" }));
  }

  #showFailure(error: unknown): void {
    const { failed, stopped, retry } = this.#words();
    const hadFocus = this.#frame.matches(":focus-within");
    const onclick = () => {
      replaceStoppedRuntime();
      if (this.#tools) this.#showWaiting();
      void this.load();
    };
    this.#show(
      "alert",
      make("p", { textContent: isTrap(error) ? stopped : failed }),
      make("button", { textContent: retry, onclick }),
      make("small", { textContent: messageOf(error), lang: "en" }),
    );
    if (hadFocus) this.#frame.querySelector("button")?.focus();
  }
}
