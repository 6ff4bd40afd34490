import { repeatedValues, searchIn } from "../../graph/clones/search.ts";
import { contentOf } from "../../graph/clones/shapes.ts";
import { constructAround } from "../../languages/outline.ts";
import type { Source } from "../../languages/source.ts";
import { contains, type Span } from "../../languages/text.ts";
import { type Token, tokensIn } from "../../languages/tokens.ts";
import { clip } from "../../system/words.ts";
import { areInOneTable, isMostlyNew, linesBesideCopiedFunctions, repeatsIn } from "../clones/repeats.ts";
import { code, type Rule } from "../rule.ts";
import { FEWEST_LINES } from "./duplicate-block.ts";

const SHOWN_LENGTH = 40;

function describe(source: Source, span: Span): string {
  const [first, ...others] = tokensIn(source, span) as [Token, ...Token[]];
  const text = others.length === 0 ? contentOf(first) : source.text.slice(span.start, span.end);
  const shown = `\`${clip(text, SHOWN_LENGTH).replaceAll("`", "'")}\``;
  if (others.length === 0) return `The long string ${shown}`;
  return `The ${others.some(({ text }) => text === ":") ? "table" : "list"} ${shown}`;
}

export const duplicateData: Rule = {
  name: "duplicate-data",
  cat: "tc-12",
  summary: "A long string, list or table that is repeated elsewhere",
  explanation: `When one copy of a query, a pattern or a table is corrected, the other is forgotten. The rule
    finds strings of 100 characters or more, and lists or tables with at least six different literals,
    whatever their layout. It ignores docstrings, two entries of one table, and data inside code that is
    already reported as a copy.`,
  refactoring: "Extract constant",
  examples: [
    {
      file: "upload.js",
      before: code`
        export const isAllowed = (type) => ["jpeg", "png", "gif", "webp", "avif", "tiff", "heic"].includes(type);`,
      beside: {
        "gallery.js": `export const FORMATS = ["jpeg", "png", "gif", "webp", "avif", "tiff", "heic"];\n`,
      },
    },
  ],
  check(context) {
    const { source, file, focus, ask, sourceOf, cite } = context;
    const lookalikes = ask(repeatedValues, source.path, searchIn(file, focus));
    if (lookalikes.length === 0) return [];
    const told: Span[] = repeatsIn(context, FEWEST_LINES).map(({ span }) => span);
    return lookalikes
      .toSorted((a, b) => a.start - b.start || b.end - a.end)
      .flatMap(({ originals: [original], ...span }) => {
        const other = original && sourceOf(original.path);
        if (!other || told.some((outer) => contains(outer, span)) || !isMostlyNew(context, span)) return [];
        // A template's text comes in pieces, and one finding is enough for them all.
        const around = constructAround(source.outline(), span);
        const isPiece = source.text[span.end - 1] === "{" || source.text.startsWith("${", span.end);
        told.push(isPiece && around.parent ? around : span);
        if (
          linesBesideCopiedFunctions(context, { span, original }) <= 0 ||
          areInOneTable(source, { span, original })
        )
          return [];
        const line = other.lines.lineAt(original.start);
        const cited = cite(other.path, line);
        return {
          span,
          related: [{ file: other.path, line, end_line: other.lines.lastLineOf(original), cat: "tc-12" }],
          message: `${describe(source, span)} repeats ${other.path === source.path ? `line ${cited}` : `${other.path}:${cited}`}`,
          advice: "Give it a name in one place, and use that in both.",
        };
      });
  },
};
