// Receives GiftGenius's order webhooks, and keeps each order once, as a file.
// usage: npm install standardwebhooks && GIFTGENIUS_WEBHOOK_SECRET=whsec_… node receiver.js [PORT] [FOLDER]

import { mkdirSync, renameSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { Webhook, WebhookVerificationError } from "standardwebhooks";

const LARGEST_BODY = 65_536;
const [port = "9000", folder = "received-orders"] = process.argv.slice(2);
const secret = process.env.GIFTGENIUS_WEBHOOK_SECRET;
if (!secret) throw new Error("Set GIFTGENIUS_WEBHOOK_SECRET to the secret that the order server has.");
const webhook = new Webhook(secret);
mkdirSync(folder, { recursive: true });

/** Gives the HTTP status. @param {import("node:http").IncomingMessage} request */
async function receive(request) {
  if (!(Number(request.headers["content-length"]) <= LARGEST_BODY)) return 413;
  // The signature covers the exact bytes, so it is checked before anything is parsed.
  const body = await text(request);
  webhook.verify(body, /** @type {Record<string, string>} */ (request.headers));
  // A message can arrive twice. Its id stays the same, so a repeat only replaces the file.
  const file = join(folder, encodeURIComponent(String(request.headers["webhook-id"])));
  writeFileSync(`${file}.part`, body, { flush: true });
  renameSync(`${file}.part`, `${file}.json`);
  // A 2xx ends the retries, so it comes only once the order is safe.
  return 204;
}

const server = createServer(async (request, response) => {
  const status = await receive(request).catch((error) => (error instanceof WebhookVerificationError ? 401 : 500));
  response.writeHead(status).end();
});
server.listen(Number(port), "127.0.0.1", () => {
  console.log(`Listening at http://127.0.0.1:${/** @type {import("node:net").AddressInfo} */ (server.address()).port}/`);
});
