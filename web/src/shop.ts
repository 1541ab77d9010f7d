// One catalog on this page: its manifest, its tools and, once they are needed, its engine.

import type * as Runtime from "./runtime.ts";
import { definitionsFor, failure, messageOf, register } from "./tools.ts";
import type { CallOptions, Manifest, ToolResult } from "./tools.ts";

/** The hashed files' paths beside this script. The build fills them in. */
declare const ASSETS: { runtime: string; wasm: string };

const DOWNLOAD_MILLISECONDS = 60_000;

const shops = new Map<string, Shop>();

/** Shares one attempt among all callers, and lets the next caller try again after a failure. */
function shared<T>(attempt: (failures: number) => Promise<T>): () => Promise<T> {
  let running: Promise<T> | undefined;
  let failures = 0;
  return () =>
    (running ??= attempt(failures).catch((error: unknown) => {
      running = undefined;
      failures++;
      throw error;
    }));
}

async function download(url: string, cache: RequestCache): Promise<Response> {
  const response = await fetch(url, { cache, signal: AbortSignal.timeout(DOWNLOAD_MILLISECONDS) }).catch(() => {
    throw new Error(`${url} could not be downloaded. Check the connection, CORS and the page's connect-src.`);
  });
  if (!response.ok) throw new Error(`${url} gave HTTP status ${response.status}.`);
  return response;
}

const beside = (path: string) => new URL(path, import.meta.url).href;

const runtime = shared(async (failures) => {
  // A browser remembers a failed import by its address.
  const address = beside(ASSETS.runtime) + (failures ? `?retry=${failures}` : "");
  const [module, wasm] = await Promise.all([
    import(address) as Promise<typeof Runtime>,
    download(beside(ASSETS.wasm), failures ? "reload" : "default"),
  ]);
  await module.start(wasm);
  return module;
});

export class Shop {
  /** The shadow roots of this catalog's elements that are on the page. */
  readonly roots = new Set<ShadowRoot>();
  readonly #url: string;
  #isRegistered = false;

  constructor(url: string) {
    this.#url = url;
  }

  /** The manifest's text. The page's first catalog registers its tools as soon as it has this. */
  readonly manifest = shared(async () => {
    const url = this.#url.replace(/\*|$/, "manifest.json");
    const text = await (await download(url, "no-cache")).text();
    let definitions;
    try {
      definitions = definitionsFor(JSON.parse(text) as Manifest);
    } catch {
      throw new Error(`${url} is damaged, or is not a catalog's manifest.`);
    }
    if (this === mainShop() && !this.#isRegistered) {
      this.#isRegistered = true;
      for (const tool of definitions) void register(tool, (input, options) => this.call(tool.name, input, options));
    }
    return text;
  });

  /** The engine, downloaded on first use. */
  readonly host = shared(async () => {
    const [manifest, module] = await Promise.all([this.manifest(), runtime()]);
    return module.open(this.#url, manifest, this.roots);
  });

  async call(name: string, input: unknown, options?: CallOptions): Promise<ToolResult> {
    let json;
    try {
      json = (JSON.stringify(input) as string | undefined) ?? "";
    } catch (error) {
      return failure("invalid_argument", `The arguments must be plain JSON. ${messageOf(error)}`);
    }
    try {
      // Wake the elements first, so that what is asked shows up in them.
      const elements = [...this.roots].map((root) => root.host as Element & { load(): Promise<void> });
      const [host] = await Promise.all([this.host(), ...elements.map((element) => element.load())]);
      const signal = options?.signal instanceof AbortSignal ? options.signal : undefined;
      return JSON.parse(await host.call(String(name), json, signal)) as ToolResult;
    } catch (error) {
      return failure("catalog_unavailable", `The gift finder could not start. ${messageOf(error)}`);
    }
  }
}

/**
 * The shop for a `catalog` attribute. Without one, it is the folder `catalog/` beside this script.
 * Where a host has no folders, as in a Shopify theme, a `*` in the address stands for each file's name.
 */
export function shopAt(catalog: string | null): Shop {
  const folder = new URL(catalog || beside("catalog/"), document.baseURI);
  const isPattern = folder.pathname.includes("*");
  const url = isPattern ? folder.href : folder.origin + folder.pathname.replace(/(\/manifest\.json|\/)?$/, "/");
  const shop = shops.get(url) ?? new Shop(url);
  shops.set(url, shop);
  return shop;
}

/** The shop that answers tool calls: the first that the page named. */
export function mainShop(): Shop {
  return shops.values().next().value ?? shopAt(null);
}
