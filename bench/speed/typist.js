// Runs in GiftGenius's page: a shopper who needs no time to type, so that no download hides behind the typing.

/** Enters the description as soon as the finder has a field for it, and sends it. @param {string} description */
export async function type(description) {
  await customElements.whenDefined("gift-genius");
  const finder = /** @type {Element & {load(): Promise<void>}} */ (document.querySelector("gift-genius"));
  await finder.load();
  const field = finder.shadowRoot?.querySelector("textarea");
  if (!field) throw new Error("The finder shows no field to type into.");
  field.value = description;
  field.dispatchEvent(new InputEvent("input", { bubbles: true }));
  field.dispatchEvent(new KeyboardEvent("keydown", { key: "Enter", bubbles: true }));
}
