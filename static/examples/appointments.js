// A service business's two tools. A real site would call its own server in each `execute`.

const { GiftGenius } = window;
const DAY = 86_400_000;

/** @typedef {{date: string, time: string}} Slot */

/** @type {Slot[]} */
let free = [1, 2, 3].flatMap((days) => {
  const date = new Date(Date.now() + days * DAY).toISOString().slice(0, 10);
  return ["09:00", "14:30"].map((time) => ({ date, time }));
});

/** @param {string} id */
const byId = (id) => /** @type {HTMLInputElement} */ (document.getElementById(id));

GiftGenius.registerTool({
  name: "list_free_appointments",
  description: "Lists the workshop's free appointments. Use it before request_appointment.",
  inputSchema: {
    type: "object",
    properties: { date: { type: "string", format: "date", description: "Only this day. Leave it out for all days." } },
  },
  annotations: { readOnlyHint: true },
  execute: ({ date }) => ({ appointments: free.filter((slot) => !date || slot.date === date) }),
});

GiftGenius.registerTool({
  name: "request_appointment",
  description: "Asks the workshop for a free appointment. The person must confirm it, and the workshop answers by e-mail.",
  inputSchema: {
    type: "object",
    properties: {
      date: { type: "string", format: "date", title: "Day", description: "A day from list_free_appointments." },
      time: { type: "string", format: "time", title: "Time", description: "A time from list_free_appointments." },
      email: { type: "string", format: "email", title: "Your e-mail", description: "Ask the person; never guess." },
      problem: { type: "string", maxLength: 300, title: "What needs doing" },
    },
    required: ["date", "time", "email"],
  },
  confirm: { title: "Request this appointment?", message: "The workshop answers by e-mail.", action: "Send request" },
  rateLimit: { perMinute: 5 },
  /** @param {Slot & {email: string}} input */
  execute({ date, time, email }, { idempotencyKey }) {
    const wanted = free.find((slot) => slot.date === date && slot.time === time);
    if (!wanted) throw new Error("That appointment is not free. Choose one from list_free_appointments.");
    free = free.filter((slot) => slot !== wanted);
    byId("requests").append(Object.assign(document.createElement("li"), { textContent: `${date}, ${time}: ${email}` }));
    return { status: "requested", reference: idempotencyKey.slice(0, 8) };
  },
});

/** @param {string} name @param {object} input */
async function callAsAgent(name, input) {
  const { content } = await GiftGenius.callTool(name, input);
  byId("answer").textContent = content.map((block) => block.text).join(" ");
}

byId("list").onclick = () => callAsAgent("list_free_appointments", {});
byId("request").onclick = () =>
  callAsAgent("request_appointment", { ...free[0], email: byId("email").value, problem: "The rear brake squeals." });
