import { memoize } from "../../system/collections.ts";
import { armsOf, blockOf, bodyOf, childOfType, field, is, type Node, returnedBy, siblingOf } from "./ast.ts";

export const isJump = (node: Node | undefined): boolean =>
  is(node, "return_statement", "raise_statement", "break_statement", "continue_statement");

export const isLoop = (node: Node | undefined): boolean => is(node, "for_statement", "while_statement");

export const handlersOf = (statement: Node): Node[] =>
  statement.children.filter((clause) => is(clause, "except_clause"));

/** The blocks of a compound statement and of its clauses. */
export const blocksOf = (statement: Node): Node[] =>
  statement.children.flatMap((child) => {
    if (is(child, "block")) return child;
    return child.type.endsWith("_clause") || child.field === "definition" ? blocksOf(child) : [];
  });

/** A `break` in an inner loop's `else` belongs to the outer loop. */
function breaksOut(statement: Node): boolean {
  if (is(statement, "break_statement")) return true;
  if (isLoop(statement)) return bodyOf(field(statement, "alternative")).some(breaksOut);
  return blocksOf(statement).some((block) => block.children.some(breaksOut));
}

function loopCompletes(loop: Node): boolean {
  if (bodyOf(loop).some(breaksOut)) return true;
  return !is(field(loop, "condition"), "true") && bodyCompletes(field(loop, "alternative"));
}

function tryCompletes(statement: Node): boolean {
  if (!bodyCompletes(childOfType(statement, "finally_clause"))) return false;
  const succeeds = bodyCompletes(statement) && bodyCompletes(childOfType(statement, "else_clause"));
  return succeeds || handlersOf(statement).some(bodyCompletes);
}

function isCatchAll(clause: Node | undefined): boolean {
  const [pattern, next] = clause?.parts.slice(1) ?? [];
  return is(next, ":") && pattern?.parts.length === 1 && is(pattern.parts[0], "_");
}

/** Whether the statement after this one may run. A `with` may swallow an exception, so it always may. */
export const completes = memoize((statement: Node): boolean => {
  switch (statement.type) {
    case "if_statement":
      return !childOfType(statement, "else_clause") || armsOf(statement).some(bodyCompletes);
    case "for_statement":
    case "while_statement":
      return loopCompletes(statement);
    case "try_statement":
      return tryCompletes(statement);
    case "match_statement":
      return !isCatchAll(bodyOf(statement).at(-1)) || bodyOf(statement).some(bodyCompletes);
    default:
      return !isJump(statement);
  }
});

const blockCompletes = memoize((block: Node): boolean => block.children.every(completes));

/** Whether control may reach the end of a clause's block. An absent clause lets it through. */
export function bodyCompletes(clause: Node | undefined): boolean {
  const block = blockOf(clause);
  return !block || blockCompletes(block);
}

/**
 * The function that ends, or the loop that goes round, as soon as a statement completes: there a bare
 * `return` or a `continue` would change nothing.
 */
export function endedBy(statement: Node): Node | undefined {
  const clause = statement.parent?.parent;
  if (!clause || siblingOf(statement, 1)) return undefined;
  if (is(clause, "function_definition") || isLoop(clause)) return clause;
  if (is(clause, "class_definition", "finally_clause") || childOfType(clause, "*")) return undefined;
  if (is(clause, "try_statement") && childOfType(clause, "else_clause")) return undefined;
  if (is(clause, "case_clause")) return clause.parent?.parent && endedBy(clause.parent.parent);
  return endedBy(clause.type.endsWith("_clause") ? (clause.parent as Node) : clause);
}

/** How many statements there are in these, nested ones included. */
export const sizeOf = (statements: readonly Node[]): number =>
  statements.reduce((sum, statement) => sum + statementSize(statement), 0);

const statementSize = memoize((statement: Node): number =>
  blocksOf(statement).reduce((sum, block) => sum + sizeOf(block.children), 1),
);

function hasReturnedValue(statement: Node): boolean {
  if (is(statement, "function_definition", "decorated_definition", "class_definition")) return false;
  const value = returnedBy(statement);
  if (value) return !is(value, "none");
  return blocksOf(statement).some((block) => block.children.some(hasReturnedValue));
}

/** Whether any `return` of a function gives something other than `None`. */
export const returnsValue = memoize((definition: Node): boolean => bodyOf(definition).some(hasReturnedValue));
