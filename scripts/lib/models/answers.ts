import * as z from "zod/mini";
import { validate } from "../../../schemas/primitives.ts";
import { DispatchError, MAX_ANSWER_BYTES, tooLong } from "./backend.ts";

/** What is left out is still checked here, when the answer comes. */
const PORTABLE_KEYWORDS = [
  "type",
  "properties",
  "required",
  "additionalProperties",
  "items",
  "enum",
  "anyOf",
];

/** No line of JSON can start with a backtick, so a fence is never taken from inside a string. */
const FENCE = /^[ \t]*```+[ \t]*(?:(\w+)[ \t]*)?\r?$/m;

/**
 * A reasoning model's thoughts, which may hold drafts of the answer. Some servers put the opening tag in
 * the prompt, so a closing tag that starts a line counts too: no line of JSON starts that way.
 */
const THOUGHTS = /^(?:.*\n<\/think(?:ing)?>|\s*<(think(?:ing)?)>.*?(?:<\/\1>|$))/s;

/** The JSON Schema of an answer, in the subset that every provider takes. */
export function portableSchema(schema: z.ZodMiniType): Record<string, unknown> {
  const { $schema, ...portable } = z.toJSONSchema(schema, {
    override({ jsonSchema }) {
      for (const keyword of Object.keys(jsonSchema))
        if (!PORTABLE_KEYWORDS.includes(keyword)) delete jsonSchema[keyword];
    },
  });
  return portable;
}

/** The last fenced block, or all the text if it has none. An earlier block may be a draft, or quoted code. */
function jsonIn(text: string): string {
  const [, ...parts] = text.split(FENCE);
  return parts.length >= 4 && parts.length % 4 === 0 ? (parts.at(-3) as string) : text;
}

/** Reads JSON, or prose that ends in a fenced block of it. Either may follow a `<think>` block. */
export function valueIn(text: string): unknown {
  if (Buffer.byteLength(text) > MAX_ANSWER_BYTES) throw tooLong();
  if (text.trim() === "") throw new DispatchError("the answer is empty");
  try {
    return JSON.parse(jsonIn(text.replace(THOUGHTS, "")).trim());
  } catch (cause) {
    throw new DispatchError("the answer is not JSON", { failure: "verdict parse failure", cause });
  }
}

export function parseAnswer<Answer>(text: string, schema: z.ZodMiniType<Answer>): Answer {
  const { data, problem } = validate(schema, valueIn(text));
  if (problem === undefined) return data;
  throw new DispatchError(`the answer has the wrong shape (${problem})`, {
    failure: "verdict schema violation",
  });
}
