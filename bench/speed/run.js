// `make bench`. It writes target/bench/report.md, results.json and chart.svg.
// usage: node bench/speed/run.js [--size N]... [--only CONTENDER]... [--quick]

import { writeFileSync } from "node:fs";
import { availableParallelism, cpus } from "node:os";
import { parseArgs } from "node:util";
import { chromium } from "@playwright/test";
import { launchOptions } from "../../e2e/programs.js";
import { firstAnswer, percentile, warm } from "./browser.js";
import { chart } from "./chart.js";
import { load } from "./load.js";
import { products, requests } from "./products.js";
import { NAMES, report } from "./report.js";
import { buildOurs, buildPeer, serveFolder } from "./sites.js";

/** @typedef {Awaited<ReturnType<typeof measure>> & {size: number, name: string, isSlow: boolean}} Row */
/** @typedef {Awaited<ReturnType<typeof run>>} Results */

const { values: flags } = parseArgs({
  options: {
    size: { type: "string", multiple: true, default: ["1000", "10000", "100000"] },
    only: { type: "string", multiple: true, default: Object.keys(NAMES) },
    // Leaves out the slow phone.
    quick: { type: "boolean" },
  },
});
const REQUESTS = requests(200);
/** The first answer is the median of this many loads, or of as many as fit in the time. */
const [LOADS, LOAD_MILLISECONDS] = [7, 20_000];

/** @param {import("@playwright/test").Browser} browser @param {string} url @param {boolean} isSlow @param {{bytes: number}[]} sent */
async function measure(browser, url, isSlow, sent) {
  const [times, began] = [/** @type {number[]} */ ([]), performance.now()];
  for (;;) {
    sent.length = 0;
    const opened = await firstAnswer(browser, url, isSlow);
    times.push(opened.milliseconds);
    const bytes = sent.reduce((sum, file) => sum + file.bytes, 0);
    const isLast = times.length === LOADS || performance.now() - began > LOAD_MILLISECONDS;
    const figures = isLast && (await warm(opened, REQUESTS));
    await opened.page.close();
    if (figures) return { first: percentile(times, 0.5), loads: times.length, bytes, ...figures };
  }
}

async function run() {
  const browser = await chromium.launch(launchOptions);
  const rows = /** @type {Row[]} */ ([]);
  const imports = [];
  for (const size of flags.size.map(Number)) {
    const [folder, all] = [`target/bench/${size}`, products(size)];
    imports.push({ size, ...(await buildOurs(folder, all)) });
    const server = await serveFolder(folder);
    for (const name of flags.only) {
      if (name !== "giftgenius") await buildPeer(folder, all, name);
      const url = `${server.url}${name}/bench.html`;
      // An untimed load, in which the server compresses the files.
      await (await firstAnswer(browser, url)).page.close();
      for (const isSlow of flags.quick ? [false] : [false, true]) {
        rows.push({ size, name, isSlow, ...(await measure(browser, url, isSlow, server.sent)) });
        console.error(JSON.stringify(rows.at(-1)));
      }
    }
    server.close();
  }
  const machine = `${availableParallelism()} cores of ${cpus()[0]?.model}, Chromium ${browser.version()}`;
  await browser.close();
  return { machine, rows, imports, mcp: flags.size.includes("10000") ? await load("target/bench/10000/catalog", REQUESTS) : [] };
}

const results = await run();
writeFileSync("target/bench/results.json", JSON.stringify(results, null, 2));
writeFileSync("target/bench/chart.svg", chart(results.rows));
writeFileSync("target/bench/report.md", report(results));
console.log(report(results));
