import { ancestorOf, hasNode, is, isFunction, type Node } from "./ast.ts";
import { isNot } from "./expressions.ts";
import type { JavaScriptSource } from "./source.ts";

/** `in` and `instanceof` have no opposite, so negating one is the usual way. */
const comparesValues = (test: Node): boolean =>
  hasNode(
    test,
    (node) => is(node, "BinaryExpression") && /^([<>]=?|[=!]==?)$/.test(node.operator),
    (node) => is(node, "LogicalExpression"),
  );

/** Whether awaiting a value before it is returned decides who handles a failure, or when something is disposed of. */
export function needsAwait(exit: Node): boolean {
  const isProtecting = (node: Node): node is Node =>
    isFunction(node) ||
    is(node, "TryStatement") ||
    (is(node, "BlockStatement") &&
      node.body.some(
        (statement) => is(statement, "VariableDeclaration") && statement.kind.endsWith("using"),
      ));
  return !isFunction(ancestorOf(exit, isProtecting));
}

/** The same, where a `return` also closes an iterator, which must not happen while the value is pending. */
const returnsThroughCleanUp = (exit: Node): boolean =>
  needsAwait(exit) ||
  !isFunction(ancestorOf(exit, (node): node is Node => isFunction(node) || is(node, "ForOfStatement")));

const COUNTS: Record<string, (source: JavaScriptSource) => number> = {
  "a negated comparison": (source) =>
    source.nodes("UnaryExpression").filter((node) => isNot(node) && comparesValues(node.argument)).length,
  "a needless `return await`": (source) =>
    source
      .nodes("ReturnStatement")
      .filter((exit) => is(exit.argument, "AwaitExpression") && !returnsThroughCleanUp(exit)).length,
};

/** Something that is correct, that reviewers and linters reject, and of which an edit leaves more than it found. */
export const addedAwkwardness = (before: JavaScriptSource, after: JavaScriptSource): string | undefined =>
  Object.entries(COUNTS).find(([, count]) => count(after) > count(before))?.[0];
