const WORD = /[\p{L}\p{N}_$]+/gu;
export const LONGEST_LINE = 1000;
/** Two lines with this likeness are taken for versions of one line. */
export const ALIKE = 0.5;

export const wordsOf = (line: string): Set<string> =>
  new Set(line.slice(0, LONGEST_LINE).match(WORD) ?? [line.trim()]);

/** The share of their words that two lines have in common, from 0 to 1. */
export function likeness(a: ReadonlySet<string>, b: ReadonlySet<string>): number {
  let shared = 0;
  for (const word of a) if (b.has(word)) shared += 1;
  return (2 * shared) / (a.size + b.size);
}
