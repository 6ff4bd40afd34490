import type { Replacement } from "../text.ts";

const DECLARATION = /^(?:[ \t\f]*(?:#[^\n]*)?\r?\n)??[ \t\f]*#[^\n]*?coding[:=][ \t]*([-\w.]+)/;

/** A `coding` comment counts on the first line, or on the second under a comment or a blank. */
export const encodingOf = (text: string): string => DECLARATION.exec(text)?.[1] ?? "utf-8";

/** A replacement, unless it moves a `coding` comment into or out of the lines where it counts. */
export function unlessRecoding(text: string, replacement: Replacement): Replacement | undefined {
  const secondLineEnd = text.indexOf("\n", text.indexOf("\n") + 1);
  if (secondLineEnd >= 0 && replacement.start > secondLineEnd) return replacement;
  const edited = text.slice(0, replacement.start) + replacement.text + text.slice(replacement.end);
  return encodingOf(edited) === encodingOf(text) ? replacement : undefined;
}
