import type { Line } from "./git/history.ts";

const RUN = 4;
const SHORTEST_LINE = 4;
const IMPORT = /^(import|from)\b/;

/** Each run of lines that is long enough not to recur by chance, with the line on which it starts. */
export function passagesIn(lines: readonly Line[]): { passage: string; line: number }[] {
  const telling = lines
    .map(({ number, text }) => ({ number, text: text.trim().replace(/^export /, "") }))
    .filter(({ text }) => text.length >= SHORTEST_LINE && !IMPORT.test(text));
  return telling.slice(0, Math.max(0, telling.length - RUN + 1)).map(({ number }, index) => ({
    passage: telling
      .slice(index, index + RUN)
      .map(({ text }) => text)
      .join("\n"),
    line: number,
  }));
}
