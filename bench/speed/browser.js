// What is measured in Chromium.

/** @typedef {import("./products.js").Request} Request */
/** @typedef {Window & {answered: Promise<number>, hasBox: Promise<void>, peer?: Promise<(request: Request) => Promise<unknown[]>>}} Probed */

/** Lighthouse's mobile profile. */
const SLOW_PHONE = { cpu: 4, network: { offline: false, latency: 150, downloadThroughput: 200_000, uploadThroughput: 93_750 } };

/** For this long after a new window opens, the browser's own work would compete with the page's. */
const SETTLING_MILLISECONDS = 500;

/** Runs in the page before its own scripts. */
function probe() {
  const probed = /** @type {Probed} */ (/** @type {unknown} */ (window));
  let onBox = () => {};
  probed.hasBox = new Promise((found) => (onBox = found));
  addEventListener("giftgenius:recommendations", () => performance.mark("data"));
  probed.answered = new Promise((answered, failed) => {
    addEventListener("error", ({ error }) => failed(error));
    addEventListener("unhandledrejection", ({ reason }) => failed(reason));
    const watch = (/** @type {Document | ShadowRoot} */ root) => {
      const check = () => {
        if (root.querySelector("textarea")) onBox();
        const cards = root.querySelectorAll("article");
        // Asking for a position has the browser lay the page out, which belongs to showing it.
        if (cards.length === 5 && cards[0]?.getBoundingClientRect()) answered(performance.now());
      };
      new MutationObserver(check).observe(root, { childList: true, subtree: true });
      return /** @type {ShadowRoot} */ (root);
    };
    watch(document);
    const { attachShadow } = Element.prototype;
    Element.prototype.attachShadow = function (/** @type {ShadowRootInit} */ options) {
      return watch(attachShadow.call(this, options));
    };
  });
}

/** Runs in the page, and puts itself into each worker that is made from a blob. It notes each wasm's memory. */
function watchMemories() {
  const memories = /** @type {unknown[]} */ ([]);
  const { instantiate } = WebAssembly;
  Object.assign(WebAssembly, {
    async instantiate(/** @type {WebAssembly.Module} */ module, /** @type {WebAssembly.Imports} */ imports) {
      const instance = await instantiate(module, imports);
      memories.push(...(instance.exports?.memory ? [instance.exports.memory] : []));
      return instance;
    },
  });
  const Plain = Blob;
  Object.assign(self, {
    memories,
    Blob: function (/** @type {BlobPart[]} */ parts, /** @type {BlobPropertyBag | undefined} */ options) {
      return new Plain(options?.type === "text/javascript" ? [`(${watchMemories})();`, ...parts] : parts, options);
    },
  });
}

/** Opens a contender with a cold cache, and waits for five results. @param {import("@playwright/test").Browser} browser @param {string} url */
export async function firstAnswer(browser, url, isSlow = false) {
  const page = await browser.newPage({ locale: "en-US" });
  const devTools = await page.context().newCDPSession(page);
  await page.addInitScript(probe);
  await page.addInitScript(watchMemories);
  // An isolated page gets a process of its own, whose start is no contender's doing.
  await page.goto(new URL("/blank.html", url).href);
  await page.waitForTimeout(SETTLING_MILLISECONDS);
  if (isSlow) {
    // Chromium slows only a page's own thread, so a worker would run at a desktop's speed.
    await page.addInitScript("delete window.Worker");
    await devTools.send("Network.enable");
    await devTools.send("Network.emulateNetworkConditions", SLOW_PHONE.network);
    await devTools.send("Emulation.setCPUThrottlingRate", { rate: SLOW_PHONE.cpu });
  }
  await page.goto(url, { waitUntil: "commit" });
  /** @type {number} */
  const milliseconds = await page.evaluate("answered");
  const [data = NaN, enter = NaN] = await page.evaluate(() => ["data", "enter"].map((name) => performance.getEntriesByName(name)[0]?.startTime));
  return { page, devTools, milliseconds, data, afterEnter: milliseconds - enter };
}

/**
 * GiftGenius's styles, and its markup before and after a search, for the peers to draw.
 * @param {import("@playwright/test").Browser} browser @param {string} url @returns {Promise<import("./peer-page.js").Markup>}
 */
export async function markupOf(browser, url) {
  const { page } = await firstAnswer(browser, url);
  const read = () => page.locator("gift-genius").evaluate(({ shadowRoot }) => ({
    html: shadowRoot?.innerHTML ?? "",
    css: shadowRoot?.adoptedStyleSheets.flatMap((sheet) => [...sheet.cssRules].map((rule) => rule.cssText)).join("") ?? "",
  }));
  const answered = await read();
  await page.getByRole("button", { name: "Start over" }).click();
  await page.locator(".examples").waitFor();
  const opening = await read();
  await page.close();
  return { css: answered.css, opening: opening.html, answered: answered.html };
}

/** Runs in the page. The first pass fetches display text; the second is timed with none to fetch. @param {Request[]} requests */
async function timeRequests(requests) {
  const peer = await /** @type {Probed} */ (/** @type {unknown} */ (window)).peer;
  // Like the peers' calls, ours are timed without drawing.
  document.querySelector("gift-genius")?.remove();
  const call = async (/** @type {string} */ tool, /** @type {object} */ input) => {
    const result = await window.GiftGenius.callTool(tool, input);
    if (result.isError) throw new Error(result.content[0]?.text);
    return /** @type {{items: unknown[]}} */ (result.structuredContent);
  };
  /** @type {(() => Promise<unknown[]>)[]} */
  const jobs = [];
  for (const request of requests) {
    const input = peer ? {} : { occasion: "other", ...(await call("profile_to_segments", { description: request.text })) };
    jobs.push(peer ? () => peer(request) : async () => (await call("recommend_gifts", input)).items);
  }
  let [times, results] = [[0], 0];
  for (let pass = 0; pass < 2; pass++) {
    [times, results] = [[], 0];
    for (const job of jobs) {
      const began = performance.now();
      results += (await job()).length;
      times.push(performance.now() - began);
    }
  }
  return { times, results };
}

/** @param {number[]} values @param {number} share */
export const percentile = (values, share) => values.toSorted((a, b) => a - b)[Math.ceil(values.length * share) - 1] ?? NaN;

/** @param {Awaited<ReturnType<typeof firstAnswer>>} opened @param {Request[]} requests */
export async function warm({ page, devTools }, requests) {
  await devTools.send("Network.emulateNetworkConditions", { offline: false, latency: 0, downloadThroughput: -1, uploadThroughput: -1 });
  const { times, results } = await page.evaluate(timeRequests, requests);
  await devTools.send("HeapProfiler.collectGarbage");
  const heap = await devTools.send("Runtime.getHeapUsage");
  const inMemories = "self.memories.reduce((sum, { buffer }) => sum + buffer.byteLength, 0)";
  const inThreads = [page.evaluate(inMemories), ...page.workers().map((worker) => worker.evaluate(inMemories))];
  const wasm = /** @type {number[]} */ (await Promise.all(inThreads)).reduce((sum, bytes) => sum + bytes);
  return {
    p50: percentile(times, 0.5),
    p95: percentile(times, 0.95),
    resultsEach: results / requests.length,
    wasmMegabytes: wasm / 1e6,
    megabytes: (heap.usedSize + heap.backingStorageSize + wasm) / 1e6,
  };
}
