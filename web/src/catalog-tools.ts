// One catalog on this page: its manifest, its tools and, once they are needed, its engine and its interface.

import { engineProgram, outputSchemas, runtime } from "./downloads.ts";
import { beside, download, shared } from "./fetching.ts";
import { Files } from "./files.ts";
import type { CallOptions, CartHandler, ToolResult } from "./giftgenius.d.ts";
import { failure, isTrap, jsonOf, messageOf } from "./results.ts";
import type { Runtime } from "./runtime.ts";
import type { Manifest } from "./shop-facts.ts";
import { TOOLS_JSON, TOOL_NAMES, WRITING_TOOLS, announceTools, definitionsFor, register, takesOutputSchemas } from "./tools.ts";

const HOW_TO_RESTART = "Ask the shopper to try again in the finder, or to reload the page.";
const MAY_HAVE_ORDERED = "The order may or may not have reached the shop. Tell the shopper to check before ordering again.";

const catalogs = new Map<string, CatalogTools>();

/** What `GiftGenius.setCartHandler` was given. */
export const cart: { handler?: CartHandler } = {};

export class CatalogTools {
  /** The shadow roots of this catalog's elements that are on the page. */
  readonly roots = new Set<ShadowRoot>();
  /** Starts each of its tools' names. */
  readonly prefix: string;
  readonly #files: Files;
  #host?: ReturnType<Runtime["open"]>;
  #isEngineAsked = false;
  /** Settles when the interface has shown each call so far. */
  #shown: Promise<unknown> = Promise.resolve();

  constructor(url: string, prefix: string) {
    this.#files = new Files(url);
    this.prefix = prefix;
  }

  /** The manifest's text. Of the catalogs with one prefix, the first registers its tools as soon as it has this. */
  readonly manifest = shared(() => {
    const registered = this.#readManifest();
    announceTools(registered);
    return registered;
  });

  async #readManifest(): Promise<string> {
    const url = this.#files.address("manifest.json");
    // The tools work without them.
    const schemas = takesOutputSchemas() ? outputSchemas().catch(() => {}) : undefined;
    const text = await (await download(url, "no-cache")).text();
    let definitions;
    try {
      definitions = definitionsFor(JSON.parse(text) as Manifest, this.prefix);
    } catch {
      throw new Error(`${url} is damaged, or is not a catalog's manifest.`);
    }
    if (this === [...catalogs.values()].find((tools) => tools.prefix === this.prefix)) {
      const described = await schemas;
      for (const tool of definitions) {
        const outputSchema = described?.outputSchemaOf(tool.name.slice(this.prefix.length));
        announceTools(register({ ...tool, outputSchema }, (input, options) => this.call(tool.name, input, options)));
      }
    }
    return text;
  }

  /** Downloaded on first use. */
  readonly engine = shared(async () => {
    this.#isEngineAsked = true;
    const manifest = this.manifest();
    // The engine reports its failure.
    manifest.catch(() => {});
    const { script, wasm } = await engineProgram();
    return new script.Engine({ files: this.#files, manifest, tools: TOOLS_JSON, roots: this.roots, cart, wasm }).started();
  });

  /** The interface, which the engine does not wait for. It is opened anew for each copy of its Rust. */
  async host() {
    const [engine, rust] = await Promise.all([this.engine(), runtime()]);
    if (this.#host?.stopped !== rust.stopped) this.#host = rust.open(engine, this.roots);
    return this.#host;
  }

  /** Starts the downloads that any search needs, so that they wait neither for the engine nor for each other. */
  expectSearch(asked?: string, isStandalone = false): void {
    const start = (text: string) => {
      const { version, latest, languages, currency, packed, locale: own } = JSON.parse(text) as Manifest;
      const locale = asked ?? own;
      // A standalone finder speaks the shop's language to a visitor whose own it does not offer.
      const choices = (isStandalone ? [locale, own] : [locale]).map((tag) => tag.split("-")[0] ?? "");
      const language = choices.find((code) => languages.includes(code)) ?? languages[0];
      if (!packed) for (const part of ["index", `lexicon-${language}`]) this.#files.expect(`${latest?.version ?? version}-${part}.bin`);
      // A page's first price loads the browser's locale data, which is best done while it waits.
      new Intl.NumberFormat(locale, { style: "currency", currency }).format(1);
    };
    // Whoever needs the manifest reports its failure.
    this.manifest().then(start).catch(() => {});
  }

  async call(name: string, input: unknown, options?: CallOptions): Promise<ToolResult> {
    // The tools follow the finder on show, once the page has swapped this catalog's for another's.
    const shown = [this, ...catalogs.values()].find((tools) => tools.prefix === this.prefix && tools.roots.size);
    if (shown && shown !== this) return shown.call(name, input, options);
    const json = jsonOf(input);
    if (typeof json !== "string") return json;
    const tool = TOOL_NAMES.find((known) => this.prefix + known === name) ?? String(name);
    const signal = options?.signal instanceof AbortSignal ? options.signal : undefined;
    let hasBegun = false;
    if (!this.#isEngineAsked) this.expectSearch((input as { locale?: string } | undefined)?.locale);
    try {
      if (!WRITING_TOOLS.includes(tool)) {
        const result = await (await this.engine()).lookUp(tool, json, true);
        if (this.roots.size) this.#show(tool, json, result, signal);
        return JSON.parse(result) as ToolResult;
      }
      const [host] = await Promise.all([this.#wake(), this.#shown]);
      hasBegun = !host.stopped.aborted;
      return JSON.parse(await host.call(tool, json, signal)) as ToolResult;
    } catch (error) {
      if (!isTrap(error)) return failure("catalog_unavailable", `The gift finder could not start. ${messageOf(error)}`);
      if (hasBegun) return failure("outcome_unknown", `${error.message} ${MAY_HAVE_ORDERED}`);
      return failure("catalog_unavailable", `${error.message} ${HOW_TO_RESTART}`);
    }
  }

  /** Loads the elements, so that what an agent asks shows up in them. */
  async #wake() {
    const elements = [...this.roots].map((root) => root.host as Element & { load(isUrgent: boolean): Promise<void> });
    const [host] = await Promise.all([this.host(), ...elements.map((element) => element.load(true))]);
    return host;
  }

  /** The agent does not wait for this. An element that cannot show the call says so itself. */
  #show(tool: string, json: string, result: string, signal?: AbortSignal): void {
    const isWanted = !signal?.aborted;
    this.#shown = Promise.all([this.#wake(), this.#shown]).then(([host]) => host.show(tool, json, result, isWanted)).catch(() => {});
  }
}

/**
 * The tools for a `catalog` attribute. Without one, it is the folder `catalog/` beside this script.
 * Where a host has no folders, as in a Shopify theme, a `*` in the address stands for each file's name.
 */
export function toolsAt(catalog?: string | null, prefix?: string | null): CatalogTools {
  const folder = new URL(catalog || beside("catalog/"), document.baseURI);
  const isPattern = folder.pathname.includes("*");
  const url = isPattern ? folder.href : folder.origin + folder.pathname.replace(/(\/manifest\.json|\/)?$/, "/");
  const tools = catalogs.get(url) ?? new CatalogTools(url, prefix ?? "");
  catalogs.set(url, tools);
  return tools;
}

/** The tools that include one of this name, or else those of the first catalog that the page named. */
export function toolsWith(name: string): CatalogTools {
  const all = [...catalogs.values()];
  return all.find((tools) => TOOL_NAMES.some((tool) => tools.prefix + tool === name)) ?? all[0] ?? toolsAt();
}
