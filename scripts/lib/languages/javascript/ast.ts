import type * as Oxc from "oxc-parser";
import { firstIndexWhere, memoize } from "../../system/collections.ts";

export type Node = Oxc.Node;
export type NodeType = Node["type"];

type Narrow<Candidate, Type> = Candidate extends { type: infer Own }
  ? [Type & Own] extends [never]
    ? never
    : Candidate
  : never;

/** The nodes that can have this `type`. Some of oxc's interfaces cover several. */
export type NodeOf<Type extends NodeType> = Narrow<Node, Type>;

export type FunctionNode = Oxc.Function | Oxc.ArrowFunctionExpression;

type Fields = Record<string, Node | (Node | null)[] | null | undefined>;

export function is<Type extends NodeType>(
  node: Node | null | undefined,
  ...types: Type[]
): node is NodeOf<Type> {
  const type = node?.type;
  // With an indexed loop V8 never builds the array, and this is the most called function there is.
  for (let index = 0; index < types.length; index += 1) if (types[index] === type) return true;
  return false;
}

export const isFunction = (node: Node | null | undefined): node is FunctionNode =>
  is(node, "FunctionDeclaration", "FunctionExpression", "ArrowFunctionExpression");

/** In the parser's order. V8 reads the fields of a `for...in` twice as fast as those in a list of keys. */
export function forEachChild(node: Node, visit: (child: Node, parent: Node) => void): void {
  for (const key in node) {
    const value = (node as unknown as Fields)[key];
    if (typeof value !== "object" || value === null || key === "parent" || key === "hashbang") continue;
    if (Array.isArray(value)) {
      for (const child of value) if (child) visit(child, node);
    } else if (value.type) {
      visit(value, node);
    }
  }
}

export function stringValue(node: Node | null | undefined): string | undefined {
  if (is(node, "Literal")) return typeof node.value === "string" ? node.value : undefined;
  if (is(node, "TemplateLiteral") && node.expressions.length === 0)
    return node.quasis[0]?.value.cooked ?? undefined;
  return undefined;
}

/** The name of a property, method or member, when it is written out. */
export function keyName(key: Node, computed = false): string | undefined {
  if (is(key, "Literal")) return String(key.value);
  if (computed) return undefined;
  if (is(key, "PrivateIdentifier")) return `#${key.name}`;
  return is(key, "Identifier") ? key.name : undefined;
}

/** `a.b.c` for a chain of plain names. */
export function dottedName(node: Node | null | undefined): string | undefined {
  if (is(node, "Identifier")) return node.name;
  if (is(node, "ThisExpression")) return "this";
  if (is(node, "ChainExpression", "TSNonNullExpression")) return dottedName(node.expression);
  if (!is(node, "MemberExpression")) return undefined;
  const object = dottedName(node.object);
  const property = keyName(node.property, node.computed);
  return object && property ? `${object}.${property}` : undefined;
}

/** The identifiers that a pattern binds or assigns. */
export function namesIn(pattern: Node | null | undefined): NodeOf<"Identifier">[] {
  if (is(pattern, "Identifier")) return [pattern];
  if (is(pattern, "ObjectPattern")) return pattern.properties.flatMap((property) => namesIn(property));
  if (is(pattern, "ArrayPattern")) return pattern.elements.flatMap((element) => namesIn(element));
  if (is(pattern, "Property")) return namesIn(pattern.value);
  if (is(pattern, "AssignmentPattern")) return namesIn(pattern.left);
  if (is(pattern, "RestElement")) return namesIn(pattern.argument);
  return is(pattern, "TSParameterProperty") ? namesIn(pattern.parameter) : [];
}

export const isLoop = (node: Node | null | undefined): boolean =>
  is(node, "ForStatement", "ForInStatement", "ForOfStatement", "WhileStatement", "DoWhileStatement");

/** The nearest ancestor that passes a test. */
export function ancestorOf<Found extends Node>(
  node: Node,
  test: (ancestor: Node) => ancestor is Found,
): Found | undefined {
  let ancestor = node.parent;
  while (ancestor && !test(ancestor)) ancestor = ancestor.parent;
  return ancestor ?? undefined;
}

/** Whether a node, or one under it, passes a test. The search goes only into nodes that `enters` accepts. */
export function hasNode(
  node: Node,
  test: (node: Node) => boolean,
  enters: (node: Node) => boolean = () => true,
): boolean {
  let isFound = test(node);
  if (isFound || !enters(node)) return isFound;
  forEachChild(node, (child) => {
    isFound ||= hasNode(child, test, enters);
  });
  return isFound;
}

/** The nodes that `hasNode` would find, outer ones first. */
export function nodesIn(
  root: Node,
  test: (node: Node) => boolean,
  enters: (node: Node) => boolean = () => true,
): Node[] {
  const found: Node[] = [];
  const visit = (node: Node): void => {
    if (test(node)) found.push(node);
    if (enters(node)) forEachChild(node, visit);
  };
  visit(root);
  return found;
}

export const isCallee = (node: Node): boolean =>
  (is(node.parent, "CallExpression") && node.parent.callee === node) ||
  (is(node.parent, "TaggedTemplateExpression") && node.parent.tag === node);

export const isTypeAssertion = (
  node: Node | null | undefined,
): node is NodeOf<"TSAsExpression" | "TSSatisfiesExpression" | "TSTypeAssertion" | "TSNonNullExpression"> =>
  is(node, "TSAsExpression", "TSSatisfiesExpression", "TSTypeAssertion", "TSNonNullExpression");

export const withoutTypes = (node: Node): Node =>
  isTypeAssertion(node) ? withoutTypes(node.expression) : node;

/** The statements of a block, or the one statement that stands in its place. */
export const statementsIn = (node: Node): Node[] => (is(node, "BlockStatement") ? node.body : [node]);

export function onlyStatementIn(node: Node | null | undefined): Node | undefined {
  const statements = node ? statementsIn(node) : [];
  return statements.length === 1 ? statements[0] : undefined;
}

/** The list that a statement or class member is in. Undefined for the bare body of an `if`, a loop or a label. */
export function siblingsOf({ parent }: Node): Node[] | undefined {
  if (is(parent, "SwitchCase")) return parent.consequent;
  return is(parent, "BlockStatement", "Program", "StaticBlock", "TSModuleBlock", "ClassBody")
    ? parent.body
    : undefined;
}

export function neighbourOf(statement: Node, step: 1 | -1): Node | undefined {
  const siblings = siblingsOf(statement) ?? [];
  return siblings[firstIndexWhere(siblings, ({ start }) => start >= statement.start) + step];
}

/** The operands of a chain such as `a && b && c`. */
export const operandsOf = (node: Node, operator: "&&" | "||"): Node[] =>
  is(node, "LogicalExpression") && node.operator === operator
    ? [...operandsOf(node.left, operator), ...operandsOf(node.right, operator)]
    : [node];

/** Such a value takes its `name` from the variable that it is given to. */
export function isAnonymousDefinition(node: Node): boolean {
  const value = withoutTypes(node);
  return (isFunction(value) || is(value, "ClassExpression")) && !value.id;
}

/** The `return` statements of a function, without those of the functions in it. */
export const returnsOf = memoize((owner: FunctionNode): NodeOf<"ReturnStatement">[] => {
  const found: NodeOf<"ReturnStatement">[] = [];
  const visit = (node: Node): void => {
    if (is(node, "ReturnStatement")) found.push(node);
    else if (!isFunction(node)) forEachChild(node, visit);
  };
  forEachChild(owner, visit);
  return found;
});
