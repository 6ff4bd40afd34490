import type * as Oxc from "oxc-parser";
import { once } from "../../system/collections.ts";
import { requireExternal } from "../../system/installation.ts";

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

export const oxc = once((): typeof Oxc => requireExternal("oxc-parser"));

export function is<Type extends NodeType>(
  node: Node | null | undefined,
  ...types: Type[]
): node is NodeOf<Type> {
  return node != null && types.includes(node.type as Type);
}

export const isFunction = (node: Node | null | undefined): node is FunctionNode =>
  is(node, "FunctionDeclaration", "FunctionExpression", "ArrowFunctionExpression");

export function forEachChild(node: Node, visit: (child: Node) => void): void {
  const fields = node as unknown as Record<string, Node | (Node | null)[] | null | undefined>;
  for (const key of oxc().visitorKeys[node.type] ?? []) {
    const value = fields[key];
    if (Array.isArray(value)) {
      for (const child of value) if (child) visit(child);
    } else if (value) {
      visit(value);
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
