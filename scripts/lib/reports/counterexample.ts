import type { Counterexample } from "../../../schemas/records.ts";

const LABEL_WIDTH = "before: ".length;

/** The input and both outcomes, aligned under their labels. The text is the user's, so callers escape it. */
export function describeCounterexample({ input, before, after }: Counterexample): string[] {
  return Object.entries({ input, before, after }).flatMap(([label, text]) =>
    text.split(/\r?\n/).map((line, index) => (index === 0 ? `${label}:` : "").padEnd(LABEL_WIDTH) + line),
  );
}
