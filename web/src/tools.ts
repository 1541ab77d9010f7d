// The tools as WebMCP sees them.

import definitions from "../../contract/tools.json";

export interface ToolResult {
  content: { type: "text"; text: string }[];
  structuredContent: unknown;
  isError?: boolean;
}

export interface CallOptions {
  /** Aborting it closes an order's confirmation and orders nothing. */
  signal?: AbortSignal;
}

/** The part of manifest.json that the definitions need. */
export interface Manifest {
  currency: string;
  rates: Record<string, number>;
  segments: string[];
  shop: { url?: string };
  orders: { mode: string };
}

interface Definition {
  name: string;
}

type Execute = (input: unknown, options?: CallOptions) => Promise<ToolResult>;

declare global {
  interface Document {
    modelContext?: { registerTool(tool: Definition & { execute: Execute }): Promise<void> };
  }
}

/** The twin of `ShopFacts::apply` in the contract crate. A browser test holds the two together. */
export function definitionsFor(manifest: Manifest): Definition[] {
  const facts: Record<string, string> = {
    currencies: [manifest.currency, ...Object.keys(manifest.rates)].join(", "),
    currency: manifest.currency,
    segments: manifest.segments.join(", "),
  };
  // As in `Manifest::rule_out_demo_orders`.
  const isCart = manifest.orders.mode === "demo" ? manifest.shop.url : manifest.orders.mode === "cart";
  return JSON.parse(JSON.stringify(definitions), (key, value: unknown) => {
    if (key === "required" && isCart) {
      return (value as string[]).filter((field) => field !== "deliveryEmail");
    }
    return typeof value === "string" ? value.replace(/\{(\w+)\}/g, (all, fact: string) => facts[fact] ?? all) : value;
  }) as Definition[];
}

/** Offers one tool to the browser's agent. A refusal, such as a taken name, leaves the rest working. */
export async function register(definition: Definition, execute: Execute): Promise<void> {
  try {
    await document.modelContext?.registerTool({ ...definition, execute });
  } catch (error) {
    console.warn(`GiftGenius could not register ${definition.name} with WebMCP.`, error);
  }
}

/** WebMCP drops a thrown error's message, so failures travel as results. */
export function failure(code: "catalog_unavailable" | "invalid_argument", message: string): ToolResult {
  return { content: [{ type: "text", text: message }], structuredContent: { error: { code, message } }, isError: true };
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
