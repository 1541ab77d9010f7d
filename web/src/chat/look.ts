// Follows the host's theme and safe area, and tells it the height.

import type { Context } from "./host.ts";

const root = document.documentElement;
const fonts = document.head.appendChild(document.createElement("style"));

export function follow(context: Context): void {
  root.style.colorScheme = context.theme === "dark" || context.theme === "light" ? context.theme : "";
  root.dataset.mode = context.displayMode ?? "inline";
  for (const [name, value] of Object.entries(context.styles?.variables ?? {})) {
    if (name.startsWith("--")) root.style.setProperty(name, value ?? null);
  }
  const faces = context.styles?.css?.fonts ?? "";
  if (fonts.textContent !== faces) fonts.textContent = faces;
  const { top = 0, right = 0, bottom = 0, left = 0 } = context.safeAreaInsets ?? {};
  document.body.style.padding = [top, right, bottom, left].map((inset) => `${inset}px`).join(" ");
}

/** The body is as tall as its content, whatever the frame's height, so a report never causes another. */
export function watchHeight(report: (height: number) => void): void {
  let last = -1;
  const observer = new ResizeObserver(() => {
    const height = Math.ceil(document.body.getBoundingClientRect().height);
    if (height !== last) report((last = height));
  });
  observer.observe(document.body, { box: "border-box" });
}
