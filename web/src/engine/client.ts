// A catalog's engine, as the page uses it. It needs none of the interface, whose side is widget/src/page/catalog.rs.

import type { Files } from "../files.ts";
import { compile, shared } from "../fetching.ts";
import type { CartHandler, ToolResult } from "../giftgenius.d.ts";
import { failure, isTrap, messageOf } from "../results.ts";
import { factsOf, fillFacts } from "../shop-facts.ts";
import type { Manifest } from "../shop-facts.ts";
import { fetchWhileTyping } from "../type-ahead.ts";
import { report } from "./events.ts";
import type { Insights } from "./events.ts";
import { countSearch } from "./insights.ts";
import { pageFor } from "./page.ts";
import type { Page } from "./page.ts";
import type { Method } from "./service.ts";
import { startThread } from "./thread.ts";
import type { Thread } from "./thread.ts";

/** The hashed file beside this script. The build fills it in, unless the engine is in one piece. */
declare const ASSETS: { engineRest?: string };

/** The tools that need no more than the engine's first part. `Engine::run_later` has the others. */
const FIRST_TOOLS: unknown[] = ["profile_to_segments", "recommend_gifts"];
const ENDING_MILLISECONDS = 1_000;

const restModule = shared((failures) => compile(ASSETS.engineRest ?? "", failures));

type Started = Thread & { addRest: () => Promise<void> };

export interface Setting {
  files: Files;
  manifest: Promise<string>;
  /** The contract's tools.json. */
  tools: string;
  /** The shadow roots of the catalog's elements, as they come and go. */
  roots: Set<ShadowRoot>;
  cart: { handler?: CartHandler };
  /** The JavaScript build has none. */
  wasm?: () => Promise<WebAssembly.Module>;
}

export class Engine {
  /** The text of the version that it is on. */
  manifest = "";
  arePricesLive = false;
  readonly storefront: Page["storefront"];
  readonly #setting: Setting;
  readonly #page: Page;
  #thread = shared(() => this.#start());
  /** How many calls are running. */
  #holds = 0;

  constructor(setting: Setting) {
    this.#setting = setting;
    this.#page = pageFor(setting.files, this, setting.cart);
    this.storefront = this.#page.storefront;
  }

  get url(): string {
    return this.#setting.files.url;
  }

  /** It rejects with the cause if the engine cannot start. */
  async started(): Promise<this> {
    await this.#thread();
    return this;
  }

  async #start(): Promise<Started> {
    const { wasm, manifest, tools, roots } = this.#setting;
    const thread = await startThread(this.#page, [...roots].some(({ host }) => host.hasAttribute("worker")));
    try {
      this.manifest ||= await manifest;
      await thread.service.open(await wasm?.(), this.manifest, tools, this.url, Date.now());
    } catch (error) {
      thread.end();
      throw error;
    }
    return { ...thread, addRest: shared(async () => (ASSETS.engineRest ? thread.service.addRest(await restModule()) : undefined)) };
  }

  /** Begins the download that details and orders need. */
  expectRest(): void {
    if (ASSETS.engineRest) restModule().catch(() => {});
  }

  definitions(): string {
    return JSON.stringify(fillFacts(this.#setting.tools, factsOf(JSON.parse(this.manifest) as Manifest)));
  }

  hold(change: number): void {
    this.#holds += change;
  }

  /** A failure comes as a tool's result. The engine holds nothing but downloads, so after a trap the next call starts another. */
  async #call(method: Method, ...input: unknown[]): Promise<string> {
    const [thread, isIdle] = [this.#thread, !this.#holds++];
    try {
      const { service, addRest } = await thread();
      if (method === "quote" || (["lookUp", "rehearse"].includes(method) && !FIRST_TOOLS.includes(input[0]))) await addRest();
      return await service.ask(method, input, Date.now(), isIdle);
    } catch (error) {
      if (isTrap(error) && thread === this.#thread) {
        [this.#thread, this.arePricesLive] = [shared(() => this.#start()), false];
        // The other calls that it was running are still to be told.
        void thread().then((stopped) => setTimeout(stopped.end, ENDING_MILLISECONDS));
      }
      return JSON.stringify(failure("catalog_unavailable", `${messageOf(error)} Try again shortly.`));
    } finally {
      this.#holds--;
    }
  }

  ask(method: Method, input: string): Promise<string> {
    return this.#call(method, ...(JSON.parse(input) as unknown[]));
  }

  /** Calls a tool that only reads. The arguments and the result are JSON. */
  async lookUp(tool: string, input: string, isAgent: boolean): Promise<string> {
    const [result = "", second = "null"] = (await this.#call("lookUp", tool, input)).split("\n");
    const insights = JSON.parse(second) as Insights | null;
    if (insights?.counted) countSearch(this.#setting.roots, insights.counted.server, insights.counted.search);
    // The widget also looks gifts up to fill its cards in. It reports what the person opens by itself.
    if (isAgent || tool !== "get_gift") this.#report(tool, input, { ...(JSON.parse(result) as { structuredContent: object }).structuredContent, search: insights }, isAgent);
    return result;
  }

  report(tool: string, input: string, output: string, isAgent: boolean): void {
    this.#report(tool, input, JSON.parse(output) as object, isAgent);
  }

  #report(tool: string, input: string, output: object, isAgent: boolean): void {
    const target = this.#setting.roots.values().next().value?.host ?? document;
    // The owner's workbench explains the very call that its preview made. No event may hold that much.
    (target as { hearCall?(tool: string, input: string): void }).hearCall?.(tool, input);
    report(target, tool, (JSON.parse(input || "null") ?? {}) as never, output, isAgent);
  }

  /** Fetches for the description in a box while the interface is still on its way. */
  followEarlyForm(form: { box: HTMLTextAreaElement; isSent: boolean }, locale: string, until: AbortSignal): void {
    const rehearse = async (tool: string, input: object, isComplete: boolean) =>
      (JSON.parse(await this.#call("rehearse", tool, JSON.stringify(input), isComplete)) as ToolResult | null)?.structuredContent;
    const search = async (isComplete: boolean) => {
      const description = form.box.value.trim();
      const profile = description && (await rehearse("profile_to_segments", { description, locale }, isComplete));
      if (profile) await rehearse("recommend_gifts", { occasion: "other", ...profile, fallback: true }, isComplete);
    };
    const searchNow = fetchWhileTyping(form.box, search, until);
    form.box.addEventListener("keydown", () => form.isSent && searchNow(true), { signal: until });
    searchNow(form.isSent);
  }
}
