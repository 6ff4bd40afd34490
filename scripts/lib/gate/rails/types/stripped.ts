import { hasNode, is, isFunction, isTypeAssertion, type Node } from "../../../languages/javascript/ast.ts";
import { isPrimitive } from "../../../languages/javascript/fingerprint.ts";

const TYPE_FIELDS = new Set([
  "typeAnnotation",
  "returnType",
  "typeParameters",
  "typeArguments",
  "superTypeArguments",
  "implements",
  "accessibility",
  "readonly",
  "override",
  "definite",
]);

/** No compiler writes anything for these. A field without a value is not among them, since some do. */
export const isOnlyType = (node: Node | null): boolean =>
  is(node, "TSInterfaceDeclaration", "TSTypeAliasDeclaration", "TSIndexSignature") ||
  (is(node, "TSDeclareFunction") && !node.declare) ||
  (is(node, "MethodDefinition") && is(node.value, "TSEmptyBodyFunctionExpression")) ||
  (is(node, "Identifier") && node.name === "this");

function copy(node: Node, convert: (child: Node) => Node, strips: boolean): Node {
  const converted = (value: unknown): unknown => {
    if (isPrimitive(value)) return value;
    if (!Array.isArray(value)) return convert(value as Node);
    return value.filter((item) => !(strips && isOnlyType(item))).map(converted);
  };
  const isType = (key: string): boolean =>
    TYPE_FIELDS.has(key) || (key === "optional" && !is(node, "MemberExpression", "CallExpression"));
  const fields = Object.entries(node).filter(([key]) => key !== "parent" && !(strips && isType(key)));
  return Object.fromEntries(fields.map(([key, value]) => [key, converted(value)])) as unknown as Node;
}

/** What is written for these can depend on their types, or on syntax that a copy would lose. */
const isKeptWhole = (node: Node): boolean =>
  is(node, "TSEnumDeclaration", "ExportAllDeclaration") ||
  (is(node, "ExportNamedDeclaration") && node.source !== null);

/** A copy of a tree without its types. */
export function stripped(node: Node): Node {
  if (isTypeAssertion(node) || is(node, "TSInstantiationExpression")) return stripped(node.expression);
  return isKeptWhole(node) ? node : copy(node, stripped, true);
}

/** For a file with decorators, whose metadata turns types into values. Only those in function bodies go. */
export function strippedInBodies(node: Node): Node {
  const isBody = isFunction(node.parent) && node.parent.body === node;
  if (isBody && !hasNode(node, (inner) => is(inner, "Decorator"))) return stripped(node);
  return isKeptWhole(node) || is(node, "ImportDeclaration") ? node : copy(node, strippedInBodies, false);
}
