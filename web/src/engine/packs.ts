// Reads a catalog whose parts are joined into a few files. crates/hosting/src/catalog_packs.rs writes them.

import { download } from "../fetching.ts";
import type { Files } from "../files.ts";

const LINE_FEED = 10;

interface Pack {
  body: ArrayBuffer;
  /** By part. Only the first pack has entries. */
  directory: Record<string, [pack: number, start: number, length: number] | undefined>;
}

/** Gives the function that reads a part. */
export function unpacking(files: Files) {
  const packs = new Map<number, Promise<Pack>>();
  /** The parts that were read from fresh packs, so that one retry downloads each pack once. */
  let renewed: Set<string> | undefined;
  let renewedAt = 0;

  async function fetchPack(number: number): Promise<Pack> {
    const address = new URL(files.address(`catalog-${number}.bin`));
    // A pack keeps its name, so the CDN may hold the one from before an update.
    if (renewed) address.searchParams.set("v", String(renewedAt));
    const bytes = await (await download(address.href)).arrayBuffer();
    if (number > 1) return { body: bytes, directory: {} };
    const end = new Uint8Array(bytes).indexOf(LINE_FEED) + 1;
    return { body: bytes.slice(end), directory: JSON.parse(new TextDecoder().decode(bytes.slice(0, end))) as Pack["directory"] };
  }

  function pack(number: number): Promise<Pack> {
    const held = packs.get(number) ?? fetchPack(number);
    packs.set(number, held);
    held.catch(() => packs.get(number) === held && packs.delete(number));
    return held;
  }

  return async function part(name: string, isFresh: boolean): Promise<ArrayBuffer> {
    if (isFresh && (!renewed || renewed.has(name))) {
      [renewed, renewedAt] = [new Set(), Date.now()];
      packs.clear();
    }
    if (isFresh) renewed?.add(name);
    const place = (await pack(1)).directory[name];
    if (!place) {
      packs.clear();
      throw new Error("The catalog's files are of another update than its manifest. Upload all of them again.");
    }
    const [number, start, length] = place;
    return (await pack(number)).body.slice(start, start + length);
  };
}
