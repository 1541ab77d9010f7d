// The shop's `orders.cart_link`. compiler/src/settings.rs checks its placeholders.

import type { Quote, Variant } from "./platform.ts";

/** Nothing when the link needs a value that this variant lacks. */
export function fillLink(template: string, variant: Variant, quote: Quote): string | undefined {
  const values: Record<string, string | null> = {
    id: quote.giftId,
    variantId: variant.id,
    cartId: variant.cartId,
    sku: variant.sku,
    quantity: String(quote.quantity),
    note: quote.note ?? "",
    email: quote.deliveryEmail ?? "",
  };
  const placeholder = /\{(\w+)\}/g;
  if ([...template.matchAll(placeholder)].some(([, name = ""]) => typeof values[name] !== "string")) return undefined;
  return template.replace(placeholder, (_, name: string) => encodeURIComponent(values[name] ?? ""));
}

/** The order's arguments that a link made from this template carries. */
export function carriedBy(template: string): string[] {
  const has = (...names: string[]) => names.some((name) => template.includes(`{${name}}`));
  const carried = {
    variantId: has("variantId", "cartId", "sku"),
    quantity: has("quantity"),
    note: has("note"),
    deliveryEmail: has("email"),
  };
  return Object.entries(carried).flatMap(([field, isCarried]) => (isCarried ? field : []));
}
