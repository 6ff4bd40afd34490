import {
  dottedName,
  type FunctionNode,
  is,
  isFunction,
  type Node,
  returnsOf,
} from "../../../../languages/javascript/ast.ts";

import { fingerprintOf } from "../../../../languages/javascript/fingerprint.ts";
import type { JavaScriptSource } from "../../../../languages/javascript/source.ts";

function resultsOf(node: FunctionNode): (Node | null)[] {
  return is(node.body, "BlockStatement") ? returnsOf(node).map(({ argument }) => argument) : [node.body];
}

/** Whether TypeScript infers the same type for any function of which this holds, given its header. */
function plainResultOf(node: FunctionNode): string | undefined {
  const results = resultsOf(node);
  const isConstructor = is(node.parent, "MethodDefinition") && node.parent.kind === "constructor";
  const last = is(node.body, "BlockStatement") ? node.body.body.at(-1) : undefined;
  // A constructor gives untyped fields their types, and a function that only throws may return `never`.
  if (node.generator || isConstructor || is(last, "ThrowStatement", "WhileStatement")) return undefined;
  if (results.every((result) => !result)) return "void";
  const endsInResult = !last || is(last, "ReturnStatement");
  return endsInResult && results.every((result) => is(result, "JSXElement", "JSXFragment"))
    ? "markup"
    : undefined;
}

/** Whether a written type, or a call whose result is dropped, stands between a node and the file's exports. */
function isScreened(node: Node | null | undefined): boolean {
  if (!node) return false;
  if (isFunction(node) && (node.returnType || plainResultOf(node))) return true;
  if (is(node, "VariableDeclarator") && node.id.typeAnnotation) return true;
  return (
    (is(node, "ExpressionStatement") && !is(node.expression, "AssignmentExpression")) ||
    isScreened(node.parent)
  );
}

/**
 * Stands for what a function's body adds to the types that its file exports. Undefined when only the type
 * checker can tell.
 */
export function exportedTypeOf(node: FunctionNode): string | undefined {
  return node.returnType || isScreened(node.parent) ? "nothing" : plainResultOf(node);
}

/**
 * The tests that tell the members of a union apart. Code under one may compile only because of it, even where
 * both arms are alike. Undefined for a file with overloads, where any test may pick one.
 */
export function narrowingTestsIn(source: JavaScriptSource): string[] | undefined {
  if (
    source.nodes("TSDeclareFunction", "TSEmptyBodyFunctionExpression", "TSCallSignatureDeclaration").length >
    0
  )
    return undefined;
  const tests = [
    ...source.nodes("UnaryExpression").filter(({ operator }) => operator === "typeof"),
    ...source.nodes("CallExpression").filter(({ callee }) => dottedName(callee) === "Array.isArray"),
  ];
  return tests.map(fingerprintOf).sort();
}
