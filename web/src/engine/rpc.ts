// Calls between a page and its worker, in both directions.

type Methods = Record<string, (...input: never[]) => unknown>;
export type Remote<Of> = { [Name in keyof Of]: Of[Name] extends (...input: infer Input) => infer Output ? (...input: Input) => Promise<Awaited<Output>> : never };

type Message = { id: number; method: string; input: never[] } | { id: number; output?: unknown; error?: Pick<Error, "name" | "message"> };

/** Offers `own` to the other side, and gives the other side's methods. */
export function connect<Other>(port: Pick<Worker, "postMessage" | "onmessage">, own: Methods): Remote<Other> {
  const waiting = new Map<number, [resolve: (output: unknown) => void, reject: (error: Error) => void]>();
  let calls = 0;
  port.onmessage = async ({ data }: MessageEvent<Message>) => {
    const { id } = data;
    if ("method" in data) {
      try {
        port.postMessage({ id, output: await own[data.method]?.(...data.input) });
      } catch (thrown) {
        const { name, message } = thrown instanceof Error ? thrown : new Error(String(thrown));
        port.postMessage({ id, error: { name, message } });
      }
    } else {
      const [resolve, reject] = waiting.get(id) ?? [];
      waiting.delete(id);
      if (data.error) reject?.(Object.assign(new Error(), data.error));
      else resolve?.(data.output);
    }
  };
  const call = (method: string) => (...input: unknown[]) =>
    new Promise((...settle) => {
      waiting.set(++calls, settle);
      port.postMessage({ id: calls, method, input });
    });
  // With a `then` it would pass for a promise.
  return new Proxy({}, { get: (_, method: string) => (method === "then" ? undefined : call(method)) }) as Remote<Other>;
}
