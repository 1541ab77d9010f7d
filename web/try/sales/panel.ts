// What the finder earned: takes an order export, and shows its report. Nothing of the orders is stored.

import { fill, hint, list, make } from "../dom.ts";
import { Importer } from "../importer.ts";
import type { Problem } from "../protocol.ts";
import { save } from "../save.ts";
import type { SalesOptions, SalesReport } from "./protocol.ts";

/** What the panel needs from the page around it. */
export interface SalesHost {
  locale: string;
  /** The shop's currency, for an export that names none. */
  currency(): string | undefined;
  /** Imports the products again, which then takes `salesForRanking`. */
  reimport(): void;
}

const ANSWERS: Partial<Record<string, string[]>> = { decimal_mark: ["point", "comma"], date_order: ["day-first", "month-first"] };

let ranked = "";

/** The baskets that the owner has chosen to rank by. Empty when there are none. */
export const salesForRanking = () => ranked;

/** The report in a shadow root, so that its styles and the page's stay apart. */
function reportView(page: string): HTMLElement {
  const parsed = new DOMParser().parseFromString(page, "text/html");
  // The page hides a `div` with no children of its own.
  const view = make("section", { className: "sales-report" });
  view.attachShadow({ mode: "open" }).append(...parsed.querySelectorAll("style, header > p, .report"));
  return view;
}

class SalesPanel {
  readonly element = make("section", { className: "stack", id: "sales" });
  readonly #outcome = make("div", { className: "stack" });
  readonly #host: SalesHost;
  #words: Record<string, string> = {};
  /** Ending it cancels a reading, and takes the orders out of memory. */
  #worker?: Importer;

  constructor(host: SalesHost) {
    this.#host = host;
    this.element.dataset.ownDrop = "";
    for (const type of ["dragover", "dragleave", "drop"] as const) this.element.addEventListener(type, (event) => this.#drag(event));
    void this.#start();
  }

  async #start(): Promise<void> {
    const worker = new Importer();
    const words = await worker.run("salesWords", this.#host.locale);
    worker.stop();
    if ("problem" in words) {
      // In English, as the problem is: the words are what could not be had.
      return fill(this.element, this.#problem(words.problem), make("button", { className: "secondary", onclick: () => void this.#start() }, "Try again"));
    }
    this.#words = words.value;
    const picker = make("input", { className: "unseen", type: "file", multiple: true });
    picker.onchange = () => {
      void this.#read([...(picker.files ?? [])], {});
      // So that choosing the same file again is a change.
      picker.value = "";
    };
    const invitation = make("div", {}, make("p", { className: "lead" }, this.#say("drop")), hint(this.#say("sources")), hint(this.#say("drop_hint")));
    const drop = make("div", { className: "drop sales-drop" }, invitation, make("label", { className: "secondary" }, this.#say("choose"), picker));
    fill(this.element, make("h2", {}, this.#say("sales_title")), drop, this.#outcome);
  }

  #say(key: string): string {
    return this.#words[key] ?? key;
  }

  #drag(event: DragEvent): void {
    if (!event.dataTransfer?.types.includes("Files")) return;
    // The page would take the file for a product export.
    event.preventDefault();
    event.stopPropagation();
    this.element.classList.toggle("ready", event.type === "dragover");
    if (event.type === "drop") void this.#read([...event.dataTransfer.files], {});
  }

  async #read(files: File[], answers: SalesOptions): Promise<void> {
    if (!files.length) return;
    fill(this.#outcome, make("p", { role: "status" }, this.#say("reading")));
    this.#worker?.stop();
    const worker = (this.#worker = new Importer());
    const options = { currency: this.#host.currency(), ...answers };
    const outcome = await worker.run("salesReport", { files, options, locale: this.#host.locale });
    worker.stop();
    if ("value" in outcome) return this.#show(outcome.value);
    const setting = outcome.problem.setting ?? "";
    const choice = (answer: string) =>
      make("button", { className: "secondary", onclick: () => void this.#read(files, { ...answers, [setting]: answer }) }, this.#say(answer));
    // The box that would turn the ranking off goes with the last report.
    this.#rank("");
    fill(this.#outcome, this.#problem(outcome.problem), make("div", { className: "buttons" }, ...(ANSWERS[setting] ?? []).map(choice)));
  }

  #problem({ message }: Problem): HTMLElement {
    return make("p", { className: "problem", role: "alert" }, message);
  }

  #show({ page, warnings, baskets }: SalesReport): void {
    const box = make("input", { type: "checkbox", checked: !!ranked, onchange: () => this.#rank(box.checked ? baskets : "") });
    const keep = () => save("giftgenius-report.html", new Blob([page], { type: "text/html" }));
    const report = Object.assign(reportView(page), { tabIndex: -1 });
    fill(
      this.#outcome,
      warnings.length > 0 && list(warnings, "warnings"),
      report,
      make("div", { className: "buttons" }, make("button", { className: "secondary", onclick: keep }, this.#say("save"))),
      make("div", {}, make("label", { className: "sales-rank" }, box, this.#say("rank")), hint(this.#say("rank_hint"))),
    );
    report.focus({ preventScroll: true });
    if (ranked) this.#rank(baskets);
  }

  #rank(baskets: string): void {
    if (baskets === ranked) return;
    ranked = baskets;
    this.#host.reimport();
  }
}

/** Make it once, and keep it while the products are imported again. */
export const salesPanel = (host: SalesHost): HTMLElement => new SalesPanel(host).element;
