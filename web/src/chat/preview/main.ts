// The page at /chat/. It plays both the chat host and, by a fixed script, the model.

import { Client, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import type { AppBridge } from "@modelcontextprotocol/ext-apps/app-bridge";
import { make } from "../../make.ts";
import { messageOf } from "../../results.ts";
import { host } from "./frame.ts";

const control = (id: string) => document.getElementById(id) as HTMLInputElement;
const log = document.getElementById("log") as HTMLElement;
const context = () => ({ theme: control("dark").checked ? ("dark" as const) : ("light" as const), locale: control("locale").value });
const bridges: AppBridge[] = [];
let firstGift: { id: string; variantId: string } | undefined;

const client = new Client({ name: "GiftGenius preview", version: "1" }, { versionNegotiation: { mode: "auto" } });
const connected = client.connect(new StreamableHTTPClientTransport(new URL("../mcp", location.href)));
// The browser tests host the widget through these too.
Object.assign(window, { preview: { client, connected, host } });

async function call(tool: string, input: Record<string, unknown>) {
  const result = client.callTool({ name: tool, arguments: input });
  const { bridge } = await host({ client, tool, input, result, parent: log, context: context(), allowsWasm: control("wasm").checked });
  const [read, told] = [make("pre", {}), make("pre", {})];
  log.appendChild(make("details", {})).append(make("summary", { textContent: `What the model reads of ${tool}` }), read, told);
  bridge.onupdatemodelcontext = ({ content }) => {
    told.textContent = textOf(content);
    return Promise.resolve({});
  };
  bridge.onopenlink = ({ url }) => {
    open(url, "_blank", "noopener");
    return Promise.resolve({});
  };
  bridges.push(bridge);
  read.textContent = textOf((await result).content);
  return result;
}

function textOf(content: { type: string; text?: string }[] = []): string {
  return content.map((block) => block.text).join("\n");
}

async function recommend(description: string): Promise<void> {
  const profile = await client.callTool({ name: "profile_to_segments", arguments: { description, locale: context().locale } });
  if (profile.isError) throw new Error(textOf(profile.content));
  const { segments, avoid, keywords, recipient, delivery, locale, budget, openBudget, occasion } = profile.structuredContent as Record<string, unknown>;
  const input = { segments, avoid, keywords, recipient, delivery, locale, budget: budget ?? openBudget, occasion: occasion ?? "other" };
  const { structuredContent } = await call("recommend_gifts", JSON.parse(JSON.stringify(input)) as typeof input);
  firstGift = (structuredContent as { items: (typeof firstGift)[] } | undefined)?.items[0];
  control("order").disabled = !firstGift;
}

function say(words: string, answer: () => Promise<unknown>): void {
  log.append(make("p", { className: "said", textContent: words }));
  connected.then(answer).catch((error: unknown) => log.append(make("p", { role: "alert", textContent: messageOf(error) })));
}

addEventListener("submit", (submit) => {
  submit.preventDefault();
  const words = control("words").value;
  say(words, () => recommend(words));
});
control("order").onclick = () => {
  const input = { giftId: firstGift?.id, variantId: firstGift?.variantId, deliveryEmail: "sam@example.com" };
  say("Order the first one for sam@example.com", () => call("create_gift_order", input));
};
control("dark").onchange = control("locale").onchange = () => {
  document.documentElement.style.colorScheme = context().theme;
  for (const bridge of bridges) void bridge.sendHostContextChange(context());
};
