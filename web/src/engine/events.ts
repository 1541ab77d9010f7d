// DOM events for the shop's analytics. Each field is picked by name: a description, a note, an address, and a
// checkout link that may hold them, are never among them.

import type { Budget, GiftGeniusEvents, Money } from "../giftgenius.d.ts";

interface Input {
  giftId: string;
  variantId?: string | null;
  quantity?: number | null;
}

/** What crates/page-engine/src/insights.rs tells of a search. */
export interface Insights {
  fitted: boolean;
  hasLimit: boolean;
  counted?: { server: string; search: string };
}

interface Output {
  error?: { code: string };
  items?: { id: string; title: string; price: Money }[];
  plan?: Pick<Output, "items">[];
  lines?: { giftId: string; quantity: number }[];
  meta?: { segmentsUsed?: string[]; budget: Budget; occasion?: string };
  search?: Insights | null;
  status?: string;
  total?: Money;
  inCart?: boolean;
  duplicate?: boolean;
  quote?: { variantId: string; quantity: number };
}

const SHOP_REFUSALS = ["sold_out", "price_changed", "shop_unavailable", "outcome_unknown", "storage_unavailable", "forbidden"];

export function report(target: EventTarget, tool: string, input: Input, output: Output, isAgent: boolean): void {
  function fire<Type extends keyof GiftGeniusEvents>(type: Type, detail: GiftGeniusEvents[Type]["detail"]) {
    target.dispatchEvent(new CustomEvent(type, { detail, bubbles: true, composed: true }));
  }
  const source = isAgent ? "agent" : "person";
  const status = output.status ?? SHOP_REFUSALS.find((code) => code === output.error?.code);
  const items = tool === "plan_gifts" ? output.plan?.flatMap((entry) => entry.items ?? []) : output.items;
  if (items) {
    const gifts = items.map(({ id, title, price }) => ({ id, title, price }));
    const { meta, search } = output;
    const budget = meta && (search?.hasLimit || meta.budget.min > 0) ? meta.budget : undefined;
    const asked = { segments: meta?.segmentsUsed ?? [], budget, occasion: meta?.occasion ?? "other" };
    fire("giftgenius:recommendations", { source, gifts, ...asked, fitted: search?.fitted ?? false });
  } else if (tool === "get_gift" && !output.error) {
    fire("giftgenius:selection", { source, giftId: input.giftId });
  } else if (status) {
    const { total, inCart = false, duplicate = false, quote } = output;
    const choice = { giftId: input.giftId, variantId: input.variantId ?? undefined, quantity: quote?.quantity ?? input.quantity ?? 1 };
    const lines = output.lines?.map(({ giftId, quantity }) => ({ giftId, quantity }));
    fire("giftgenius:order", { source, ...choice, status, total, inCart, duplicate, ...(lines && { lines }) });
  }
}
