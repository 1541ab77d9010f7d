// The schema keywords that the Rust validator leaves to the browser, which has regular expressions and dates.

import type { Schema } from "../giftgenius.d.ts";

const TYPES = ["object", "array", "string", "number", "integer", "boolean"];
const KEYWORDS = (
  "type title description properties required additionalProperties items enum format pattern minimum maximum " +
  "minLength maxLength minItems maxItems default examples $schema"
).split(" ");

const TIME = /^([01]\d|2[0-3]):[0-5]\d(:[0-5]\d(\.\d+)?)?(Z|[+-]\d\d:\d\d)?$/i;
// `Date` rolls 30 February over into March, so the day must survive the round trip.
const isDate = (text: string) => /^\d{4}-\d\d-\d\d$/.test(text) && !!new Date(text).toJSON()?.startsWith(text);

const FORMATS: Record<string, [test: (text: string) => boolean, expected: string]> = {
  date: [isDate, "a date such as 2027-03-14"],
  time: [(text) => TIME.test(text), "a time such as 14:30"],
  "date-time": [
    (text) => isDate(text.slice(0, 10)) && text[10] === "T" && TIME.test(text.slice(11)),
    "a date and time such as 2027-03-14T14:30:00Z",
  ],
  uri: [(text) => URL.canParse(text), "an address such as https://example.com"],
};

/** Throws at anything that would not be enforced. */
export function checkSchema(schema: Schema, path: string): void {
  const refuse = (problem: string) => {
    throw new TypeError(`${path} ${problem}`);
  };
  if (typeof schema !== "object" || !schema || Array.isArray(schema)) refuse("must be an object.");
  const unknown = Object.keys(schema).find((keyword) => !KEYWORDS.includes(keyword));
  if (unknown) refuse(`uses "${unknown}", which is not checked. Use only: ${KEYWORDS.join(", ")}.`);
  if (schema.type !== undefined && !TYPES.includes(schema.type)) refuse(`needs one type of: ${TYPES.join(", ")}.`);
  const formats = ["email", ...Object.keys(FORMATS)];
  if (schema.format && !formats.includes(schema.format)) refuse(`has a format that is not one of: ${formats.join(", ")}.`);
  if (typeof schema.additionalProperties === "object") refuse("must have true or false as additionalProperties.");
  if (schema.pattern) new RegExp(schema.pattern, "u");
  if (schema.items) checkSchema(schema.items, `${path}.items`);
  for (const [name, property] of Object.entries(schema.properties ?? {})) checkSchema(property, `${path}.${name}`);
}

export class InvalidArgument extends Error {
  readonly field: string;

  constructor(field: string, problem: string) {
    super(`\`${field}\` ${problem}`.trim());
    this.field = field;
  }
}

/**
 * Checks formats and patterns, and leaves out undeclared fields unless the schema invites them. Text loses the control and
 * direction characters that could make the confirmation show something other than what is carried out.
 */
export function refine(schema: Schema, value: unknown, path = ""): unknown {
  if (typeof value === "string") {
    const text = value.replace(/(?![\n\t])[\p{Cc}\u202a-\u202e\u2066-\u2069]/gu, "");
    const [isFormatted, expected] = FORMATS[schema.format ?? ""] ?? [];
    const problem = isFormatted?.(text) === false ? `be ${expected}` : schema.pattern && !new RegExp(schema.pattern, "u").test(text) && `match ${schema.pattern}`;
    if (problem) throw new InvalidArgument(path, `must ${problem}, not ${JSON.stringify(text.slice(0, 60))}. ${schema.description ?? ""}`);
    return text;
  }
  if (Array.isArray(value)) return value.map((item, index) => refine(schema.items ?? {}, item, `${path}[${index}]`));
  if (typeof value !== "object" || !value) return value;
  const { properties, additionalProperties = !properties } = schema;
  const fields = value as Record<string, unknown>;
  const declared = new Map(Object.entries(properties ?? {}));
  const names = new Set([...declared.keys(), ...(additionalProperties ? Object.keys(fields) : [])]);
  const given = [...names].filter((name) => Object.hasOwn(fields, name));
  return Object.fromEntries(given.map((name) => [name, refine(declared.get(name) ?? {}, fields[name], path ? `${path}.${name}` : name)]));
}
