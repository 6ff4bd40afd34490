import go from "highlight.js/lib/languages/go";
import java from "highlight.js/lib/languages/java";
import javascript from "highlight.js/lib/languages/javascript";
import python from "highlight.js/lib/languages/python";
import rust from "highlight.js/lib/languages/rust";
import typescript from "highlight.js/lib/languages/typescript";
import { createLowlight } from "lowlight";
import { scopedLines } from "../scoped-lines.ts";
import type { Code } from "./data.ts";

/** The grammars take quadratic time on a long line, so it is cut first. */
const LONGEST_LINE = 400;

const lowlight = createLowlight({ go, java, javascript, python, rust, typescript });
// What is quoted from a component is nearly always its script.
lowlight.registerAlias({ typescript: ["vue", "svelte"] });

const cut = (line: string): string =>
  line.length > LONGEST_LINE ? `${line.slice(0, LONGEST_LINE).toWellFormed()}…` : line;

/** Consecutive lines of a file, in the colours of the language that its name gives. */
export function coloured(path: string, lines: readonly string[]): Code[] {
  const language = path.slice(path.lastIndexOf(".") + 1);
  // A line that is cut may leave a string open, and its colour would run on.
  const whole = lines.map((line) => (line.length > LONGEST_LINE ? "" : line));
  const scoped = lowlight.registered(language)
    ? scopedLines(lowlight.highlight(language, whole.join("\n")))
    : [];
  return lines.map((line, index) =>
    scoped[index]?.length
      ? scoped[index].map(([text, scope]) => (scope ? [text, scope] : text))
      : [cut(line)],
  );
}
