import {
  ancestorOf,
  isFunction,
  type Node,
  type NodeOf,
  type NodeType,
  siblingsOf,
} from "../../../languages/javascript/ast.ts";
import type { JavaScriptSource } from "../../../languages/javascript/source.ts";
import { withEdges } from "../../../languages/javascript/statements.ts";
import { commentsIn, isOneLine, LINE_WIDTH } from "../../../languages/layout.ts";
import type { Comment } from "../../../languages/source.ts";
import type { Replacement, Span } from "../../../languages/text.ts";
import { clip } from "../../../system/words.ts";
import { checkEachNode } from "../../each-node.ts";
import type { Fix, Match, Rule, RuleContext } from "../../rule.ts";

export type Context = RuleContext<JavaScriptSource>;
export type JavaScriptRule = Rule<JavaScriptSource>;

export const atEach: <Type extends NodeType>(
  types: Type[],
  match: (context: Context, node: NodeOf<Type>) => Match | undefined,
) => (context: Context) => Match[] = checkEachNode;

export const fixOf = (
  replacement: Replacement | undefined,
  more: Omit<Fix, "replacements"> = {},
): Fix | undefined => replacement && { replacements: [replacement], ...more };

/** The footprint of a fix that rests only on the statements that it is in, and on how their neighbours end and begin. */
export function statementFootprint(first: Node, last = first): Pick<Fix, "footprint"> {
  if (siblingsOf(first)) return { footprint: withEdges(first, last) };
  return first.parent ? statementFootprint(first.parent) : {};
}

/** The same, for a fix that could change the return type that is inferred for a function around it. */
export const topLevelFootprint = (first: Node, last = first): Pick<Fix, "footprint"> =>
  ancestorOf(first, isFunction) ? {} : statementFootprint(first, last);

/** Code as a message shows it. */
export const quoted = (source: JavaScriptSource, span: Span): string =>
  `\`${clip(source.textOf(span), 60)}\``;

export const lineCount = ({ lines }: JavaScriptSource, span: Span): number =>
  lines.lastLineOf(span) - lines.lineAt(span.start) + 1;

/** Whether this text, written from an offset on, makes one line that is not too long. */
export const fitsAt = ({ lines }: JavaScriptSource, offset: number, text: string): boolean =>
  !text.includes("\n") && offset - lines.startOf(lines.lineAt(offset)) + text.length <= LINE_WIDTH;

export const hasComments = (source: JavaScriptSource, span: Span): boolean =>
  commentsIn(source, span).length > 0;

export const hasCommentsAround = (source: JavaScriptSource, outer: Span, inner: Span): boolean =>
  commentsIn(source, outer).length > commentsIn(source, inner).length;

/** The comments on the lines straight above some code, from the top. */
export function commentsAbove(source: JavaScriptSource, { start }: Span): Comment[] {
  const { lines } = source;
  const found: Comment[] = [];
  for (let top = start; lines.startsLine(top); ) {
    const comment = commentsIn(source, lines.spanOf(lines.lineAt(top) - 1)).at(-1);
    if (!comment || !lines.standsAlone(comment)) break;
    found.push(comment);
    top = comment.start;
  }
  return found.reverse();
}

/** The comment that ends the last line of some code. */
export function commentAfter(source: JavaScriptSource, span: Span): Comment | undefined {
  const [comment] = commentsIn(source, { start: span.end, end: source.lines.around(span).end });
  const isNext = comment && source.text.slice(span.end, comment.start).trim() === "";
  return isNext && isOneLine(source, comment) && source.lines.endsLine(comment.end) ? comment : undefined;
}
