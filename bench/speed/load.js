// `/mcp` under load, from a generator that shares the machine with it.

import { spawn } from "node:child_process";
import { once } from "node:events";
import autocannon from "autocannon";
import { BINARY, memoryOf } from "./sites.js";

const REVISION = "2026-07-28";
const META = { "io.modelcontextprotocol/protocolVersion": REVISION, "io.modelcontextprotocol/clientCapabilities": {} };
const [CONNECTIONS, ROUNDS, SECONDS] = [64, 3, 10];

/** @param {string} name @param {object} input */
function call(name, input) {
  const mcp = { "mcp-protocol-version": REVISION, "mcp-method": "tools/call", "mcp-name": name };
  return {
    method: /** @type {const} */ ("POST"),
    headers: { "content-type": "application/json", accept: "application/json, text/event-stream", ...mcp },
    body: JSON.stringify({ jsonrpc: "2.0", id: 1, method: "tools/call", params: { name, arguments: input, _meta: META } }),
  };
}

/** @param {string} catalog @param {import("./products.js").Request[]} requests */
export async function load(catalog, requests) {
  const server = spawn(BINARY, ["serve", "--port", "0", "--catalog", catalog], { stdio: ["ignore", "pipe", "ignore"] });
  try {
    const url = `${/http:\S+/.exec(String(await once(server.stdout, "data")))}mcp`;
    const calls = [];
    for (const { text } of requests) {
      const { result } = await (await fetch(url, call("profile_to_segments", { description: text }))).json();
      calls.push(call("recommend_gifts", { occasion: "other", ...result.structuredContent }));
    }
    const rounds = [];
    while (rounds.length < ROUNDS) {
      const verifyBody = (/** @type {unknown} */ body) => String(body).includes('"totalCandidates"');
      const round = await autocannon({ url, connections: CONNECTIONS, duration: SECONDS, requests: calls, verifyBody });
      const errors = round.errors + round.non2xx + round.mismatches;
      rounds.push({ perSecond: round.requests.average, p99: round.latency.p99, errors, megabytes: memoryOf(server.pid, "VmRSS") });
    }
    return rounds;
  } finally {
    server.kill();
  }
}
