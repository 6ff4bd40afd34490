import { is, type Node, type NodeOf } from "../../../languages/javascript/ast.ts";
import { isNot } from "../../../languages/javascript/expressions.ts";
import type { JavaScriptSource } from "../../../languages/javascript/source.ts";
import { type Span, spanOf } from "../../../languages/text.ts";
import { hasComments } from "./matching.ts";

export function isOnlyTested(node: Node): boolean {
  const { parent } = node;
  if (is(parent, "LogicalExpression")) return parent.operator !== "??" && isOnlyTested(parent);
  return (
    is(parent, "IfStatement", "WhileStatement", "DoWhileStatement", "ConditionalExpression") &&
    parent.test === node
  );
}

/** Two neighbours in a chain of `&&` or of `||`, with no parenthesis or comment between them. */
export interface Guarded {
  guard: Node;
  next: Node;
  span: Span;
  /** The chain is of `||`, so each operand says what must not hold. */
  isDenied: boolean;
}

/** The operands on either side of this node's operator. */
export function guardedAt(source: JavaScriptSource, node: NodeOf<"LogicalExpression">): Guarded | undefined {
  const { left, operator, right: next } = node;
  const guard = is(left, "LogicalExpression") && left.operator === operator ? left.right : left;
  const span = spanOf(guard, next);
  const isBare = source.text.slice(guard.end, next.start).trim() === operator;
  return operator !== "??" && isBare && !hasComments(source, span)
    ? { guard, next, span, isDenied: operator === "||" }
    : undefined;
}

/** What an operand asks to be true: itself under `&&`, and what it negates under `||`. */
export function assertedBy(operand: Node, isDenied: boolean): Node | undefined {
  if (!isDenied) return operand;
  return isNot(operand) ? operand.argument : undefined;
}
