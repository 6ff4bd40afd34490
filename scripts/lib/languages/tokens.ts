import { memoize } from "../system/collections.ts";
import type { Source } from "./source.ts";
import { byStart, overlapping, type Span } from "./text.ts";

export interface Token extends Span {
  kind: "name" | "keyword" | "number" | "literal" | "symbol";
  text: string;
}

const TOKEN = /([\p{L}_$][\p{L}\p{N}_$]*)|(\d[\w.]*)|\S/gu;

/** A file's tokens. The parser says where comments and literals are, so one lexer serves every language. */
export const tokensOf = memoize((source: Source): Token[] => {
  const { literals, keywords } = source.outline();
  const tokens: Token[] = [];
  const lex = (from: number, to: number): void => {
    for (const { 0: text, 1: word, 2: number, index } of source.text.slice(from, to).matchAll(TOKEN)) {
      let kind: Token["kind"] = number ? "number" : "symbol";
      if (word) kind = keywords.has(word) ? "keyword" : "name";
      tokens.push({ kind, text, start: from + index, end: from + index + text.length });
    }
  };
  let position = 0;
  for (const span of [...literals, ...source.comments].sort(byStart)) {
    const { start, end } = span;
    if (start < position) continue;
    lex(position, start);
    if (!("style" in span)) tokens.push({ kind: "literal", text: source.text.slice(start, end), start, end });
    position = end;
  }
  lex(position, source.text.length);
  return tokens;
});

export const tokensIn = (source: Source, span: Span): Token[] => overlapping(tokensOf(source), span);
