import {
  armsOf,
  bodyOf,
  descendants,
  is,
  type Node,
  withoutParentheses,
} from "../../languages/python/ast.ts";
import { resolveTest, testOf } from "../../languages/python/dead-code.ts";
import { fingerprintOf } from "../../languages/python/fingerprint.ts";
import { isPure } from "../../languages/python/purity.ts";
import type { PythonSource } from "../../languages/python/source.ts";
import { isStaticTest } from "../../languages/python/type-checks.ts";
import { isCertainlyBool, isCertainlyInt, operatorsOf } from "../../languages/python/values.ts";
import type { Choice } from "../../languages/symbols.ts";
import type { Fix } from "../rule.ts";
import { type Context, doubtAboutMethods, fixOf } from "./shared.ts";

/** The special methods that a test of variables and literals may call. Undefined for any other test. */
function methodsBehind(source: PythonSource, expression: Node): string[] | undefined {
  const node = withoutParentheses(expression);
  if (is(node, "boolean_operator", "not_operator")) {
    const methods = node.children.map((operand) => methodsBehind(source, operand));
    return methods.includes(undefined) ? undefined : (methods as string[][]).flat();
  }
  if (is(node, "identifier") && isPure(source, node))
    return isCertainlyBool(source, node) || isCertainlyInt(source, node) ? [] : ["__bool__", "__len__"];
  if (!is(node, "comparison_operator") || !node.children.every((operand) => isPure(source, operand)))
    return undefined;
  if (isPure(source, node) || node.children.every((operand) => isCertainlyInt(source, operand))) return [];
  const isEquality = (operator: Node): boolean =>
    is(operator, "==", "!=") || (is(operator, "in", "not in") && is(node.children.at(-1), "tuple", "list"));
  return operatorsOf(node).every(isEquality) ? ["__eq__", "__ne__"] : undefined;
}

/** The same text at two depths can still differ inside a string of several lines. */
function haveSameTree(source: PythonSource, node: Node): boolean {
  const [, otherwise] = armsOf(node);
  const rest = otherwise
    ? bodyOf(otherwise)
    : node.parent?.children.filter(({ start }) => start > node.start);
  const sides = is(node, "if_statement")
    ? [bodyOf(node), rest]
    : [node.children.slice(0, 1), node.children.slice(2)];
  return (
    new Set(sides.map((side) => side?.map((one) => fingerprintOf(one, source.text)).join("\n"))).size === 1
  );
}

/** Drops the test of a choice whose two branches have the same text, and one of them. */
export function dropPythonTest(context: Context, { test: { start, end } }: Choice): Fix | undefined {
  const { source } = context;
  const node = source
    .nodes("if_statement", "conditional_expression")
    .find((one) => testOf(one).start === start && testOf(one).end === end);
  const test = node && testOf(node);
  if (!node || !test || isStaticTest(source, test) || !haveSameTree(source, node)) return undefined;
  if (descendants(test, "call", "await", "yield", "named_expression").length > 0) return undefined;
  const methods = methodsBehind(source, test);
  return fixOf(resolveTest(source, node, false), {
    doubt: methods ? doubtAboutMethods(context, methods) : "the test may have an effect, or raise",
  });
}
