/** The `locale` attribute, or else the surrounding page's language, or else the visitor's. */
export function localeOf(element: Element): string {
  // A standalone finder is the page, and sets its language itself.
  const page = element.hasAttribute("standalone") ? "" : element.closest("[lang]")?.getAttribute("lang");
  return regional(element.getAttribute("locale") || page || visitor());
}

/** Browsers all over the world default to en-US, so it does not say which game "football" is. */
function visitor(): string {
  return navigator.language === "en-US" ? "en" : navigator.language;
}

/** A well-formed tag. One with no region takes the visitor's, if they speak that language. */
export function regional(tag: string): string {
  const locale = visitor().startsWith(`${tag}-`) ? visitor() : tag;
  try {
    return new Intl.Locale(locale.replace("_", "-")).baseName;
  } catch {
    return "en";
  }
}
