// Values that the browser keeps for a short time, so that a rule holds across reloads and tabs.

type Entry<Value> = [key: string, at: number, value: Value];

/** How long the same request counts as a retry. The order desk uses the same span. */
export const RETRY_MILLISECONDS = 600_000;

/** What the browser refused to keep. */
const refused = new Map<string, string>();

export class Recent<Value> {
  readonly #name: string;
  readonly #lifetime: number;

  /** `name` is the storage key, and holds the version of the stored shape. */
  constructor(name: string, milliseconds: number) {
    this.#name = name;
    this.#lifetime = milliseconds;
  }

  /** Oldest first. A time in the future means that the clock was set back, and does not count. */
  entries(): Entry<Value>[] {
    try {
      const stored = JSON.parse(refused.get(this.#name) ?? localStorage.getItem(this.#name) ?? "[]") as Entry<Value>[];
      return stored.filter(([, at]) => at <= Date.now() && Date.now() - at < this.#lifetime);
    } catch {
      return [];
    }
  }

  get(key: string): Value | undefined {
    return this.entries().find(([held]) => held === key)?.[2];
  }

  /** With no value, it forgets the key. */
  set(key: string, value?: Value): void {
    const entries = this.entries().filter(([held]) => held !== key);
    if (value !== undefined) entries.push([key, Date.now(), value]);
    try {
      if (entries.length) localStorage.setItem(this.#name, JSON.stringify(entries));
      else localStorage.removeItem(this.#name);
      refused.delete(this.#name);
    } catch {
      refused.set(this.#name, JSON.stringify(entries));
    }
  }
}

/** `crypto.randomUUID` exists only on HTTPS pages. */
export function randomKey(): string {
  return Array.from(crypto.getRandomValues(new Uint8Array(16)), (byte) => byte.toString(16).padStart(2, "0")).join("");
}
