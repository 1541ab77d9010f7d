// The scripts that load on demand, as one file, for a Shopify theme. crates/hosting/src/shopify.rs has the same list.

export * from "./engine/client.ts";
export * from "./launcher.ts";
export * from "./output-schemas.ts";
export * from "./runtime.ts";
export * from "./site-tools/index.ts";
export * from "./storefront/index.ts";
