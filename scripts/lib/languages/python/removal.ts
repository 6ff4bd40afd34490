import { deleteLines } from "../deletion.ts";
import { isDirective } from "../directives.ts";
import { commentsIn, indentAt } from "../layout.ts";
import type { Comment } from "../source.ts";
import { type Replacement, reachingInto, type Span } from "../text.ts";
import { is, type Node, siblingOf } from "./ast.ts";
import { clauseSpan, endOf, hasOwnLines, isDocstringLike, isDocstringPlace } from "./block-edits.ts";
import { unlessRecoding } from "./encoding.ts";
import type { PythonSource } from "./source.ts";

/** The comment lines that touch a statement from above. */
export function commentsAbove(source: PythonSource, statement: Node): Comment[] {
  const { lines } = source;
  const above: Comment[] = [];
  for (let line = lines.lineAt(statement.start) - 1; line >= 1; line -= 1) {
    const [comment] = commentsIn(source, lines.spanOf(line));
    if (!comment || !lines.startsLine(comment.start)) break;
    if (indentAt(source, comment.start) !== indentAt(source, statement.start)) break;
    above.unshift(comment);
  }
  return above;
}

/** Where a statement starts, with the comments that are about it alone. A file's heading is about the file. */
export function startWithComments(source: PythonSource, statement: Node): number {
  const { lines } = source;
  const above = commentsAbove(source, statement);
  const isAlone = !siblingOf(statement, 1) || lines.isBlank(lines.lastLineOf(statement) + 1);
  const mustStay = above[0]?.start === 0 || above.some((comment) => isDirective(source, comment));
  return (isAlone && !mustStay ? above[0]?.start : undefined) ?? statement.start;
}

/** Whether these statements are all that their block has. An `else` can go with them, and a file be empty. */
export const leavesOnlyPass = (statements: Node[]): boolean =>
  statements[0]?.parent?.children.length === statements.length &&
  !is(statements[0].parent, "module") &&
  !is(statements[0].parent?.parent, "else_clause");

export const removeClause = (source: PythonSource, clause: Node): Replacement =>
  deleteLines(source, clauseSpan(source, clause));

function removeFromSharedLine(source: PythonSource, first: Node, last: Node): Replacement | undefined {
  const [previous, next] = [siblingOf(first, -1), siblingOf(last, 1)];
  const areJoined = (a: Node, b: Node): boolean => /^[ \t]*;[ \t]*$/.test(source.text.slice(a.end, b.start));
  if (next && areJoined(last, next)) return { start: first.start, end: next.start, text: "" };
  return previous && areJoined(previous, first)
    ? { start: previous.end, end: last.end, text: "" }
    : undefined;
}

const DEFINITIONS = ["function_definition", "class_definition", "decorated_definition"];

/** Whether removing a definition puts a plain statement right after the module's imports. */
function endsImports(first: Node, last: Node): boolean {
  const [previous, next] = [siblingOf(first, -1), siblingOf(last, 1)];
  const followsImport = is(first.parent, "module") && previous?.type.includes("import") === true;
  return followsImport && is(last, ...DEFINITIONS) && next !== undefined && !is(next, ...DEFINITIONS);
}

/** isort and Ruff want one blank line there, where the definition had two. */
function withOneBlankLine({ lines }: PythonSource, deletion: Replacement): Replacement {
  const line = lines.lineAt(deletion.start);
  const hasTwo = lines.isBlank(line - 1) && lines.isBlank(line - 2);
  return hasTwo ? { ...deletion, start: lines.startOf(line - 1) } : deletion;
}

/**
 * Removes consecutive statements, from `start` on. A block that would be empty gets a `pass`. Undefined
 * when what follows would become a docstring or an encoding.
 */
export function removeStatements(
  source: PythonSource,
  statements: Node[],
  start?: number,
): Replacement | undefined {
  const [first, last] = [statements[0] as Node, statements.at(-1) as Node];
  const span = { start: start ?? first.start, end: endOf(source, last) };
  if (leavesOnlyPass(statements)) return { ...span, text: "pass" };
  const block = first.parent as Node;
  if (block.parent && block.children.length === statements.length) return removeClause(source, block.parent);
  if (isDocstringPlace(first) && isDocstringLike(siblingOf(last, 1))) return undefined;
  if (!hasOwnLines(source, { ...first, end: last.end })) return removeFromSharedLine(source, first, last);
  const deletion = deleteLines(source, span);
  return unlessRecoding(
    source.text,
    endsImports(first, last) ? withOneBlankLine(source, deletion) : deletion,
  );
}

/** What a removal rests on: that its neighbours stay. Removals that are further apart are independent. */
export const neighbourhoodOf = (statement: Node): Span =>
  reachingInto(siblingOf(statement, -1), statement, siblingOf(statement, 1));

/** Removes one item, with its comma, from a list that has others. */
export function removeItem(source: PythonSource, item: Node, items: Node[]): Replacement {
  const index = items.indexOf(item);
  const [previous, next] = [items[index - 1], items[index + 1]];
  const { lines, text } = source;
  const line = lines.around(item);
  const isAloneOnLine =
    lines.startsLine(item.start) && /^\s*,?\s*(#.*\s*)?$/.test(text.slice(item.end, line.end));
  const isInBrackets = item.parent?.parts.some((part) => is(part, "("));
  if (isAloneOnLine && isInBrackets && (!next || text.slice(item.end, line.end).trimStart().startsWith(",")))
    return { ...line, text: "" };
  const takesCommaAfter = next && (!previous || next.start < line.end || previous.end < line.start);
  if (takesCommaAfter) return { start: item.start, end: next.start, text: "" };
  return { start: previous?.end ?? item.start, end: item.end, text: "" };
}
