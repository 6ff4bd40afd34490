import {
  ancestorOf,
  hasNode,
  is,
  isCallee,
  isFunction,
  type Node,
  nodesIn,
} from "../../../languages/javascript/ast.ts";
import { thisOwnerOf } from "../../../languages/javascript/receiver.ts";
import { scopesOf } from "../../../languages/javascript/scopes.ts";
import type { JavaScriptSource } from "../../../languages/javascript/source.ts";
import { contains, type Span } from "../../../languages/text.ts";
import { clip } from "../../../system/words.ts";
import { refuse } from "../../operator.ts";
import { bindingAt } from "../names.ts";
import { lineOf } from "../source.ts";

// These checks decide how code is written, and give a refusal its reason. The proof is the gate's.

/** Looking up a method, and the field of `this` that it is called on, may wait until the arguments are ready. */
const findsCallee = (node: Node): boolean =>
  isCallee(node) ||
  (is(node, "MemberExpression") &&
    is(node.object, "ThisExpression") &&
    is(node.parent, "MemberExpression") &&
    isCallee(node.parent));

/** Whether a node itself may run other code. Any property may be a getter. */
const isEffect = (node: Node): boolean =>
  is(node, "CallExpression", "NewExpression", "TaggedTemplateExpression", "ImportExpression") ||
  is(
    node,
    "AwaitExpression",
    "YieldExpression",
    "AssignmentExpression",
    "UpdateExpression",
    "SpreadElement",
  ) ||
  (is(node, "MemberExpression") && !findsCallee(node));

const runsNow = (node: Node): boolean => !isFunction(node);

export const hasEffect = (value: Node): boolean => hasNode(value, isEffect, runsNow);

export const makesObject = (value: Node): boolean =>
  hasNode(
    value,
    (node) =>
      isFunction(node) ||
      "regex" in node ||
      is(node, "ObjectExpression", "ArrayExpression", "ClassExpression", "JSXElement", "JSXFragment"),
  );

/** The first effect in a node that lies wholly in a span. */
export function effectBetween(root: Node, span: Span): Node | undefined {
  const isTarget = (node: Node): boolean =>
    is(node.parent, "AssignmentExpression") && node.parent.left === node && node.parent.operator === "=";
  return nodesIn(root, (node) => contains(span, node) && isEffect(node) && !isTarget(node), runsNow)[0];
}

/** Whether a node runs exactly once each time that its parent does. */
function runsWithParent(node: Node): boolean {
  const { parent } = node;
  if (is(parent, "IfStatement", "ConditionalExpression")) return parent.test === node;
  if (is(parent, "LogicalExpression", "AssignmentPattern")) return parent.left === node;
  if (is(parent, "ForStatement")) return parent.init === node;
  if (is(parent, "ForInStatement", "ForOfStatement")) return parent.right === node;
  if (is(parent, "SwitchStatement")) return parent.discriminant === node;
  if (is(parent, "CallExpression", "MemberExpression") && parent.start !== node.start)
    return ancestorOf(node, (outer) => is(outer, "ChainExpression"))?.start !== parent.start;
  return (
    !isFunction(parent) && !is(parent, "WhileStatement", "DoWhileStatement", "TryStatement", "ClassBody")
  );
}

export const runsOnceIn = (outer: Node, node: Node): boolean =>
  node === outer || (runsWithParent(node) && node.parent != null && runsOnceIn(outer, node.parent));

export const quoted = (source: JavaScriptSource, node: Node): string =>
  `\`${clip(source.textOf(node).replace(/\s+/g, " "), 40)}\` on ${lineOf(source, node)}`;

/** Refuses to move code to a place where one of its outer names means something else. */
export function checkNamesAt(source: JavaScriptSource, code: Node, place: Node): void {
  for (const { binding, identifier } of scopesOf(source).referencesIn(code)) {
    const isOwn = binding && contains(code, binding.scope.node);
    if (!isOwn && bindingAt(source, place, identifier.name) !== binding)
      refuse(`\`${identifier.name}\` means something else on ${lineOf(source, place)}`);
  }
}

/** Whether an expression uses the `this` or `arguments` of the function around it. */
export const usesReceiver = (value: Node): boolean =>
  hasNode(
    value,
    (node) =>
      (is(node, "ThisExpression", "Super") || (is(node, "Identifier") && node.name === "arguments")) &&
      thisOwnerOf(node) === thisOwnerOf(value),
  );
