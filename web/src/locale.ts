/** The `locale` attribute, or else the surrounding page's language, or else the visitor's. */
export function localeOf(element: Element): string {
  // A standalone finder is the page, and sets its language itself.
  const page = element.hasAttribute("standalone") ? "" : element.closest("[lang]")?.getAttribute("lang");
  const tag = element.getAttribute("locale") || page || navigator.language;
  // A page that says only "en" leaves the region, and so the notation, to the visitor.
  const locale = navigator.language.startsWith(`${tag}-`) ? navigator.language : tag;
  try {
    return new Intl.Locale(locale.replace("_", "-")).baseName;
  } catch {
    return "en";
  }
}
