// The engine and the interface as JavaScript, for pages whose policy forbids wasm.

export * from "./engine/client.ts";
export * from "./runtime.ts";
