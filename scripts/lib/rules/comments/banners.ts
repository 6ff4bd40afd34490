import type { CommentBlock } from "./blocks.ts";

const RULER = /[-=*#~_+/─━═]{4,}/;
const DECORATION = /^[-=*#~_+/─━═\s]+|[-=*#~_+/─━═\s]+$/g;
const FRAMED = /^\s*([-=*─━═])\1+ .* \1{2,}\s*$/;

export const withoutDecoration = (line: string): string => line.replace(DECORATION, "");

/** As in `--- Helpers ---`. */
export const isFramed = (line: string): boolean => FRAMED.test(line);

/** The text inside the decoration: empty for a bare ruler, undefined when this is no banner. */
export function titleOf({ lines }: CommentBlock): string | undefined {
  const written = lines.filter((line) => line.trim());
  const titles = written.map(withoutDecoration).filter(Boolean);
  if (titles.length > 1 || !written.some((line) => RULER.test(line) || isFramed(line))) return undefined;
  return titles[0] ?? "";
}
