// The plugin in a real WordPress. It needs php and mariadbd, and GIFTGENIUS_WORDPRESS naming WordPress's folder.

import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir, userInfo } from "node:os";
import { join } from "node:path";
import { SHOP_CSV, button, cards, expect, search } from "./support.js";
import { download, drop, ready, test as base } from "./try-support.js";

const WORDPRESS = process.env.GIFTGENIUS_WORDPRESS;
const OWNER = "owner";

const config = (socket, url) => `<?php
  foreach ([
    'DB_HOST' => 'localhost:${socket}', 'DB_NAME' => 'shop', 'DB_USER' => 'root', 'DB_PASSWORD' => '',
    'WP_HOME' => '${url}', 'WP_SITEURL' => '${url}', 'FS_METHOD' => 'direct',
    'WP_HTTP_BLOCK_EXTERNAL' => true, 'DISABLE_WP_CRON' => true,
  ] as $name => $value) define($name, $value);
  $table_prefix = 'wp_';
  require ABSPATH . 'wp-settings.php';`;

const install = (socket) => `
  (new mysqli('localhost', 'root', '', '', 0, '${socket}'))->query('CREATE DATABASE shop');
  define('WP_INSTALLING', true);
  function wp_mail() {}
  require 'wp-load.php';
  require 'wp-admin/includes/upgrade.php';
  wp_install('Shop', '${OWNER}', 'owner@shop.example', false, '', '${OWNER}');
  update_option('show_avatars', 0);
  echo wp_insert_post([
    'post_type' => 'page', 'post_status' => 'publish', 'post_title' => 'Gifts',
    'post_content' => '[giftgenius theme="light" onclick="alert(1)" catalog="/elsewhere/"]',
  ]);`;

const test = base.extend({
  // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern
  wordpress: async ({}, use) => {
    const folder = mkdtempSync(join(tmpdir(), "giftgenius-wordpress-"));
    const [site, socket] = [join(folder, "site"), join(folder, "socket")];
    const data = ["--no-defaults", `--datadir=${join(folder, "data")}`, `--user=${userInfo().username}`];
    execFileSync("cp", ["-RL", WORDPRESS, site]);
    execFileSync("mariadb-install-db", [...data, "--auth-root-authentication-method=normal"]);
    const database = spawn("mariadbd", [...data, `--socket=${socket}`, "--skip-networking"], { stdio: "ignore" });
    const php = spawn("php", ["-d", "upload_max_filesize=32M", "-d", "post_max_size=32M", "-S", "127.0.0.1:0", "-t", site]);
    const ended = Promise.all([once(database, "exit"), once(php, "exit")]);
    try {
      let log = "";
      php.stderr.on("data", (chunk) => (log += chunk));
      await expect.poll(() => existsSync(socket) && log.includes("started"), { timeout: 60_000 }).toBe(true);
      const [url] = /http:\/\/127\.0\.0\.1:\d+/.exec(log);
      writeFileSync(join(site, "wp-config.php"), config(socket, url));
      const pageId = execFileSync("php", ["-r", install(socket)], { cwd: site, encoding: "utf8" }).match(/\d+$/)[0];
      await use({ url, giftPage: `${url}/?page_id=${pageId}`, log: () => log });
    } finally {
      php.kill();
      database.kill();
      await ended;
      rmSync(folder, { recursive: true });
    }
  },
});

test.skip(!WORDPRESS, "Set GIFTGENIUS_WORDPRESS to try the plugin in a real WordPress.");

test("the plugin installs by upload, its shortcode finds gifts, and a second upload updates it", async ({ page, browser, wordpress }) => {
  test.slow();
  const site = await browser.newPage();
  await site.route((url) => url.origin !== wordpress.url, (route) => route.abort());
  await site.goto(`${wordpress.url}/wp-login.php`);
  await expect(site.locator("#user_login")).toBeFocused();
  await site.locator("#user_login").fill(OWNER);
  await site.locator("#user_pass").fill(OWNER);
  await button(site, "Log In").click();
  await site.waitForURL("**/wp-admin/");

  for (const [price, step, outcome] of [["25", "Activate Plugin", "Plugin activated"], ["22", "Replace current", "Plugin updated successfully"]]) {
    await page.goto("try/");
    await drop(page, { "giftgenius.toml": 'shop.currency = "EUR"', "products.csv": SHOP_CSV.replace("25.00", price) });
    await ready(page, "4 products are ready");
    const buffer = await download(page, "WordPress");
    await site.goto(`${wordpress.url}/wp-admin/plugin-install.php?tab=upload`);
    await site.locator("#pluginzip").setInputFiles({ name: "giftgenius-wordpress.zip", mimeType: "application/zip", buffer });
    await button(site, "Install Now").click();
    await site.getByRole("link", { name: step }).click();
    await expect(site.getByText(outcome)).toBeVisible();

    await site.goto(wordpress.giftPage);
    expect(await site.locator("gift-genius").evaluate((finder) => finder.getAttributeNames())).toEqual(["catalog", "theme"]);
    await search(site, "She plays chess, up to 30");
    await expect(cards(site).filter({ hasText: "Digital Chess Clock" })).toContainText(`€${price}`);
  }
  if (process.env.GIFTGENIUS_SCREENSHOTS) await site.screenshot({ path: `${process.env.GIFTGENIUS_SCREENSHOTS}/wordpress.png`, fullPage: true });
  expect(wordpress.log()).not.toMatch(/PHP \w+.*giftgenius\.php/);
});
