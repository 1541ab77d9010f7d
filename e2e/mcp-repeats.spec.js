// A model that makes the same order call again.

import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { CLOCK, connect, newClient, quote, test } from "./servers.js";
import { BINARY, button, confirm, expect } from "./support.js";

const chat = (user, session) => ({ "openai/subject": user, "openai/session": session });
const SAM = chat("sam", "monday");
const open = async (shop) => connect((await shop.start(["--orders", "server"])).url);

test("it gets the open quote, then the outcome, from any server, and nothing is ordered twice", async ({ shop }) => {
  const clients = [await open(shop), await open(shop)];
  const [first, twin] = await Promise.all(clients.map((client) => quote(client, CLOCK, SAM)));
  expect(twin.token).toBe(first.token);
  const { orderId } = (await first.answer()).structuredContent;
  const { result } = await quote(clients[1], { ...CLOCK, deliveryEmail: "Sam@Example.com", quantity: 1, locale: "de" }, SAM);
  expect(result.structuredContent).toMatchObject({ status: "received", orderId, duplicate: true, quote: { title: "Digital Chess Clock" } });
  expect(result.content[0].text).toMatch(new RegExp(`^This was already confirmed.*1 × "Digital Chess Clock".*${orderId}`));
  expect(shop.orders()).toHaveLength(1);
});

test("another person, conversation or order learns nothing of it, and a no can be asked again", async ({ shop }) => {
  const client = await open(shop);
  await (await quote(client, CLOCK, SAM)).answer();
  await (await quote(client)).answer();
  for (const [input, meta] of [[CLOCK, chat("kim", "monday")], [CLOCK, chat("sam", "tuesday")], [CLOCK], [{ ...CLOCK, quantity: 2 }, SAM]]) {
    const { result, answer, token } = await quote(client, input, meta);
    expect(result.structuredContent.status).toBe("confirmation_required");
    expect(JSON.stringify(result)).not.toMatch(/repeats|duplicate|GG-\w{4}-|same order/);
    await answer({ decline: true });
    expect((await quote(client, input, meta)).token).not.toBe(token);
  }
});

test("the person can order again, in the widget or on the receipt, and is told that it is a second order", async ({ shop, page }) => {
  const client = await open(shop);
  const { answer, link } = await quote(client, CLOCK, SAM);
  await answer();
  const second = await answer({ again: true });
  expect(second).toMatchObject({ structuredContent: { status: "confirmation_required" }, _meta: { "giftgenius/order": { repeats: true } } });
  expect(shop.orders()).toHaveLength(1);
  await client.call("confirm_gift_order", { token: second._meta["giftgenius/order"].token });

  await page.goto(link);
  await button(page, "Order again").click();
  await expect(page.getByText("This would be a second one")).toBeVisible();
  await confirm(page);
  await expect.poll(shop.orders).toHaveLength(3);
  await expect(page.getByRole("main")).toContainText(shop.orders()[2].orderId);
});

test("a host that names no one is told of a repeat on its connection, and gets nothing of the first order", async ({ shop }) => {
  const { url } = await shop.start(["--orders", "server"]);
  const [client, stranger] = [await connect(url, "2025-11-25"), await connect(url, "2025-11-25")];
  const first = await quote(client);
  const { orderId } = (await first.answer()).structuredContent;
  const { result, token } = await quote(client);
  expect(result).toMatchObject({ structuredContent: { status: "confirmation_required" }, _meta: { "giftgenius/order": { repeats: true } } });
  expect(result.content[0].text).toContain("has confirmed the same order before");
  expect(JSON.stringify(result)).not.toContain(orderId);
  expect(token).not.toBe(first.token);
  expect(JSON.stringify((await quote(stranger)).result)).not.toMatch(/repeats|same order/);
});

test("on standard input the process is the conversation", async ({ shop }) => {
  const client = newClient();
  await client.connect(new StdioClientTransport({ command: BINARY, args: ["mcp", ...shop.flags] }));
  client.call = (name, input) => client.callTool({ name, arguments: input });
  const { orderId } = (await (await quote(client)).answer()).structuredContent;
  expect((await quote(client)).result.structuredContent).toMatchObject({ orderId, duplicate: true });
  await client.close();
});
