/** A stylesheet, which the build turns into minified text. */
declare module "*.css" {
  const css: string;
  export default css;
}

/** The glue for widget/src/page/bindings.rs. Declared here so that types check before anything is built. */
declare module "#wasm" {
  interface Surroundings {
    locale(): string;
    regional(language: string): string;
    openStage(): HTMLElement;
    closeStage(stage: HTMLElement): void;
  }

  export class ToolHost {
    constructor(catalogUrl: string, manifest: string, surroundings: Surroundings);
    call(tool: string, json: string, signal?: AbortSignal): Promise<string>;
    readStorage(): void;
    finder(locale: string, isStandalone: boolean, hasPanel: boolean): Finder;
  }

  export class Finder {
    attach(parent: HTMLElement): void;
    detach(): void;
    setLocale(locale: string): void;
  }

  export default function init(options: { module_or_path: Response }): Promise<unknown>;
}
