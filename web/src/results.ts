// WebMCP drops a thrown error's message, so failures travel as results.

import type { ToolResult } from "./giftgenius.d.ts";

export function failure(code: string, message: string, more?: object): ToolResult {
  const error = { ...more, code, message };
  return { content: [{ type: "text", text: message }], structuredContent: { error }, isError: true };
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** A call's arguments as JSON, or the failure to give for them. */
export function jsonOf(input: unknown): string | ToolResult {
  try {
    return JSON.stringify(input) ?? "";
  } catch (error) {
    return failure("invalid_argument", `The arguments must be plain JSON. ${messageOf(error)}`);
  }
}
