// Long strings, and lists and tables that hold only literals. Their layout does not matter.

import { constructAround } from "../../languages/outline.ts";
import type { Source } from "../../languages/source.ts";
import { type Token, tokensOf } from "../../languages/tokens.ts";
import { contentOf, hashText, isLayout, mix, type Piece } from "./shapes.ts";

const MIN_CHARACTERS = 100;
const MIN_DISTINCT_ITEMS = 6;
/** `[0, 1, 2, 3, 4, 5]` is written twice by chance. */
const MIN_CHARACTERS_OF_ITEMS = 24;
const CONSTANT = /^(true|false|null|undefined|True|False|None|nil)$/;

const isLiteral = ({ kind }: Token): boolean => kind === "literal" || kind === "number";

function isData(token: Token, next: Token | undefined): boolean {
  if (token.kind === "symbol") return ",:-".includes(token.text);
  return isLiteral(token) || next?.text === ":" || CONSTANT.test(token.text);
}

function pieceOf(tokens: readonly Token[], first: number, last: number): Piece | undefined {
  const parts = tokens
    .slice(first, last + 1)
    .filter((token) => !isLayout(token) && !"([{}])".includes(token.text));
  const items = [
    ...new Set(parts.filter((part, at) => isLiteral(part) && parts[at + 1]?.text !== ":").map(contentOf)),
  ];
  const characters = items.join("").length;
  const isLong =
    characters >= MIN_CHARACTERS ||
    (items.length >= MIN_DISTINCT_ITEMS && characters >= MIN_CHARACTERS_OF_ITEMS);
  // A rule of dashes says nothing.
  if (!isLong || !items.some((item) => /[\p{L}\p{N}]/u.test(item))) return undefined;
  const hash = parts.reduce((sum, token) => mix(sum, hashText(contentOf(token))), 3);
  return { hash, start: (tokens[first] as Token).start, end: (tokens[last] as Token).end };
}

function isValue(source: Source, piece: Piece): boolean {
  const { kind, name } = constructAround(source.outline(), piece);
  return kind !== "docstring" && kind !== "import" && name !== "__all__";
}

/** Inner ones come before the one that holds them. */
export function valuesOf(source: Source): Piece[] {
  const tokens = tokensOf(source);
  const pieces: (Piece | undefined)[] = [];
  /** The open brackets, by their index, after which there has been nothing but data. */
  const open: number[] = [];
  for (let at = 0; at < tokens.length; at += 1) {
    const token = tokens[at] as Token;
    const symbol = token.kind === "symbol" ? token.text : "";
    if (symbol === "[" || symbol === "{" || symbol === "(") open.push(at);
    else if (symbol === "]" || symbol === "}" || symbol === ")") {
      const first = open.pop() ?? at;
      const isCall = symbol === ")" && tokens[first - 1]?.kind === "name";
      if (at - first > 2 && !isCall) pieces.push(pieceOf(tokens, first, at));
    } else if (token.kind === "literal" && token.text.length >= MIN_CHARACTERS)
      pieces.push(pieceOf(tokens, at, at));
    else if (open.length > 0 && !isData(token, tokens[at + 1])) open.length = 0;
  }
  return pieces.filter((piece): piece is Piece => piece !== undefined && isValue(source, piece));
}
