// Where a catalog's files are, and the downloads that begin before the engine has arrived.

import { download } from "./fetching.ts";
import { messageOf } from "./results.ts";

export class Files {
  /** A folder's address, or one with a `*` in place of the file's name. */
  readonly url: string;
  /** A file that the engine has asked for stays as a key, so that it is not downloaded early again. */
  readonly #early = new Map<string, Promise<ArrayBuffer | string> | undefined>();

  constructor(url: string) {
    this.url = url;
  }

  address(name: string): string {
    return this.url.replace(/\*|$/, () => name);
  }

  /** Starts a download that the engine will soon ask for, unless it has asked already. */
  expect(name: string): void {
    if (!this.#early.has(name)) this.#early.set(name, this.read(name, false));
  }

  /** Gives the bytes, or the cause of a failure. `isFresh` goes past an early download and every cache. */
  read(name: string, isFresh: boolean): Promise<ArrayBuffer | string> {
    const early = isFresh ? undefined : this.#early.get(name);
    this.#early.set(name, undefined);
    return early ?? download(this.address(name), isFresh ? "reload" : "default").then((response) => response.arrayBuffer()).catch(messageOf);
  }
}
