import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { defineConfig } from "@playwright/test";

function findChromium() {
  const folders = (process.env.PATH ?? "").split(delimiter);
  const names = ["chromium", "chromium-browser", "google-chrome", "google-chrome-stable"];
  return names.flatMap((name) => folders.map((folder) => join(folder, name))).find((path) => existsSync(path));
}

export default defineConfig({
  testDir: "e2e",
  fullyParallel: true,
  forbidOnly: Boolean(process.env.CI),
  workers: 2,
  reporter: "list",
  // Generous, so that a busy machine is not a failure.
  timeout: 120_000,
  expect: { timeout: 15_000 },
  use: {
    locale: "en-US",
    viewport: { width: 1280, height: 900 },
    actionTimeout: 20_000,
    // With neither, Playwright falls back on the browser from `npx playwright install chromium`.
    launchOptions: { executablePath: process.env.CHROMIUM || findChromium(), args: ["--enable-features=WebMCP"] },
  },
});
