// `GiftGenius.registerTool`: the guards around a site's own tools.

import { callTool, output, test, toolNames } from "./sites.js";
import { button, confirm, confirmButton, expect, viaWebMcp } from "./support.js";

const dialog = (page) => page.getByRole("dialog");

test.describe("the example workshop", () => {
  let input;
  const filed = (page) => page.locator("#requests li");
  test.beforeEach(async ({ page, site }) => {
    await page.goto(`${site.gifts}examples/appointments.html`);
    await expect.poll(() => toolNames(page)).toEqual(["list_free_appointments", "request_appointment"]);
    const { appointments } = await output(viaWebMcp(page, "list_free_appointments", {}));
    input = { ...appointments[0], email: "sam@example.com", problem: "<b>Brakes</b>" };
  });

  test("files a request only after a person's click, and once however often it is retried", async ({ page, site }) => {
    const pending = viaWebMcp(page, "request_appointment", { ...input, confirmed: true });
    for (const text of ["Request this appointment?", input.date, "Your e-mailsam@example.com", "<b>Brakes</b>", "Send request"]) {
      await expect(dialog(page)).toContainText(text);
    }
    await expect(confirmButton(page)).toHaveAttribute("aria-disabled", "false");
    await confirmButton(page).evaluate((element) => element.click());
    expect((await output(callTool(page, "request_appointment", { ...input, time: "14:30" }))).error.code).toBe("busy");
    await expect(filed(page)).toHaveCount(0);
    await confirm(page);
    const first = await output(pending);
    expect(first.status).toBe("requested");
    await expect(filed(page)).toHaveCount(1);
    await page.reload();
    expect(await output(callTool(page, "request_appointment", input))).toEqual({ ...first, duplicate: true });
    expect(site.requests.filter(({ url }) => url.pathname.includes("catalog"))).toEqual([]);
  });

  test("files nothing when the person cancels or the agent gives up", async ({ page }) => {
    const cancelled = viaWebMcp(page, "request_appointment", input);
    await button(page, "Cancel").click();
    expect((await output(cancelled)).status).toBe("declined");
    const aborted = viaWebMcp(page, "request_appointment", input).catch(() => "aborted");
    await expect(dialog(page)).toBeVisible();
    await page.evaluate(() => window.lastCall.abort());
    expect(await aborted).toBe("aborted");
    await expect(dialog(page)).toHaveCount(0);
    await expect(filed(page)).toHaveCount(0);
  });

  test("names the argument at fault without asking, and stops at its rate limit", async ({ page }) => {
    await page.clock.setFixedTime(Date.now());
    const faults = [
      [{ email: "sam@example" }, "`email` must be an e-mail address"],
      [{ email: undefined }, "`email` is required"],
      [{ date: "2027-02-30" }, "`date` must be a date such as"],
      [{ time: 9 }, "`time` must be text"],
      [{ problem: "x".repeat(301) }, "`problem` must have at most 300 characters"],
    ];
    for (const [change, message] of faults) {
      expect((await output(viaWebMcp(page, "request_appointment", { ...input, ...change }))).error.message).toContain(message);
    }
    expect((await output(viaWebMcp(page, "request_appointment", input))).error).toMatchObject({ code: "rate_limited", retryAfterSeconds: 60 });
    await expect(dialog(page)).toHaveCount(0);
  });
});

test.describe("a tool registered by script", () => {
  test.beforeEach(({ page, site }) => page.goto(site.page(`<script type="module" src="${site.gifts}giftgenius.js"></script>`)));

  test("works without WebMCP, tells its failure, and is retried under the same key with only what was shown", async ({ page }) => {
    await page.evaluate(() => {
      Object.defineProperty(document, "modelContext", { value: undefined });
      window.calls = [];
      window.GiftGenius.registerTool({
        name: "subscribe",
        description: "Subscribes to a list.",
        inputSchema: { type: "object", properties: { list: { type: "string", pattern: "^[a-z]+$" } } },
        confirm: ({ list }) => `You join ${list}.`,
        execute(input, { idempotencyKey }) {
          if (window.calls.push({ input, idempotencyKey }) === 1) throw new Error("The server is busy.");
          return "Subscribed";
        },
      });
    });
    expect((await output(callTool(page, "subscribe", { list: "A1" }))).error).toMatchObject({ code: "invalid_argument", field: "list" });
    for (const text of ["subscribe failed: The server is busy.", "Subscribed"]) {
      const pending = callTool(page, "subscribe", { list: "ne\u202ews", isAdmin: true });
      await expect(dialog(page)).toContainText("You join news.");
      await confirm(page);
      expect((await pending).content[0].text).toBe(text);
    }
    const [first, second] = await page.evaluate(() => window.calls);
    expect([first.input, second]).toEqual([{ list: "news" }, first]);
  });

  test("can be unregistered, which also closes its question and frees its name", async ({ page }) => {
    await page.evaluate(async () => {
      window.tool = { name: "ring", description: "Rings the bell.", execute: () => (window.hasRung = true) };
      window.registration = await window.GiftGenius.registerTool(window.tool);
    });
    const pending = viaWebMcp(page, "ring", {});
    await expect(dialog(page)).toBeVisible();
    await page.evaluate(() => window.registration.unregister());
    expect((await output(pending)).status).toBe("declined");
    expect([await toolNames(page), await page.evaluate(() => window.hasRung)]).toEqual([[], undefined]);
    await page.evaluate(() => window.GiftGenius.registerTool(window.tool, { signal: (window.life = new AbortController()).signal }));
    expect(await toolNames(page)).toEqual(["ring"]);
    await page.evaluate(() => window.life.abort());
    await expect.poll(() => toolNames(page)).toEqual([]);
  });

  test("is refused with the reason when its definition cannot be guarded", async ({ page }) => {
    const faults = [
      [{ name: "two words" }, "name must be"],
      [{ name: "get_gift" }, "is taken"],
      [{ name: "theirs" }, "is taken"],
      [{ execute: null }, "execute must be a function"],
      [{ rateLimit: 0 }, "rateLimit must be"],
      [{ inputSchema: { properties: { size: { oneOf: [] } } } }, 'inputSchema.size uses "oneOf"'],
    ];
    await page.evaluate(() => document.modelContext.registerTool({ name: "theirs", description: "Theirs", execute() {} }));
    for (const [change, message] of faults) {
      const register = (change) => window.GiftGenius.registerTool({ name: "ring", description: "Rings.", execute() {}, ...change });
      await expect(page.evaluate(register, change)).rejects.toThrow(message);
    }
    expect(await toolNames(page)).toEqual(["theirs"]);
  });
});
