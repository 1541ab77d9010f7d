// What `make package` wrote, each unpacked in an empty folder outside the checkout.

import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { serveFolder } from "../bench/speed/sites.js";
import { connect } from "./servers.js";
import { BROTHER, SHOP_CSV, cards, expect, search, serve, test as base } from "./support.js";

const built = (ending) => resolve("target/package", readdirSync("target/package").find((file) => file.endsWith(ending)));

const test = base.extend({
  baseURL: undefined,
  // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern
  empty: async ({}, use) => {
    const folder = mkdtempSync(join(tmpdir(), "giftgenius-package-"));
    await use({ folder, run: (program, ...args) => execFileSync(program, args, { cwd: folder, encoding: "utf8", stdio: "pipe" }) });
    rmSync(folder, { recursive: true });
  },
});

test("the archive's binary imports, serves the finder and the chat widget, and has one version", async ({ page, empty: { folder, run } }) => {
  run("tar", "-xzf", built(".tar.gz"), "--strip-components=1");
  const binary = join(folder, "giftgenius");
  writeFileSync(join(folder, "shop.csv"), SHOP_CSV.replace(/https:\S+?\.png/g, ""));
  run(binary, "import", "shop.csv", "--currency", "USD", "--out", "catalog");
  const server = await serve(["--catalog", "catalog"], { binary, shell: `cd '${folder}'` });
  try {
    await page.goto(server.url);
    await search(page, "My sister loves tea");
    await expect(cards(page).first()).toContainText("Cast Iron Teapot");
    const client = await connect(server.url, "2025-11-25");
    const [widget] = (await client.readResource((await client.listResources()).resources[0])).contents;
    const version = run(binary, "--version").trim().split(" ")[1];
    expect([client.getServerVersion().version, await page.evaluate("GiftGenius.version")]).toEqual([version, version]);
    expect(widget.text).toContain(version);
    await expect(page.locator("footer")).toContainText(`GiftGenius ${version}`);
  } finally {
    await server.stop();
  }
  for (const name of ["leptos", "rusqlite", "calamine", "zod"]) expect(readFileSync(join(folder, "notices.txt"), "utf8")).toMatch(new RegExp(`^${name} \\d`, "m"));
});

test("the npm tarball installs, shows gifts, and brings its types", async ({ page, empty: { folder, run } }) => {
  writeFileSync(join(folder, "package.json"), "{}");
  run("npm", "install", "--offline", "--no-audit", built(".tgz"));
  const server = await serveFolder(join(folder, "node_modules/giftgenius"));
  await page.goto(`${server.url}demo/index.html`);
  await search(page, BROTHER);
  await expect(cards(page)).toHaveCount(5);
  server.close();

  const check = (code) => {
    writeFileSync(join(folder, "shop.ts"), `import type {} from "giftgenius";\n${code}`);
    return run(resolve("node_modules/.bin/tsc"), "--noEmit", "--strict", "--module", "preserve", "shop.ts");
  };
  expect(check('addEventListener("giftgenius:order", ({ detail }) => window.GiftGenius.callTool("get_gift", { giftId: detail.giftId }));')).toBe("");
  expect(() => check("window.GiftGenius.callTool(7);")).toThrow();
});
