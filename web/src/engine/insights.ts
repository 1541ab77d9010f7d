// Sends the shop's own server the counts of one search. crates/page-engine/src/insights.rs says when, and what they hold.

declare global {
  interface Navigator {
    globalPrivacyControl?: boolean;
  }
}

/** `roots` are those of the catalog's elements. Any of them can hold the counts back, as until a visitor consents. */
export function countSearch(roots: Set<ShadowRoot>, server: string, search: string): void {
  if (navigator.globalPrivacyControl || [...roots].some(({ host }) => host.hasAttribute("no-insights"))) return;
  const address = `${server.replace(/\/+$/, "")}/api/insights`;
  // As plain text it needs no preflight. Nothing depends on the answer.
  fetch(address, { method: "POST", body: search, credentials: "omit", referrerPolicy: "origin", keepalive: true }).catch(() => {});
}
