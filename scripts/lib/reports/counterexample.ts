import type { Counterexample, Finding } from "../../../schemas/records.ts";

const LABEL_WIDTH = "before: ".length;

/** The input and both outcomes, aligned under their labels. The text is the user's, so callers escape it. */
export function describeCounterexample({ input, before, after }: Counterexample): string[] {
  return Object.entries({ input, before, after }).flatMap(([label, text]) =>
    text.split(/\r?\n/).map((line, index) => (index === 0 ? `${label}:` : "").padEnd(LABEL_WIDTH) + line),
  );
}

/** No lines for a finding that has no counterexample. */
export const counterexampleOf = ({ counterexample }: Finding): string[] =>
  counterexample ? describeCounterexample(counterexample) : [];

/** Why an edit is held, with its counterexample, for running text. */
export function reasonInFull({ reason = "", counterexample }: Finding): string {
  if (!counterexample) return reason;
  const { input, before, after } = counterexample;
  return `${reason} (input: ${input}; before: ${before}; after: ${after})`;
}
