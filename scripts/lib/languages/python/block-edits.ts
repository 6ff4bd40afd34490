import { firstIndexWhere } from "../../system/collections.ts";
import { commentsIn, indentAt, indentUnit, LINE_WIDTH, reindent } from "../layout.ts";
import type { Comment } from "../source.ts";
import type { Replacement, Span } from "../text.ts";
import {
  blockOf,
  bodyOf,
  childOfType,
  field,
  is,
  type Node,
  siblingOf,
  undecorated,
  withoutParentheses,
} from "./ast.ts";
import { unlessRecoding } from "./encoding.ts";
import { blocksOf } from "./flow.ts";
import type { PythonSource } from "./source.ts";

export function endOfLine({ lines }: PythonSource, span: Span): number {
  const line = lines.lastLineOf(span);
  return lines.startOf(line) + lines.textOf(line).length;
}

/** Where a statement's or clause's text ends: after any `;`, and the comments that are indented under it. */
export function endOf(source: PythonSource, node: Node): number {
  const { comments, lines, text } = source;
  const depth = indentAt(source, node.start).length;
  let end = endOfLine(source, node);
  if (blocksOf(node).length === 0) return end;
  for (let index = firstIndexWhere(comments, ({ start }) => start >= end); ; index += 1) {
    const comment = comments[index];
    if (!comment || indentAt(source, comment.start).length <= depth || !lines.startsLine(comment.start))
      return end;
    if (text.slice(end, comment.start).trim() !== "") return end;
    end = comment.end;
  }
}

/** From a clause's keyword to the end of its own block, without the clauses after it. */
export function clauseSpan(source: PythonSource, clause: Node): Span {
  const block = blockOf(clause) as Node;
  return { start: clause.start, end: endOf(source, { ...clause, end: block.end }) };
}

/** From a clause's keyword to its colon. */
export const headerOf = (clause: Node): Span => ({
  start: clause.start,
  end: childOfType(clause, ":")?.end ?? clause.end,
});

export const headerComments = (source: PythonSource, clause: Node): Comment[] =>
  commentsIn(source, source.lines.around(headerOf(clause)));

/** Whether a statement has its lines to itself, but for a comment and a final `;`. */
export function hasOwnLines(source: PythonSource, statement: Node): boolean {
  const { lines, text } = source;
  const isContinued = /\\\r?\n$/.test(
    text.slice(Math.max(lines.around(statement).start - 3, 0), lines.around(statement).start),
  );
  const rest = text.slice(statement.end, endOfLine(source, statement));
  return lines.startsLine(statement.start) && !isContinued && /^[ \t]*;?[ \t]*(#|$)/.test(rest);
}

export const fitsLine = (source: PythonSource, at: number, text: string): boolean =>
  !text.includes("\n") && at - source.lines.startOf(source.lines.lineAt(at)) + text.length <= LINE_WIDTH;

/** One step deeper than a statement: as its own block has it, or else as the file does. */
export function innerIndent(source: PythonSource, statement: Node): string {
  const [first] = bodyOf(statement);
  if (first && source.lines.startsLine(first.start)) return indentAt(source, first.start);
  const indent = indentAt(source, statement.start);
  return indent + (indent.includes("\t") ? "\t" : indentUnit(source));
}

/** Lines to write at an offset: all but the first get the indentation that is there. */
export const linesAt = (source: PythonSource, at: number, lines: string[]): string =>
  lines.join(source.lines.breakAt(at) + indentAt(source, at));

/** Form feeds, and tabs mixed with spaces, can make a line deeper without its indentation looking so. */
export function isIndentedPlainly(source: PythonSource, statement: Node, indent: string): boolean {
  const before = source.text.slice(source.lines.around(statement).start, statement.start);
  return (
    before.startsWith(indent) &&
    !before.includes("\f") &&
    blocksOf(statement).every((block) =>
      block.children.every((inner) => isIndentedPlainly(source, inner, indent)),
    )
  );
}

/** A clause's block with its comments, at another indentation. The first line is the caller's to place. */
export function blockText(source: PythonSource, clause: Node, indent: string): string | undefined {
  const { end } = clauseSpan(source, clause);
  const block = blockOf(clause) as Node;
  const first = block.children[0];
  if (!first) return undefined;
  if (!source.lines.startsLine(first.start)) return source.text.slice(first.start, end);
  const from = indentAt(source, first.start);
  if (!block.children.every((statement) => isIndentedPlainly(source, statement, from))) return undefined;
  const start =
    commentsIn(source, { start: headerOf(clause).end, end: first.start })[0]?.start ?? first.start;
  return reindent(source, { start, end }, from, indent);
}

export function isDocstringLike(statement: Node | undefined): boolean {
  const [only, other] = is(statement, "expression_statement") ? (statement?.children ?? []) : [];
  return only !== undefined && !other && is(withoutParentheses(only), "string", "concatenated_string");
}

/** Whether a string in a statement's place would be a docstring. */
export const isDocstringPlace = (statement: Node): boolean =>
  !siblingOf(statement, -1) &&
  (is(statement.parent, "module") || is(statement.parent?.parent, "function_definition", "class_definition"));

/** Whether names defined beside a statement are a module's or a class's interface, which no fix may alter. */
export function isAmongExports({ parent }: Node): boolean {
  const owner = parent?.parent;
  if (!owner) return true;
  return (
    is(owner, "class_definition") &&
    isAmongExports(owner.field === "definition" ? (owner.parent as Node) : owner)
  );
}

const definesName = (statement: Node): boolean =>
  is(statement.children[0], "assignment", "augmented_assignment") ||
  field(undecorated(statement), "name")?.type === "identifier";

/** The text of some clauses' blocks, to stand where their statement does. */
export function liftedText(source: PythonSource, statement: Node, clauses: Node[]): string | undefined {
  if (isAmongExports(statement) && clauses.flatMap(bodyOf).some(definesName)) return undefined;
  const texts = clauses.map((clause) => blockText(source, clause, indentAt(source, statement.start)));
  return texts.includes(undefined) ? undefined : linesAt(source, statement.start, texts as string[]);
}

/** Replaces a compound statement with the blocks of some of its clauses. */
export function unwrap(source: PythonSource, statement: Node, clauses: Node[]): Replacement | undefined {
  if (isDocstringPlace(statement) && isDocstringLike(bodyOf(clauses[0])[0])) return undefined;
  const text = liftedText(source, statement, clauses);
  if (text === undefined) return undefined;
  return unlessRecoding(source.text, { start: statement.start, end: endOf(source, statement), text });
}
