import { memoize } from "../../system/collections.ts";
import { ancestorOf, hasNode, is, isFunction, isLoop, type Node, type NodeOf, neighbourOf } from "./ast.ts";

/** The loop, switch or label that a `break` leaves, or that a `continue` goes on with. */
export function targetOf(jump: NodeOf<"BreakStatement" | "ContinueStatement">): Node | undefined {
  const { label } = jump;
  return ancestorOf(jump, (node): node is Node =>
    label
      ? is(node, "LabeledStatement") && node.label.name === label.name
      : isLoop(node) || (is(node, "SwitchStatement") && is(jump, "BreakStatement")),
  );
}

const isBrokenOutOf = (statement: Node): boolean =>
  hasNode(
    statement,
    (node) => is(node, "BreakStatement") && targetOf(node) === statement,
    (node) => !isFunction(node),
  );

export const isJump = (node: Node | undefined): boolean =>
  is(node, "ReturnStatement", "ThrowStatement", "BreakStatement", "ContinueStatement");

export const isElseIf = (node: Node): boolean =>
  is(node, "IfStatement") && is(node.parent, "IfStatement") && node.parent.alternate === node;

/** False only when control certainly never goes on to whatever follows the statement. */
export const canComplete: (statement: Node) => boolean = memoize((statement: Node): boolean => {
  switch (statement.type) {
    case "BlockStatement":
      return statement.body.every(canComplete);
    case "IfStatement":
      return !statement.alternate || canComplete(statement.consequent) || canComplete(statement.alternate);
    case "TryStatement": {
      const { block, handler, finalizer } = statement;
      if (finalizer && !canComplete(finalizer)) return false;
      return canComplete(block) || (handler !== null && canComplete(handler.body));
    }
    case "LabeledStatement":
      // A build can drop a statement by its label, as esbuild does with `DEV:`.
      return !isLoop(statement.body) || canComplete(statement.body) || isBrokenOutOf(statement);
    case "SwitchStatement":
      return (
        statement.cases.every(({ test }) => test) ||
        statement.cases.at(-1)?.consequent.every(canComplete) ||
        isBrokenOutOf(statement)
      );
    case "WhileStatement":
    case "DoWhileStatement":
    case "ForStatement": {
      const { test } = statement;
      const isEndless = !test || (is(test, "Literal") && test.value === true);
      return !isEndless || isBrokenOutOf(statement);
    }
    default:
      return !isJump(statement);
  }
});

/**
 * The jump that would do just what reaching the end of this statement does, if it is in tail position.
 * There is none in a `finally`, where a jump cancels a pending error.
 */
export function implicitExitAfter(statement: Node): "return" | "continue" | undefined {
  const { parent } = statement;
  if (isFunction(parent)) return "return";
  if (isLoop(parent)) return "continue";
  if (is(parent, "BlockStatement")) return neighbourOf(statement, 1) ? undefined : implicitExitAfter(parent);
  if (is(parent, "TryStatement"))
    return parent.finalizer === statement ? undefined : implicitExitAfter(parent);
  return is(parent, "IfStatement", "CatchClause") ? implicitExitAfter(parent) : undefined;
}
