import { hasNode, is, type Node, type NodeOf, onlyStatementIn } from "../../../languages/javascript/ast.ts";
import type { JavaScriptSource } from "../../../languages/javascript/source.ts";
import { hasComments } from "./matching.ts";

export interface Step {
  statement: Node;
  /** The test that the statement runs under. */
  test?: Node;
}

/** The one statement of a short `for…of` loop whose body could be a callback. */
export function stepOf(source: JavaScriptSource, loop: NodeOf<"ForOfStatement">): Step | undefined {
  const only = onlyStatementIn(loop.body);
  const inner = is(only, "IfStatement") && !only.alternate ? onlyStatementIn(only.consequent) : undefined;
  const step = is(only, "IfStatement")
    ? inner && { statement: inner, test: only.test }
    : only && { statement: only };
  if (!step || loop.await || !is(loop.left, "VariableDeclaration") || hasComments(source, loop))
    return undefined;
  return hasNode(loop.body, (node) => is(node, "AwaitExpression", "YieldExpression")) ? undefined : step;
}
