import type { Span } from "../text.ts";

export interface Token extends Span {
  kind: "comment" | "newline" | "string" | "word" | "operator";
  text: string;
}

const NEXT =
  /(?:[ \t\f\r]|\\\r?\n)*(?:(#[^\r\n]*)|(\n)|([a-zA-Z]{0,2})("""|'''|"|')|([\w\u0080-\uffff]+)|\*\*=?|->|[-+*/%&|^@<>=!:]=|.)/y;

/** From inside an f-string's braces to just after them. */
function endOfField(text: string, from: number): number {
  let depth = 0;
  for (let token = tokenAt(text, from); token; token = tokenAt(text, token.end)) {
    if (token.kind !== "operator") continue;
    if (depth === 0 && token.text === "}") return token.end;
    if (depth === 0 && token.text.startsWith(":")) return endOfFormat(text, token.end);
    if ("([{".includes(token.text)) depth += 1;
    else if (")]}".includes(token.text)) depth -= 1;
  }
  return text.length;
}

function endOfFormat(text: string, from: number): number {
  let at = from;
  while (at < text.length && text[at] !== "}") at = text[at] === "{" ? endOfField(text, at + 1) : at + 1;
  return at + 1;
}

function endOfString(text: string, from: number, prefix: string, quote: string): number {
  const hasFields = /[ft]/i.test(prefix);
  let at = from;
  while (at < text.length && !text.startsWith(quote, at)) {
    if (text[at] === "\\") at += hasFields && text[at + 1] === "{" ? 1 : 2;
    else if (!hasFields || text[at] !== "{") at += 1;
    else at = text[at + 1] === "{" ? at + 2 : endOfField(text, at + 1);
  }
  return at + quote.length;
}

function tokenAt(text: string, from: number): Token | undefined {
  NEXT.lastIndex = from;
  const [whole, comment, newline, prefix = "", quote, word] = NEXT.exec(text) ?? [];
  if (whole === undefined) return undefined;
  const after = from + whole.length;
  const start = after - whole.replace(/^([ \t\f\r]|\\\r?\n)*/, "").length;
  const isKeyword = /^(if|in|is|or)$/.test(prefix);
  const end = quote ? endOfString(text, after, isKeyword ? "" : prefix, quote) : after;
  const kind =
    (comment && "comment") || (newline && "newline") || (quote && "string") || (word ? "word" : "operator");
  return { kind, start, end, text: text.slice(start, end) };
}

/** The tokens of valid Python. A string is one token, with all that it interpolates. */
export function tokensOf(text: string): Token[] {
  const tokens: Token[] = [];
  for (let token = tokenAt(text, 0); token; token = tokenAt(text, token.end)) tokens.push(token);
  return tokens;
}
