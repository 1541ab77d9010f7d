// A shortlist as a link. The ids are in the fragment, which reaches no server.

const MARK = "#gifts=";
/** WordPress may name a page by these. Any other parameter could say something about the sender. */
const PAGE_PARAMETERS = ["p", "page_id", "lang"];

export function shareLink(giftIds: string[]): string {
  const kept = [...new URLSearchParams(location.search)].filter(([name]) => PAGE_PARAMETERS.includes(name));
  const query = kept.length ? `?${new URLSearchParams(kept).toString()}` : "";
  return location.origin + location.pathname + query + MARK + giftIds.map(encodeURIComponent).join(",");
}

export function sharedIds(): string[] {
  if (!location.hash.startsWith(MARK)) return [];
  const ids = location.hash.slice(MARK.length).split(",").flatMap((piece) => {
    try {
      return decodeURIComponent(piece) || [];
    } catch {
      return [];
    }
  });
  return [...new Set(ids)];
}
