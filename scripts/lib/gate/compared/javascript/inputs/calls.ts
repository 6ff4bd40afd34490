import {
  dottedName,
  type FunctionNode,
  is,
  isFunction,
  keyName,
  type Node,
  type NodeOf,
  withoutTypes,
} from "../../../../languages/javascript/ast.ts";
import { scopesOf } from "../../../../languages/javascript/scopes.ts";
import { globalNameOf } from "../../../../languages/javascript/values.ts";
import { definitionOf, memberMeantBy } from "../definitions.ts";
import { BUILT_INS } from "../purity.ts";
import { type Call, resultOfGlobal, resultOfMethod } from "./built-in-calls.ts";
import type { UsageReader } from "./usage.ts";
import { Use } from "./use.ts";

/** The function of the code's own that an expression certainly is. */
function functionAt(reader: UsageReader, expression: Node | undefined): FunctionNode | undefined {
  const { source, parts } = reader.slice;
  const node = expression && withoutTypes(expression);
  if (!node || isFunction(node)) return node;
  const meant = is(node, "MemberExpression")
    ? memberMeantBy(source, node)
    : definitionOf(source, scopesOf(source).bindingOf(node));
  const value = meant?.member?.isGetter ? undefined : meant?.value;
  const isMockedSelf = value === parts[0] && !is(value, "FunctionDeclaration");
  return isFunction(value) &&
    !isMockedSelf &&
    parts.some(({ start, end }) => start <= value.start && value.end <= end)
    ? value
    : undefined;
}

function invoke(
  reader: UsageReader,
  node: FunctionNode | undefined,
  values: readonly Use[],
): Use | undefined {
  if (!node) return undefined;
  const { parameters, returned } = reader.signatureOf(node);
  for (const [index, value] of values.entries())
    if (!is(node.params[index], "RestElement")) parameters[index]?.merge(value);
  if (!node.async) return returned;
  const promise = new Use();
  promise.link("resolved").merge(returned);
  return promise;
}

/** Notes what a call shows of its callee and its arguments, and gives its result. */
export function readCall(reader: UsageReader, node: NodeOf<"CallExpression" | "NewExpression">): Use {
  const callee = withoutTypes(node.callee);
  const receiver = is(callee, "MemberExpression") ? reader.read(callee.object) : undefined;
  const called =
    receiver && is(callee, "MemberExpression") ? reader.member(callee, receiver, "()") : reader.read(callee);
  const values = node.arguments.map((value) => reader.read(value));
  const call: Call = {
    values,
    callback: (position, ...parameters) =>
      invoke(reader, functionAt(reader, node.arguments[position]), parameters),
    demand: (use, demand) => reader.demand(use, demand),
    mayTakeFunction:
      isFunction(node.arguments[0]) ||
      (is(node.arguments[0], "Identifier", "MemberExpression") &&
        values.length <= 2 &&
        !isFunction(node.arguments[1]) &&
        !is(node.parent, "AwaitExpression")),
  };
  const global = globalNameOf(reader.slice.source, callee) ?? "";
  if (BUILT_INS.has(global.split(".")[0] as string)) return resultOfGlobal(global, call);
  const own = invoke(reader, functionAt(reader, callee), values);
  if (own) return own;
  reader.demand(called, "called").isTested ||= is(node, "CallExpression") && node.optional;
  const result = (): Use =>
    is(node.parent, "ExpressionStatement") && is(node, "CallExpression") ? new Use() : called.link("result");
  if (!receiver || !is(callee, "MemberExpression")) return result();
  const method = keyName(callee.property, callee.computed) ?? "";
  if (method === "catch") call.callback(0, reader.shared.thrown);
  const isAwaited = is(node.parent, "AwaitExpression") && !/^(then|catch|finally)$/.test(method);
  if (isAwaited) reader.demand(receiver, "service");
  const isModule =
    is(callee.object, "ThisExpression") || reader.shared.pure.has(dottedName(callee.object) ?? "");
  return (isAwaited || isModule ? undefined : resultOfMethod(method, receiver, call)) ?? result();
}
