// The caller of an `async` function goes on a microtask later than the same code would in place, and other code can
// overtake it. So the new function is never `async`: it may return a promise, for which the caller then waits.
import { is, type Node, type NodeOf } from "../../../languages/javascript/ast.ts";
import type { JavaScriptSource } from "../../../languages/javascript/source.ts";
import { refuse } from "../../operator.ts";
import { awaitsIn, lineOf } from "../source.ts";

export type Await = NodeOf<"AwaitExpression">;

/** The value that a statement returns, stores or drops. */
function valueIn(node: Node): Node | null | undefined {
  if (is(node, "ReturnStatement")) return node.argument;
  if (is(node, "VariableDeclaration")) return node.declarations.at(-1)?.init;
  if (!is(node, "ExpressionStatement")) return node;
  return is(node.expression, "AssignmentExpression") ? node.expression.right : node.expression;
}

export const refuseWait = (source: JavaScriptSource, wait: Node, advice: string): never =>
  refuse(
    `${lineOf(source, wait)} has an \`await\`, and moving it to another function could change the order in which code runs. ${advice}`,
  );

/** The `await` with which some statements or an expression end. Refuses any other. */
export function lastAwaitOf(source: JavaScriptSource, nodes: Node[]): Await | undefined {
  const value = valueIn(nodes.at(-1) as Node);
  const last = is(value, "AwaitExpression") ? value : undefined;
  const other = nodes.flatMap(awaitsIn).find((wait) => wait !== last);
  return other
    ? refuseWait(source, other, "Choose lines that have no `await`, or that end with their only one")
    : last;
}
