import { Skipped, type Source } from "../../languages/source.ts";
import { type Span, touches } from "../../languages/text.ts";
import { tokensIn } from "../../languages/tokens.ts";
import { memoize, once } from "../../system/collections.ts";
import type { CrossFileIndex } from "../../workspace/index/cross-file.ts";
import type { Prefilter } from "../../workspace/index/table.ts";
import { type FunctionFacts, MIN_SIMILARITY, namesByStatement } from "./facts.ts";
import { type CodeLine, runsOf } from "./lines.ts";
import { contentOf, isPartOfShape } from "./shapes.ts";

// A copy calls the same functions and uses the same members as its original. A file without those names is not parsed.

/** The share of its tokens that a function has in common with a similar one, however short that is. */
const MIN_SHARE = MIN_SIMILARITY / (2 - MIN_SIMILARITY);

/** The file is parsed only if the prefilter is ever used. */
function prefilterFrom(index: CrossFileIndex, path: string, make: (source: Source) => Prefilter): Prefilter {
  const prefilter = once((): Prefilter => {
    const source = index.tree.source(path);
    return source instanceof Skipped ? () => true : make(source);
  });
  return (other) => prefilter()(other);
}

export const mayRepeat = (index: CrossFileIndex, path: string, span: Span): Prefilter =>
  prefilterFrom(index, path, (source) =>
    index.havingWords(
      tokensIn(source, span)
        .filter((_, at, tokens) => isPartOfShape(tokens, at))
        .map(({ text }) => text),
    ),
  );

/** The words that a copy with the same literals must have. */
const wordsIn = (source: Source, span: Span): string[] =>
  tokensIn(source, span).flatMap((token, at, tokens) =>
    token.kind === "literal" || isPartOfShape(tokens, at)
      ? (contentOf(token).match(/[A-Za-z_]+/g) ?? [])
      : [],
  );

export const mayHaveValue = (index: CrossFileIndex, path: string, span: Span): Prefilter =>
  prefilterFrom(index, path, (source) => index.havingWords(wordsIn(source, span)));

/** Whether one line of a text has all of these words. */
function hasLineWith(text: string, [rarest, ...others]: string[]): boolean {
  if (rarest === undefined) return true;
  for (let at = text.indexOf(rarest); at >= 0; ) {
    const end = text.indexOf("\n", at) >>> 0;
    const line = text.slice(text.lastIndexOf("\n", at) + 1, end);
    if (others.every((word) => line.includes(word))) return true;
    at = text.indexOf(rarest, end);
  }
  return false;
}

/** One prefilter for all of a file's wanted runs. They are short, so the words of a line must share a line too. */
export const mayHaveRun = (
  index: CrossFileIndex,
  path: string,
  within: readonly Span[] | undefined,
): Prefilter =>
  prefilterFrom(index, path, (source) => {
    const testsOf = memoize((line: CodeLine) => {
      const words = wordsIn(source, line).sort((a, b) => b.length - a.length);
      // The lines of a long literal may be broken elsewhere in the copy.
      const isOneLine = !source.text.slice(line.start, line.end).includes("\n");
      return { mayBeIn: index.havingWords(words), together: isOneLine ? words : [] };
    });
    const runs = runsOf(source)
      .filter((run) => touches(within, run))
      .map(({ passage, first, last }) => passage.slice(first, last + 1).map(testsOf));
    return (other) => {
      let lacking: (typeof runs)[number][number] | undefined;
      return runs.some((lines) => {
        if (lacking && lines.includes(lacking)) return false;
        lacking =
          lines.findLast(({ mayBeIn }) => !mayBeIn(other)) ??
          lines.findLast(({ together }) => !hasLineWith(index.tree.document(other)?.text ?? "", together));
        return !lacking;
      });
    };
  });

export const mayHaveStatement = (index: CrossFileIndex, path: string, shape: number): Prefilter =>
  prefilterFrom(index, path, (source) => index.havingWords(namesByStatement(source).get(shape) ?? []));

export function mayHaveSimilar(index: CrossFileIndex, path: string, own: FunctionFacts): Prefilter {
  if (own.statements.length === 0) return mayRepeat(index, path, own.body);
  return prefilterFrom(index, path, () => {
    const parts = own.statements.map(([shape, tokens]) => ({
      tokens,
      isIn: mayHaveStatement(index, path, shape),
    }));
    const mayLack = (1 - MIN_SHARE) * parts.reduce((sum, { tokens }) => sum + tokens, 0);
    return (other) => {
      let lacking = 0;
      for (const { tokens, isIn } of parts) {
        if (!isIn(other)) lacking += tokens;
        if (lacking > Math.ceil(mayLack)) return false;
      }
      return true;
    };
  });
}
