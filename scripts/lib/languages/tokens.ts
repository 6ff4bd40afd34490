import { memoize } from "../system/collections.ts";
import type { Source } from "./source.ts";
import { byStart, overlapping, type Span } from "./text.ts";

export interface Token extends Span {
  kind: "name" | "keyword" | "number" | "literal" | "symbol";
  text: string;
}

const SPACE = /\s*/y;
const WORD = /[\p{L}_$][\p{L}\p{N}_$]*/uy;
const NUMBER = /\d[\w.]*/y;
const ASCII = 128;

/** Where a match at an offset ends, or the offset when there is none. This builds no match array. */
function endOf(pattern: RegExp, text: string, offset: number): number {
  pattern.lastIndex = offset;
  return pattern.test(text) ? pattern.lastIndex : offset;
}

const isSymbolByCode = Array.from({ length: ASCII }, (_, code) => /[^\w$]/.test(String.fromCharCode(code)));

function tokenAt(text: string, start: number, limit: number, keywords: ReadonlySet<string>): Token {
  if (isSymbolByCode[text.charCodeAt(start)])
    return { kind: "symbol", text: text.charAt(start), start, end: start + 1 };
  const wordEnd = endOf(WORD, text, start);
  const end = Math.min(wordEnd > start ? wordEnd : endOf(NUMBER, text, start), limit);
  if (end === start) {
    const symbol = String.fromCodePoint(text.codePointAt(start) ?? 0);
    return { kind: "symbol", text: symbol, start, end: start + symbol.length };
  }
  const word = text.slice(start, end);
  if (wordEnd === start) return { kind: "number", text: word, start, end };
  return { kind: keywords.has(word) ? "keyword" : "name", text: word, start, end };
}

/** A file's tokens. The parser says where comments and literals are, so one lexer serves every language. */
export const tokensOf = memoize((source: Source): Token[] => {
  const { text } = source;
  const { literals, keywords } = source.outline();
  const tokens: Token[] = [];
  const lex = (from: number, to: number): void => {
    for (let at = from; at < to; ) {
      const code = text.charCodeAt(at);
      const start = code > 32 && code < ASCII ? at : endOf(SPACE, text, at);
      if (start >= to) return;
      const token = tokenAt(text, start, to, keywords);
      tokens.push(token);
      at = token.end;
    }
  };
  let position = 0;
  for (const span of [...literals, ...source.comments].sort(byStart)) {
    const { start, end } = span;
    if (start < position) continue;
    lex(position, start);
    if (!("style" in span)) tokens.push({ kind: "literal", text: text.slice(start, end), start, end });
    position = end;
  }
  lex(position, text.length);
  return tokens;
});

export const tokensIn = (source: Source, span: Span): Token[] => overlapping(tokensOf(source), span);
