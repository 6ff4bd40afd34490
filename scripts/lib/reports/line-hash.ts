import { memoize } from "../system/collections.ts";
import type { Document } from "../workspace/document.ts";

const WINDOW = 100;
const BASE = 37n;
const END_OF_FILE = "\uffff";

/** For each line, the hundred characters from its start without blanks, and which occurrence of those it is. */
const windowsOf = memoize((document: Document): [text: string, occurrence: number][] => {
  const text = document.wholeText.replace(/\r\n?/g, "\n").replace(/[ \t]/g, "") + END_OF_FILE;
  const seen = new Map<string, number>();
  let start = 0;
  return text.split("\n").map((line) => {
    const window = text.slice(start, start + WINDOW);
    const occurrence = (seen.get(window) ?? 0) + 1;
    seen.set(window, occurrence);
    start += line.length + 1;
    return [window, occurrence];
  });
});

/** A line's fingerprint as GitHub's `upload-sarif` action computes it. That action warns of any other value. */
export function lineHashOf(document: Document, line: number): string | undefined {
  const [window, occurrence] = windowsOf(document)[line - 1] ?? [];
  if (window === undefined) return undefined;
  let hash = 0n;
  for (let index = 0; index < WINDOW; index += 1)
    hash = BigInt.asUintN(64, hash * BASE + BigInt(window.charCodeAt(index) || 0));
  return `${hash.toString(16)}:${occurrence}`;
}
