import { Skipped, type Source } from "../../languages/source.ts";
import type { Span } from "../../languages/text.ts";
import { tokensIn } from "../../languages/tokens.ts";
import { once } from "../../system/collections.ts";
import type { CrossFileIndex } from "../../workspace/index/cross-file.ts";
import type { Prefilter } from "../../workspace/index/table.ts";
import { type FunctionFacts, MIN_SIMILARITY, namesByStatement } from "./facts.ts";
import { isPartOfShape } from "./shapes.ts";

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
