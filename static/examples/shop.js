// Where a shop would call its analytics, this example writes a line.

for (const type of /** @type {const} */ (["giftgenius:recommendations", "giftgenius:selection", "giftgenius:order"])) {
  document.addEventListener(type, ({ detail }) => {
    const line = document.createElement("li");
    const facts = "gifts" in detail ? detail.gifts.map((gift) => gift.id).join(", ") : detail.giftId;
    line.textContent = `${type} (${detail.source}): ${facts}`;
    document.querySelector("#events")?.append(line);
  });
}
