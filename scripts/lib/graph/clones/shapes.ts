import type { Token } from "../../languages/tokens.ts";

export const mix = (hash: number, value: number): number =>
  Math.imul(hash ^ value, 0x01000193) ^ (hash >>> 15);

export function hashText(text: string): number {
  let hash = 0x811c9dc5 | 0;
  for (let index = 0; index < text.length; index += 1) hash = mix(hash, text.charCodeAt(index));
  return hash;
}

/** Punctuation that a formatter adds or drops. */
export const isLayout = ({ kind, text }: Token): boolean => kind === "symbol" && ";,".includes(text);

/** Whether a token is the name of what is called, of a member or of a type. */
export function isPartOfShape(tokens: readonly Token[], index: number): boolean {
  const { kind, text } = tokens[index] as Token;
  const isMember = tokens[index - 1]?.text === "." && tokens[index - 2]?.text !== ".";
  return kind === "name" && (isMember || tokens[index + 1]?.text === "(" || /^[A-Z]/.test(text));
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
