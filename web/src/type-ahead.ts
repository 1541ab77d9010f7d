// Fetches what a description will need while it is still being typed.

/** After this long without a key, the description may be complete. */
const PAUSE_MILLISECONDS = 400;
/** Lets the key show first, and lets an Enter that follows at once go ahead. */
const AFTER_WORD_MILLISECONDS = 30;
const WORD_END = /[^\p{L}\p{N}]$/u;

/** Follows the typing in or inside `field`. Gives the function that runs `search` at once, or as soon as it is free. */
export function fetchWhileTyping(field: HTMLElement, search: (isComplete: boolean) => Promise<unknown>, until: AbortSignal) {
  let [isRunning, timers]: [boolean, number[]] = [false, []];
  let waiting: { isComplete: boolean } | undefined;

  /** One runs at a time, and only the latest waits. */
  async function rehearse(isComplete: boolean): Promise<void> {
    waiting = { isComplete };
    if (isRunning) return;
    isRunning = true;
    while (waiting && !until.aborted) {
      const next = waiting;
      waiting = undefined;
      await search(next.isComplete);
    }
    isRunning = false;
  }

  function onInput({ target }: Event): void {
    if (!(target instanceof HTMLTextAreaElement && (target === field || target.id === "description"))) return;
    timers.forEach(clearTimeout);
    timers = [window.setTimeout(() => void rehearse(true), PAUSE_MILLISECONDS)];
    if (WORD_END.test(target.value)) timers.push(window.setTimeout(() => void rehearse(false), AFTER_WORD_MILLISECONDS));
  }
  field.addEventListener("input", onInput, { signal: until });
  return (isComplete: boolean) => void rehearse(isComplete);
}
