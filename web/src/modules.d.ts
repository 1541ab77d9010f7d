/** A stylesheet, which the build turns into minified text. */
declare module "*.css" {
  const css: string;
  export default css;
}

/** The glue for widget/src/page/bindings.rs. Declared here so that types check before anything is built. */
declare module "#wasm" {
  type Surroundings = ReturnType<typeof import("./surroundings.ts").surroundings>;

  class ToolHost {
    constructor(engine: import("./engine/client.ts").Engine, surroundings: Surroundings);
    call(tool: string, json: string, signal?: AbortSignal): Promise<string>;
    show(tool: string, input: string, result: string, isWanted: boolean): Promise<unknown>;
    readStorage(): void;
    forgetOldOrders(): void;
    prepare(locale: string, isStandalone: boolean): Promise<string>;
    finder(locale: string, isStandalone: boolean, hasPanel: boolean): Finder;
  }

  export class Finder {
    attach(parent: HTMLElement): void;
    detach(): void;
    setLocale(locale: string): void;
    fill(description: string, budget: string, occasion: string): void;
    search(): void;
    rehearse(isComplete: boolean): Promise<void>;
    showShared(list: string): void;
    onStep(keep: (step: number, steps: string, isShared: boolean) => void): void;
    goTo(step: number): void;
    resume(steps: string, step: number): void;
  }

  function checkArguments(schema: string, json: string): string;
  function askPerson(surroundings: Surroundings, request: string, signal?: AbortSignal): Promise<string>;

  /** Gives a fresh copy of the glue, with no state from an earlier one. */
  export default function newGlue(): import("./instance.ts").Glue & {
    ToolHost: typeof ToolHost;
    checkArguments: typeof checkArguments;
    askPerson: typeof askPerson;
  };
}

/** The glue for crates/page-engine/src/bindings.rs. */
declare module "#engine" {
  export class PageEngine {
    constructor(manifest: string, tools: string, url: string, page: object, now: number);
    begin(now: number, isIdle: boolean): void;
    lookUp(tool: string, input: string): Promise<string>;
    quote(input: string): Promise<string>;
    rehearse(tool: string, input: string, isComplete: boolean): Promise<string>;
    refresh(): Promise<string>;
    checkPrices(giftIds: string, orderedId: string): Promise<string>;
    listing(giftId: string): string;
    openingQuestions(language: string): string;
  }

  export default function newGlue(): import("./instance.ts").Glue & { PageEngine: typeof PageEngine };
}

/** The glue for widget/src/chat/bindings.rs. */
declare module "#chat" {
  export class ChatWidget {
    constructor(bridge: object, shop: string, locale: string, parent: HTMLElement);
    open(tool: string, input: string, result: string, state: string): void;
    cancel(): void;
    setContext(locale: string, isFullscreen: boolean, canChangeMode: boolean): void;
    showLink(url: string): void;
  }

  export default function newGlue(): import("./instance.ts").Glue & { ChatWidget: typeof ChatWidget };
}

/** The glue for crates/page-engine/src/bin/upgrade.rs. */
declare module "#upgrade" {
  export default function newGlue(): { upgrade: (file: string, bytes: Uint8Array) => Uint8Array };
}
