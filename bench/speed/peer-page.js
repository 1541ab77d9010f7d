// The page of a search library: a prebuilt index, the prices, and display text fetched only for what is shown.

/**
 * @typedef {object} Peer
 * @property {(products: import("./products.js").Product[]) => string} build
 * @property {(saved: string, prices: number[]) => (words: string, max: number) => number[] | Promise<number[]>} open
 */

export const SHARD_SIZE = 128;

/** Shows the first answer, and gives the function for later ones. @param {Peer["open"]} open @param {import("./products.js").Request} first */
export async function start(open, first) {
  const text = async (/** @type {string} */ file) => (await fetch(file)).text();
  const [saved, prices] = await Promise.all([text("index.txt"), text("../prices.json")]);
  const search = open(saved, JSON.parse(prices));
  /** @type {Promise<import("./products.js").Product[]>[]} */
  const shards = [];

  /** @param {import("./products.js").Request} request */
  async function answer({ words, max }) {
    const record = async (/** @type {number} */ id) => {
      const shard = Math.floor(id / SHARD_SIZE);
      return (await (shards[shard] ??= text(`../text/${shard}.json`).then(JSON.parse)))[id % SHARD_SIZE];
    };
    return Promise.all((await search(words, max)).map(record));
  }

  for (const product of await answer(first)) {
    document.body.append(Object.assign(document.createElement("article"), { textContent: `${product?.title} ${product?.price}` }));
  }
  return answer;
}
