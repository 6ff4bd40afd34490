import { hasNode, is, type Node } from "./ast.ts";
import { scopesOf } from "./scopes.ts";
import type { JavaScriptSource } from "./source.ts";
import { isWritten } from "./usage.ts";

/** Whether code could do something else in strict mode than outside it. A failed assignment throws only there. */
export function dependsOnStrictMode(source: JavaScriptSource, code: Node): boolean {
  const isSensitive = (node: Node): boolean => {
    if (is(node, "MemberExpression")) return isWritten(node);
    if (is(node, "UnaryExpression")) return node.operator === "delete";
    if (is(node, "FunctionDeclaration", "FunctionExpression")) return node !== code;
    const reference = scopesOf(source).referenceOf(node);
    return reference?.isWrite === true && (!reference.binding || reference.binding.kind === "self");
  };
  return hasNode(code, isSensitive);
}
