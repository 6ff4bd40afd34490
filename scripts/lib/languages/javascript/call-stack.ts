import { memoize } from "../../system/collections.ts";
import { is, keyName, type Node, type NodeOf, withoutTypes } from "./ast.ts";
import { scopesOf } from "./scopes.ts";
import type { JavaScriptSource } from "./source.ts";

const INSPECTS_CALLS = /\.(callee|caller)\b|(\b|capture|prepare|get|parse)StackTrace\b/;

/** Whether a value goes whole into a message or a record. */
function isReported(node: Node): boolean {
  const { parent } = node;
  if (is(parent, "LogicalExpression", "ConditionalExpression", "ChainExpression")) return isReported(parent);
  if (!is(parent, "CallExpression")) return is(parent, "TemplateLiteral", "Property");
  return is(parent.parent, "ExpressionStatement");
}

/** The trace of an error that was caught or handed in changes with any edit, so reporting it relies on nothing. */
function reportsError(source: JavaScriptSource, stack: NodeOf<"MemberExpression">): boolean {
  const kind = scopesOf(source).bindingOf(withoutTypes(stack.object))?.kind;
  return (kind === "catch" || kind === "parameter") && isReported(stack);
}

/** Whether a file may look at which functions are running, or what they are called. */
export const readsCallStack = memoize(
  (source: JavaScriptSource): boolean =>
    INSPECTS_CALLS.test(source.text) ||
    source
      .nodes("MemberExpression")
      .some(
        (member) => keyName(member.property, member.computed) === "stack" && !reportsError(source, member),
      ),
);
