import * as z from "zod/mini";
import { DispatchError, type Usage } from "./backend.ts";

/** A field that a program or server may leave out, or fill with something else. */
export const maybe = <Value>(schema: z.ZodMiniType<Value>) => z.catch(z.optional(schema), undefined);

/** Undefined unless the text is JSON of this shape. */
export function jsonAs<Value>(schema: z.ZodMiniType<Value>, text: string): Value | undefined {
  try {
    return schema.parse(JSON.parse(text));
  } catch {
    return undefined;
  }
}

const errorBody = z.object({ error: z.object({ message: z.string() }) });

/** An agent may pass on a server's whole error body as its message. */
export const innerMessage = (message: string): string => jsonAs(errorBody, message)?.error.message ?? message;

/** Anthropic counts what it wrote to its cache, and read from it, apart from the other input. */
export const anthropicTokens = z.object({
  input_tokens: maybe(z.int()),
  cache_creation_input_tokens: maybe(z.int()),
  cache_read_input_tokens: maybe(z.int()),
  output_tokens: maybe(z.int()),
});

export const anthropicUsage = (tokens: z.infer<typeof anthropicTokens> = {}): Usage => ({
  inputTokens:
    tokens.input_tokens === undefined
      ? undefined
      : tokens.input_tokens +
        (tokens.cache_creation_input_tokens ?? 0) +
        (tokens.cache_read_input_tokens ?? 0),
  outputTokens: tokens.output_tokens,
});

export const truncated = (usage?: Usage): DispatchError =>
  new DispatchError("the answer was cut off at the model's limit; lower --batch-tokens", {
    isFinal: true,
    usage,
  });

export const refused = (usage?: Usage, reason = ""): DispatchError =>
  new DispatchError(`the model refused to answer${reason && ` (${reason})`}; try another --model`, {
    isFinal: true,
    usage,
  });

export const brokeOff = (usage?: Usage): DispatchError =>
  new DispatchError("the connection ended before the answer did; run it again", { usage });
