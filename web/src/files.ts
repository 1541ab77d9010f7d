// A catalog's files, for the engine. widget/src/page/catalog.rs is the other side.

import { download } from "./fetching.ts";
import { messageOf } from "./results.ts";

export class Files {
  /** A folder's address, or one with a `*` in place of the file's name. */
  readonly url: string;
  /** Downloads that began before the engine asked. One that it has taken stays as a key. */
  readonly #early = new Map<string, Promise<Uint8Array | string> | undefined>();

  constructor(url: string) {
    this.url = url;
  }

  address(name: string): string {
    return this.url.replace(/\*|$/, () => name);
  }

  /** Starts a download that the engine will soon ask for. */
  expect(name: string): void {
    if (!this.#early.has(name)) this.#early.set(name, this.read(name, false));
  }

  /** Gives the bytes, or the cause of a failure. `isFresh` goes past every cache. */
  read(name: string, isFresh: boolean): Promise<Uint8Array | string> {
    const early = isFresh ? undefined : this.#early.get(name);
    this.#early.set(name, undefined);
    const bytes = async () => new Uint8Array(await (await download(this.address(name), isFresh ? "reload" : "default")).arrayBuffer());
    return early ?? bytes().catch(messageOf);
  }
}
