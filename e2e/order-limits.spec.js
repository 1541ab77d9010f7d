// One person's orders and mistakes must not lock others out.

import { once } from "node:events";
import { connect as connectSocket } from "node:net";
import { CLOCK, codeOf, connect, errorOf, post, quote, test } from "./servers.js";
import { expect, request } from "./support.js";

const limited = (perMinute, ...flags) => ["--orders", "server", "--orders-per-minute", String(perMinute), ...flags];
const user = (name) => ({ "openai/subject": `user ${name}` });
const proxyWarnings = (server) => server.log.filter(({ message }) => message.includes("--trusted-proxy"));

/** Each order is a forwarded client's number, if there is one, and a mailbox's name. */
async function statuses({ url }, orders) {
  const seen = [];
  for (const [client, name] of orders) {
    seen.push((await post(url, { deliveryEmail: `${name}@example.com` }, client ? { "x-forwarded-for": `192.0.2.${client}` } : {})).status);
  }
  return seen;
}

test("limits hold for a client and for a mailbox, on all servers together", async ({ shop }) => {
  const [first, second] = [await shop.start(limited(2, "--trusted-proxy", "127.0.0.1")), await shop.start(limited(2, "--trusted-proxy", "127.0.0.1"))];
  expect(await statuses(first, [[1, "a"], [2, "A"], [1, "b"]])).toEqual([201, 201, 201]);
  expect(await statuses(second, [[3, "a+x"], [1, "c"], [3, "c"], [0, "d"], [0, "e"]])).toEqual([429, 429, 201, 201, 201]);
  const { headers, body } = await post(first.url);
  expect(body.error.message).toContain(`Wait ${headers.get("retry-after")} seconds`);
  expect(proxyWarnings(first)).toEqual([]);
});

test("each user of a hosted chat has a limit of their own, under a ceiling for the address", async ({ shop }) => {
  const client = await connect((await shop.start(limited(1))).url);
  const order = (name, note) => codeOf(client.call("create_gift_order", { ...CLOCK, note }, user(name)));
  expect([await order(0), await order(0, "Another")]).toEqual([undefined, "rate_limited"]);
  const others = await Promise.all(Array.from({ length: 54 }, (_, name) => order(name + 1)));
  expect(others.filter((code) => code !== undefined)).toEqual(Array(5).fill("rate_limited"));
});

test("where a host names no one, each of its connections has a limit of its own", async ({ shop }) => {
  const { url } = await shop.start(limited(1));
  const [first, second] = [await connect(url, "2025-11-25"), await connect(url, "2025-11-25")];
  const order = (client) => codeOf(client.call("create_gift_order", CLOCK));
  expect([await order(first), await order(second), await order(first)]).toEqual([undefined, undefined, "rate_limited"]);
});

test("buyers behind a proxy that was not named do not lock each other out, and the log says what to do", async ({ shop }) => {
  const forwarding = await shop.start(limited(1));
  expect(await statuses(forwarding, [[1, "a"], [2, "b"], [1, "c"]])).toEqual([201, 201, 429]);
  const silent = await shop.start(limited(1, "--public-url", "https://gifts.example"));
  expect(await statuses(silent, [[0, "d"], [0, "e"], [0, "e"]])).toEqual([201, 201, 429]);
  for (const server of [forwarding, silent]) await expect.poll(() => proxyWarnings(server)).toMatchObject([{ level: "WARN", proxy: "127.0.0.1" }]);
});

test("mistakes count against no one, and only a stored order counts against its mailbox", async ({ shop }) => {
  const { url } = await shop.start(limited(1));
  const [client, tagged] = [await connect(url), { ...CLOCK, deliveryEmail: "sam+x@example.com" }];
  for (let name = 0; name < 3; name++) {
    expect((await post(url, { ...tagged, giftId: "nothing" })).status).toBe(400);
    expect(await codeOf(client.call("create_gift_order", { ...CLOCK, deliveryEmail: "sam@" }, user("sam")))).toBe("invalid_argument");
    await quote(client, tagged, user(name));
  }
  expect((await post(url)).status).toBe(201);
  const { answer } = await quote(client, CLOCK, user("sam"));
  expect(await codeOf(answer())).toBe("rate_limited");
  expect((await answer({ check: true })).structuredContent.status).toBe("confirmation_required");
});

test("a search with more words than anyone says is refused, and names its longest list", { tag: "@once" }, async ({ shop }) => {
  const client = await connect((await shop.start()).url);
  const phrases = (count) => Array.from({ length: count }, (_, at) => `red wooden chess set with a folding board ${at}`);
  const heavy = { ...request(["chess"]), keywords: phrases(63), avoid: phrases(64) };
  expect(await errorOf(client.call("recommend_gifts", heavy))).toMatchObject({ code: "invalid_argument", field: "avoid" });
  expect(await errorOf(client.call("similar_gifts", { giftId: "clock", avoid: phrases(64) }))).toMatchObject({ field: "avoid" });
  expect(await codeOf(client.call("recommend_gifts", { ...request(["chess"]), keywords: phrases(5) }))).toBeUndefined();
});

test("when stalled uploads take every connection, the oldest gives way to a buyer", { tag: "@once" }, async ({ shop }) => {
  const { url } = await shop.start(limited(10));
  const stalled = [];
  while (stalled.length < 900) {
    const socket = connectSocket(new URL(url).port, "127.0.0.1").on("error", () => {});
    socket.write("POST /api/orders HTTP/1.1\r\nHost: localhost\r\nExpect: 100-continue\r\nContent-Length: 50\r\n\r\n");
    await once(socket, "readable");
    socket.read();
    stalled.push(socket);
  }
  let lastWords = "";
  const ended = once(stalled[0].on("data", (bytes) => (lastWords += bytes)), "close");
  expect((await post(url)).status).toBe(201);
  // One that ran out of time would have been told so.
  await ended;
  expect(lastWords).toBe("");
  for (const socket of stalled) socket.destroy();
});
