import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

/** The first of these that is on the PATH. @param {string[]} names */
export function findProgram(...names) {
  const folders = (process.env.PATH ?? "").split(delimiter);
  return names.flatMap((name) => folders.map((folder) => join(folder, name))).find((path) => existsSync(path));
}

/** With no Chromium found, Playwright falls back on the one from `npx playwright install chromium`. */
export const launchOptions = {
  executablePath: process.env.CHROMIUM || findProgram("chromium", "chromium-browser", "google-chrome", "google-chrome-stable"),
  args: ["--enable-features=WebMCP"],
};
