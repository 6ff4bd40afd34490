import type { Source } from "../../languages/source.ts";
import type { Span } from "../../languages/text.ts";
import { type Token, tokensOf } from "../../languages/tokens.ts";
import { memoize } from "../../system/collections.ts";

const [CAPITAL_A, CAPITAL_Z] = [65, 90];

export const mix = (hash: number, value: number): number =>
  Math.imul(hash ^ value, 0x01000193) ^ (hash >>> 15);

export function hashText(text: string): number {
  let hash = 0x811c9dc5 | 0;
  for (let index = 0; index < text.length; index += 1) hash = mix(hash, text.charCodeAt(index));
  return hash;
}

/** Punctuation that a formatter adds or drops. */
export const isLayout = ({ kind, text }: Token): boolean =>
  kind === "symbol" && (text === ";" || text === ",");

/** Whether a token is the name of what is called, of a member or of a type. */
export function isPartOfShape(tokens: readonly Token[], index: number): boolean {
  const { kind, text } = tokens[index] as Token;
  if (kind !== "name") return false;
  const initial = text.charCodeAt(0);
  const isMember = tokens[index - 1]?.text === "." && tokens[index - 2]?.text !== ".";
  return isMember || tokens[index + 1]?.text === "(" || (initial >= CAPITAL_A && initial <= CAPITAL_Z);
}

/** A token as clones are matched: all variables look alike, and so do all literals. */
export function shapeOf(tokens: readonly Token[], index: number): string {
  const { kind, text } = tokens[index] as Token;
  if (kind === "literal" || kind === "number") return "0";
  if (kind !== "name") return text === "let" || text === "var" ? "const" : text;
  return isPartOfShape(tokens, index) ? text : "$";
}

const WHOLE_STRING = /^[bcfru]{0,2}(#*)("""|'''|["'`])(?<content>.*)\2\1$/is;
/** The edges of one piece of a string that has expressions in it. */
const EDGES_OF_A_PIECE = /^([rfu]{0,2}("""|'''|["'])|[`}])|("""|'''|["'`]|\$\{)$/g;

/** A token's text, without a literal's quotes and layout. */
export function contentOf({ kind, text }: Token): string {
  if (kind !== "literal") return text;
  const content = WHOLE_STRING.exec(text)?.groups?.content ?? text.replace(EDGES_OF_A_PIECE, "");
  return content.replace(/\s+/g, " ");
}

/** The hash of each token's shape, in the order of `tokensOf`. */
export const shapeHashesOf = memoize((source: Source): Int32Array => {
  const tokens = tokensOf(source);
  const hashes = new Int32Array(tokens.length);
  for (let index = 0; index < tokens.length; index += 1) hashes[index] = hashText(shapeOf(tokens, index));
  return hashes;
});

/** A piece of code, under the hash that its copies have too. */
export interface Piece extends Span {
  hash: number;
}
