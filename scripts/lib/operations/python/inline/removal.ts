import { commentsIn, indentAt } from "../../../languages/layout.ts";
import { type Node, statementOf } from "../../../languages/python/ast.ts";
import { endOfLine } from "../../../languages/python/block-edits.ts";
import { removeStatements, startWithComments } from "../../../languages/python/removal.ts";
import type { PythonSource } from "../../../languages/python/source.ts";
import { contains, type Replacement, type Span } from "../../../languages/text.ts";
import { refuse } from "../../operator.ts";

/** Removes a definition. Its comments, but for those in the code that `moves`, go above the statement of its first use. */
export function removeDefinition(
  source: PythonSource,
  statement: Node,
  moves: Span,
  firstUse: Node,
): Replacement[] {
  const target = statementOf(firstUse);
  const { lines } = source;
  const isJustAbove = lines.lastLineOf(statement) + 1 === lines.lineAt(target.start);
  const start = isJustAbove ? statement.start : startWithComments(source, statement);
  const removal =
    removeStatements(source, [statement], start) ??
    refuse("removing it would make the next string a docstring");
  const comments = commentsIn(source, {
    start,
    end: Math.max(removal.end, endOfLine(source, statement)),
  }).filter((one) => !contains(moves, one));
  const at = lines.around(target).start;
  const text = comments
    .map((comment) => `${indentAt(source, target.start)}${source.textOf(comment)}\n`)
    .join("");
  return text ? [removal, { start: at, end: at, text }] : [removal];
}
