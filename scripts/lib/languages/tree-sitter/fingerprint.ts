import type { Comment } from "../source.ts";
import { overlapping, type Span } from "../text.ts";
import type { Adapter } from "./adapter.ts";
import { is, type Node } from "./node.ts";
import type { AdaptedSource } from "./source.ts";

/** The grammars split `a<-b` wherever only that would parse. A compiler takes the longest token. */
const ONE_TOKEN = /^(\w\w|\w["'#]|<-|--|\+\+|&&|&\^|\|\||[-=]>|[-+*/%&|^<>=!:]=|\.\.|::|<<)$/;

type Omits = (node: Node) => boolean;

/** The leaves of a node, in order. A literal is one token. */
export function tokensUnder(root: Node, { literals, verbatim = [] }: Adapter, omits?: Omits): Node[] {
  const tokens: Node[] = [];
  const visit = (node: Node): void => {
    if (node.start === node.end || omits?.(node)) return;
    const isLeaf = node.parts.length === 0 || literals.includes(node.type) || verbatim.includes(node.type);
    if (!isLeaf) node.parts.forEach(visit);
    else if (node.parent) tokens.push(node);
  };
  visit(root);
  return tokens;
}

function isTrailingComma({ lists }: Adapter, token: Node): boolean {
  const { type, parent } = token;
  return type === "," && is(parent, ...lists) && parent?.parts.at(-2) === token && parent.children.length > 0;
}

const asWritten = (source: AdaptedSource, span: Span): string => source.textOf(span).replaceAll("\r\n", "\n");

/** A node's tokens without their layout, less the parts that `omits` picks. */
export const spellingOf = (source: AdaptedSource, node: Node, omits?: Omits): string =>
  tokensUnder(node, source.adapter, omits)
    .filter((token) => !isTrailingComma(source.adapter, token))
    .map((token) => asWritten(source, token))
    .join(" ");

/** Indenting a documentation comment whose lines all start with a star does not change it. */
function withoutMargin(source: AdaptedSource, comment: Comment): string {
  const [first, ...rest] = asWritten(source, comment).split("\n");
  const margin = /^[ \t]*/.exec(rest[0] ?? "")?.[0] ?? "";
  const hasMargin = comment.style === "doc" && rest.every((line) => line.startsWith(`${margin}*`));
  return [first, ...rest.map((line) => (hasMargin ? line.slice(margin.length) : line))].join("\n");
}

/** Comments that touch are read as one, and only documentation that touches its subject is published. */
function neighboursOf(source: AdaptedSource, comment: Comment, next: Comment | undefined): string {
  const touchesRemark = next !== undefined && !source.roles().has(next);
  return String([
    source.lines.startsLine(comment.start),
    source.isAttached(comment) && (touchesRemark ? "remark" : "attached"),
  ]);
}

/** What counts between two tokens: comments that have a role, and any text that is not plain space. */
function contentOfGap(source: AdaptedSource, gap: Span): string[] {
  const content: string[] = [];
  let position = gap.start;
  const readUpTo = (end: number): void => {
    const stray = source.text.slice(position, end).replace(/[ \t\r\n]+/g, "");
    if (stray) content.push(stray);
  };
  const comments = overlapping(source.comments, gap);
  for (const [index, comment] of comments.entries()) {
    readUpTo(comment.start);
    position = comment.end;
    if (!source.roles().has(comment)) continue;
    content.push(withoutMargin(source, comment), neighboursOf(source, comment, comments[index + 1]));
    content.push(source.placeOfDirective(comment) ?? "");
  }
  readUpTo(gap.end);
  return content;
}

/** In these languages the tokens decide the tree, and so this does not rest on the grammar's precedence. */
export function fingerprintOf(source: AdaptedSource): string {
  const { adapter, text } = source;
  const tokens = source.tokens();
  const parts = contentOfGap(source, { start: 0, end: tokens[0]?.start ?? text.length });
  for (const [index, token] of tokens.entries()) {
    const next = tokens[index + 1];
    if (!isTrailingComma(adapter, token)) parts.push(asWritten(source, token));
    const implied = adapter.impliedBetween?.(token, next, source);
    if (implied) parts.push(implied);
    if (next?.start !== token.end)
      for (const part of contentOfGap(source, { start: token.end, end: next?.start ?? text.length }))
        parts.push(part);
    else if (ONE_TOKEN.test(text.slice(token.end - 1, token.end + 1))) parts.push("(joined)");
  }
  return JSON.stringify(parts);
}
