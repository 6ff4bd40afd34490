import { is, isFunction, keyName, type Node, type NodeOf } from "../../../../languages/javascript/ast.ts";
import { isIdleJsx } from "../../../../languages/javascript/fingerprint.ts";
import { jsxText } from "../../../../languages/javascript/normal-form/expressions.ts";
import { scopesOf } from "../../../../languages/javascript/scopes.ts";
import { giveUp, type Operand } from "../code.ts";
import { JOIN, TO_TEXT } from "../operations.ts";
import { booleanConstant, SCALAR, stringConstant } from "../values.ts";
import type { Lowering } from "./lowering.ts";
import { keyOf, readName } from "./names.ts";
import { marker, OBJECT_LITERAL, PLAIN_PROPERTY } from "./objects.ts";
import { GET } from "./operators.ts";

export function template(lowering: Lowering, { quasis, expressions }: NodeOf<"TemplateLiteral">): Operand {
  const { code } = lowering;
  const pieces = quasis.flatMap(({ value }, index): Operand[] => {
    const [text, expression] = [stringConstant(value.cooked ?? giveUp("a bad escape")), expressions[index]];
    return expression
      ? [text, code.operate({ ...TO_TEXT, pureOn: SCALAR }, lowering.value(expression))]
      : [text];
  });
  return code.operate(JOIN, ...pieces);
}

const copied = (lowering: Lowering, object: Node): Operand[] => [
  marker("..."),
  lowering.code.operate("copy properties", lowering.value(object)),
];

function propertyParts(
  lowering: Lowering,
  property: NodeOf<"ObjectExpression">["properties"][number],
): Operand[] {
  if (is(property, "SpreadElement")) return copied(lowering, property.argument);
  const { kind, method, computed, shorthand, value } = property;
  const name = computed ? "[computed]" : (keyName(property.key) ?? "");
  if (name === "__proto__") giveUp("`__proto__` in a literal");
  const written = keyOf(lowering, property.key, computed);
  const key = computed ? lowering.code.operate("to key", written) : written;
  const isMethod = (method || kind !== "init") && !shorthand && isFunction(value);
  return [isMethod ? marker(`${kind} method`) : PLAIN_PROPERTY, key, lowering.value(value, name)];
}

export const object = (lowering: Lowering, { properties }: NodeOf<"ObjectExpression">): Operand =>
  lowering.code.make(
    OBJECT_LITERAL,
    properties.flatMap((property) => propertyParts(lowering, property)),
  );

function tagOf(lowering: Lowering, name: Node): Operand {
  const { code, locals } = lowering;
  if (is(name, "JSXMemberExpression"))
    return code.operate(GET, readName(lowering, name.object), stringConstant(name.property.name));
  if (scopesOf(locals.source).referenceOf(name)) return readName(lowering, name);
  const tag = locals.source.text.slice(name.start, name.end);
  return tag === "this" ? giveUp("`this` as a tag") : marker(`tag ${tag}`);
}

function markupParts(lowering: Lowering, node: Node | null): Operand[] {
  const textOf = ({ start, end }: Node): string => lowering.locals.source.text.slice(start, end);
  if (!node) return [booleanConstant(true)];
  if (isIdleJsx(node)) return [];
  if (is(node, "JSXText")) return [marker(`text ${jsxText(textOf(node))}`)];
  if (is(node, "JSXSpreadAttribute")) return copied(lowering, node.argument);
  if (is(node, "JSXAttribute"))
    return [marker(`attribute ${textOf(node.name)}`), ...markupParts(lowering, node.value)];
  if (is(node, "Literal")) {
    const text = textOf(node).slice(1, -1);
    // Compilers decode entities, and differ on line breaks.
    return [/[&\n]/.test(text) ? marker(`quoted ${text}`) : stringConstant(text)];
  }
  if (!is(node, "JSXExpressionContainer")) return [lowering.value(node)];
  // An attribute names an anonymous function as a property does.
  return [lowering.value(node.expression, is(node.parent, "JSXAttribute") ? textOf(node.parent.name) : "")];
}

/** An element only describes what to render. */
export function element(lowering: Lowering, node: NodeOf<"JSXElement" | "JSXFragment">): Operand {
  const partsOf = (nodes: Node[]): Operand[] => nodes.flatMap((part) => markupParts(lowering, part));
  const opening = is(node, "JSXElement")
    ? [tagOf(lowering, node.openingElement.name), ...partsOf(node.openingElement.attributes)]
    : [];
  const made = lowering.code.make(node.type, [...opening, marker("children"), ...partsOf(node.children)]);
  return lowering.locals.hasOwnJsxFactory ? lowering.code.operate("create an element", made) : made;
}
