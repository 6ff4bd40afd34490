import { memoize } from "../../system/collections.ts";
import { indentUnit, LINE_WIDTH } from "../layout.ts";
import { is, type Node, onlyStatementIn } from "./ast.ts";
import { isJump } from "./flow.ts";
import { statementSpan } from "./seams.ts";
import type { JavaScriptSource } from "./source.ts";

const isMost = <Item>(items: Item[], holds: (item: Item) => boolean): boolean =>
  items.filter(holds).length * 2 > items.length;

/** What this file ends its statements with. */
export const semicolonOf = memoize((source: JavaScriptSource): string => {
  const statements = source.nodes("ExpressionStatement", "ReturnStatement", "ImportDeclaration");
  return isMost(statements, ({ end }) => source.text[end - 1] !== ";") ? "" : ";";
});

/** Whether this file puts braces around an early exit. */
export const bracesGuards = memoize((source: JavaScriptSource): boolean => {
  const guards = source.nodes("IfStatement").filter(({ consequent }) => isJump(onlyStatementIn(consequent)));
  return isMost(guards, ({ consequent }) => is(consequent, "BlockStatement"));
});

/** A block of these statements, for a line with this indentation. */
export function blockOf(source: JavaScriptSource, indent: string, statements: string[]): string {
  const lineBreak = source.lines.breakAt(0);
  const lines = statements.map((statement) => `${lineBreak}${indent}${indentUnit(source)}${statement}`);
  return `{${lines.join("")}${lineBreak}${indent}}`;
}

/** `if (test) statement`, as this file would write it. */
export function guardOf(source: JavaScriptSource, indent: string, test: string, statement: string): string {
  const line = `if (${test}) ${statement}`;
  const isBare = !bracesGuards(source) && indent.length + line.length <= LINE_WIDTH;
  return isBare ? line : `if (${test}) ${blockOf(source, indent, [statement])}`;
}

/** What to end a statement with that takes this one's place. */
export const terminatorOf = (source: JavaScriptSource, statement: Node): string =>
  source.text[statementSpan(source, statement, statement).end - 1] === ";" ? ";" : "";
