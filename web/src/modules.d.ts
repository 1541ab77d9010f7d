/** A stylesheet, which the build turns into minified text. */
declare module "*.css" {
  const css: string;
  export default css;
}

/** The glue for widget/src/page/bindings.rs. Declared here so that types check before anything is built. */
declare module "#wasm" {
  type Surroundings = ReturnType<typeof import("./surroundings.ts").surroundings>;

  export class ToolHost {
    constructor(manifest: string, tools: string, files: import("./files.ts").Files, surroundings: Surroundings);
    call(tool: string, json: string, signal?: AbortSignal): Promise<string>;
    readStorage(): void;
    prepare(locale: string, isStandalone: boolean): Promise<string>;
    finder(locale: string, isStandalone: boolean, hasPanel: boolean): Finder;
  }

  export class Finder {
    attach(parent: HTMLElement): void;
    detach(): void;
    setLocale(locale: string): void;
    fill(description: string, budget: string, occasion: string): void;
    search(): void;
    showShared(giftIds: string[]): void;
  }

  export function checkArguments(schema: string, json: string): string;
  export function askPerson(surroundings: Surroundings, request: string, signal?: AbortSignal): Promise<string>;

  export default function init(options: { module_or_path: Response | ArrayBuffer }): Promise<unknown>;
}

/** The glue for widget/src/chat/mod.rs. */
declare module "#chat" {
  export class ChatWidget {
    constructor(bridge: object, shop: string, locale: string, parent: HTMLElement);
    open(tool: string, input: string, result: string, state: string): void;
    cancel(): void;
    setContext(locale: string, isFullscreen: boolean, canChangeMode: boolean): void;
    showLink(url: string): void;
  }

  export default function init(options: { module_or_path: ArrayBuffer }): Promise<unknown>;
}
