// Downloads that can be tried again.

const DOWNLOAD_MILLISECONDS = 60_000;

/** Shares one attempt among all callers, and lets the next caller try again after a failure. */
export function shared<T>(attempt: (failures: number) => Promise<T>): () => Promise<T> {
  let running: Promise<T> | undefined;
  let failures = 0;
  return () =>
    (running ??= attempt(failures).catch((error: unknown) => {
      running = undefined;
      failures++;
      throw error;
    }));
}

export async function download(url: string, cache: RequestCache = "default"): Promise<Response> {
  const response = await fetch(url, { cache, signal: AbortSignal.timeout(DOWNLOAD_MILLISECONDS) }).catch(() => {
    throw new Error(`${url} could not be downloaded. Check the connection, CORS and the page's connect-src.`);
  });
  if (!response.ok) throw new Error(`${url} gave HTTP status ${response.status}.`);
  return response;
}

/** A path's address, seen from the script that this is bundled into. */
export const beside = (path: string) => new URL(path, import.meta.url).href;

/** A module that loads on first use. A browser remembers a failed import by its address, so a retry changes that. */
export function lazy<Module>(path: string): () => Promise<Module> {
  return shared((failures) => import(beside(path) + (failures ? `?retry=${failures}` : "")) as Promise<Module>);
}

/** Downloads a wasm beside the script that this is bundled into. After a failure it goes past the cache. */
export async function compile(path: string, failures: number): Promise<WebAssembly.Module> {
  const response = await download(beside(path), failures ? "reload" : "default");
  // Streaming needs the right media type, which many hosts do not send.
  const isTyped = response.headers.get("content-type") === "application/wasm";
  return isTyped ? WebAssembly.compileStreaming(response) : WebAssembly.compile(await response.arrayBuffer());
}
