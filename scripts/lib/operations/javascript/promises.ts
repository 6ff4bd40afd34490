import { is, keyName, type Node, withoutTypes } from "../../languages/javascript/ast.ts";
import { constantValueOf } from "../../languages/javascript/initialisation.ts";
import { scopesOf } from "../../languages/javascript/scopes.ts";
import type { JavaScriptSource } from "../../languages/javascript/source.ts";

export const isAwait = (node: Node): boolean =>
  is(node, "AwaitExpression") || (is(node, "ForOfStatement") && node.await);

/** Whether an asynchronous function can return a value as it is. One with a `then` would be waited for. */
export function isNeverPromise(source: JavaScriptSource, written: Node): boolean {
  const node = withoutTypes(written);
  const holdsFor = (...parts: Node[]): boolean => parts.every((part) => isNeverPromise(source, part));
  if (is(node, "ConditionalExpression")) return holdsFor(node.consequent, node.alternate);
  if (is(node, "LogicalExpression")) return holdsFor(node.left, node.right);
  if (is(node, "ObjectExpression"))
    return node.properties.every(
      (one) => is(one, "Property") && !one.computed && keyName(one.key) !== "then",
    );
  if (is(node, "Identifier")) {
    const value = constantValueOf(source, node);
    return value ? holdsFor(value) : node.name === "undefined" && !scopesOf(source).bindingOf(node);
  }
  return is(
    node,
    "AwaitExpression",
    "Literal",
    "TemplateLiteral",
    "ArrayExpression",
    "UnaryExpression",
    "BinaryExpression",
  );
}
