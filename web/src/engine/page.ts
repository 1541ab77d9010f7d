// What the engine asks of the page. crates/page-engine/src/page.rs is the other side.

import { lazy } from "../fetching.ts";
import type { Files } from "../files.ts";
import type { CartHandler } from "../giftgenius.d.ts";
import { messageOf } from "../results.ts";
import type { Manifest } from "../shop-facts.ts";
import type * as Storefront from "../storefront/index.ts";
import { isOwnPage } from "../storefront/place.ts";
import type * as Upgrade from "../upgrade.ts";
import { unpacking } from "./packs.ts";

/** The hashed files beside this script. The build fills them in. */
declare const ASSETS: { storefront: string; upgrade: string };

const storefront = lazy<typeof Storefront>(ASSETS.storefront);
const upgrader = lazy<typeof Upgrade>(ASSETS.upgrade);

export type Page = ReturnType<typeof pageFor>;

/** What the engine has last told the page. */
export interface Standing {
  manifest: string;
  arePricesLive: boolean;
}

export function pageFor(files: Files, standing: Standing, cart: { handler?: CartHandler }) {
  const unpack = unpacking(files);
  let isPacked: boolean | undefined;
  return {
    read(name: string, isFresh: boolean): Promise<ArrayBuffer | string> {
      isPacked ??= Boolean((JSON.parse(standing.manifest) as Manifest).packed);
      return isPacked && name !== "manifest.json" ? unpack(name, isFresh).catch(messageOf) : files.read(name, isFresh);
    },

    upgrade: (name: string, bytes: Uint8Array) => upgrader().then(({ upgrade }) => upgrade(name, bytes)).catch(messageOf),

    storefront: async (step: Storefront.Step, json: string): Promise<string> => {
      const request = JSON.parse(json) as Storefront.Request;
      if (step === "offers" && !isOwnPage(request.shop)) return "{}";
      return JSON.stringify(await (await storefront()).take(step, request, cart.handler));
    },

    takeManifest: (manifest: string) => void (standing.manifest = manifest),
    vouch: (arePricesLive: boolean) => void (standing.arePricesLive = arePricesLive),
  };
}
