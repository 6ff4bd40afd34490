import { memoize } from "../../system/collections.ts";
import { indentUnit, LINE_WIDTH } from "../layout.ts";
import { is, type Node, onlyStatementIn } from "./ast.ts";
import { isJump } from "./flow.ts";
import { statementSpan } from "./seams.ts";
import type { JavaScriptSource } from "./source.ts";

export const isMost = <Item>(items: Item[], holds: (item: Item) => boolean): boolean =>
  items.filter(holds).length * 2 > items.length;

/** What this file ends its statements with. */
export const semicolonOf = memoize((source: JavaScriptSource): string => {
  const statements = source.nodes("ExpressionStatement", "ReturnStatement", "ImportDeclaration");
  return isMost(statements, ({ end }) => source.text[end - 1] !== ";") ? "" : ";";
});

/** The quotation mark that this file uses most. */
export const quoteOf = memoize((source: JavaScriptSource): string => {
  const strings = source.nodes("Literal").filter(({ value }) => typeof value === "string");
  return isMost(strings, ({ start }) => source.text[start] === "'") ? "'" : '"';
});

/** Whether this file puts braces around an early exit or, if it has none, around any arm of one statement. */
const bracesShortArms = memoize((source: JavaScriptSource): boolean => {
  const arms = source
    .nodes("IfStatement")
    .flatMap(({ consequent }) => (onlyStatementIn(consequent) ? consequent : []));
  const exits = arms.filter((arm) => isJump(onlyStatementIn(arm)));
  return isMost(exits.length > 0 ? exits : arms, (arm) => is(arm, "BlockStatement"));
});

const isShort = (indent: string, line: string): boolean =>
  !line.includes("\n") && indent.length + line.length <= LINE_WIDTH;

/** A block of these statements, for a line with this indentation. */
export function blockOf(source: JavaScriptSource, indent: string, statements: string[]): string {
  const lineBreak = source.lines.breakAt(0);
  const lines = statements.map((statement) => `${lineBreak}${indent}${indentUnit(source)}${statement}`);
  return `{${lines.join("")}${lineBreak}${indent}}`;
}

/** `if (test) statement`, as this file would write it. */
export function guardOf(source: JavaScriptSource, indent: string, test: string, statement: string): string {
  const line = `if (${test}) ${statement}`;
  const isBare = !bracesShortArms(source) && isShort(indent, line);
  return isBare ? line : `if (${test}) ${blockOf(source, indent, [statement])}`;
}

/** A chain of `if` and `else`, as this file would write it. An arm is a head such as `else if (a)`, and one statement. */
export function choiceOf(
  source: JavaScriptSource,
  indent: string,
  arms: [head: string, statement: string][],
): string {
  const lines = arms.map((arm) => arm.join(" "));
  return !bracesShortArms(source) && lines.every((line) => isShort(indent, line))
    ? lines.join(source.lines.breakAt(0) + indent)
    : arms.map(([head, statement]) => `${head} ${blockOf(source, indent, [statement])}`).join(" ");
}

/** What to end a statement with that takes this one's place. */
export const terminatorOf = (source: JavaScriptSource, statement: Node): string =>
  source.text[statementSpan(source, statement, statement).end - 1] === ";" ? ";" : "";
