import { isDirective } from "../../languages/directives.ts";
import { is, type Node, siblingsOf } from "../../languages/javascript/ast.ts";
import { statementSpan } from "../../languages/javascript/seams.ts";
import type { JavaScriptSource } from "../../languages/javascript/source.ts";
import { removeListItem, removeStatements } from "../../languages/javascript/statements.ts";
import { commentsIn, indentAt } from "../../languages/layout.ts";
import type { Comment } from "../../languages/source.ts";
import type { Replacement, Span } from "../../languages/text.ts";
import { commentBlocks, toBlock } from "../../rules/comments/blocks.ts";
import { sentencesOf, substanceOf } from "../../rules/comments/substance.ts";
import { refuse } from "../operator.ts";
import { lineOf } from "./source.ts";

/** The statement or member in a list that a node is part of. */
export const statementAround = (node: Node): Node =>
  !node.parent || (siblingsOf(node) as Node[] | undefined)?.includes(node)
    ? node
    : statementAround(node.parent);

/** The comment that touches a statement from above. */
export function commentsAbove(source: JavaScriptSource, statement: Node): Comment[] {
  const line = source.lines.lineAt(statement.start);
  const block = commentBlocks(source).find((one) => source.lines.lastLineOf(one) === line - 1);
  return block && source.lines.startsLine(statement.start) ? block.comments : [];
}

export function commentsBeside(source: JavaScriptSource, { end }: Span): Comment[] {
  const [comment] = commentsIn(source, { start: end, end: source.lines.around({ start: end - 1, end }).end });
  return comment && !source.text.slice(end, comment.start).trim() ? [comment] : [];
}

/** Deletes a declarator, a statement or a member, with these comments around it. */
export function removeDeclaration(source: JavaScriptSource, node: Node, comments: Comment[]): Replacement {
  const { parent } = node;
  if (is(parent, "VariableDeclaration"))
    return parent.declarations.length > 1
      ? removeListItem(source, parent.declarations, node)
      : removeDeclaration(source, parent, comments);
  const parts = [statementSpan(source, node, node), ...comments];
  const span = {
    start: Math.min(...parts.map(({ start }) => start)),
    end: Math.max(...parts.map(({ end }) => end)),
  };
  return (
    removeStatements(source, node, node, span) ??
    refuse(`the code around ${lineOf(source, node)} would run together without it`)
  );
}

/** The lines in which a comment lives on. Of a doc comment, that is its prose, and only if it gives a reason. */
function linesToKeep(source: JavaScriptSource, comment: Comment): string[] {
  if (comment.style === "line") return isDirective(source, comment) ? [] : [source.textOf(comment)];
  if (!sentencesOf(source, toBlock([comment])).some(substanceOf)) return [];
  const lines = comment.body.split(/\r?\n/).map((line) => line.trim());
  return lines.filter(Boolean).map((line) => `// ${line}`);
}

/** Writes lines above the statement that a node is in. */
export function insertAbove(source: JavaScriptSource, node: Node, lines: string[]): Replacement[] {
  const { start } = statementAround(node);
  const next = source.lines.breakAt(start) + indentAt(source, start);
  const text = lines.map((line) => line && line + next).join("");
  return text ? [{ start, end: start, text }] : [];
}

/** Writes the comments of code that moves above the statement in which it ends up. */
export const carryComments = (source: JavaScriptSource, comments: Comment[], to: Node): Replacement[] =>
  insertAbove(
    source,
    to,
    comments.flatMap((comment) => linesToKeep(source, comment)),
  );
