import {
  ancestorOf,
  hasNode,
  is,
  isFunction,
  isTypeAssertion,
  keyName,
  type Node,
  type NodeOf,
  stringValue,
} from "./ast.ts";
import { isConstant } from "./bindings.ts";
import { isInitialised } from "./initialisation.ts";
import { scopesOf } from "./scopes.ts";
import type { JavaScriptSource } from "./source.ts";
import { builtInNameOf, globalNameOf, isScalar } from "./values.ts";

const ALWAYS_DEFINED =
  /^(undefined|NaN|Infinity|Math\.[A-Z\d_]+|Number\.[A-Z_]+|Object|Array|String|Number|Boolean)$/;
const HARMLESS_CALL =
  /^(Date\.now|Symbol(\.for)?|String|Number|Boolean|Math\.(abs|ceil|floor|max|min|pow|round|sqrt|trunc))$/;
const HARMLESS_CONSTRUCTOR = /^(Date|(Type|Range)?Error)$/;
const HARMLESS_WHEN_EMPTY = /^((Weak)?(Map|Set)|Array|Object)$/;
const LONGEST_RULER = 1000;

/** Before `super()` has run, reading `this` throws. */
function mayPrecedeSuper(node: Node): boolean {
  const owner = ancestorOf(node, (ancestor) =>
    is(ancestor, "FunctionExpression", "FunctionDeclaration"),
  )?.parent;
  return is(owner, "MethodDefinition") && owner.kind === "constructor";
}

/** `"-".repeat(40)`. With another count it could throw. */
const isRuler = (callee: Node, count: Node | undefined): boolean =>
  is(callee, "MemberExpression") &&
  stringValue(callee.object) !== undefined &&
  keyName(callee.property, callee.computed) === "repeat" &&
  is(count, "Literal") &&
  typeof count.value === "number" &&
  count.value <= LONGEST_RULER;

function isPureCall(source: JavaScriptSource, node: NodeOf<"CallExpression" | "NewExpression">): boolean {
  const name = builtInNameOf(source, node.callee);
  const [first] = node.arguments;
  if (!node.arguments.every((argument) => isPure(source, argument))) return false;
  const takesScalars = node.arguments.every((argument) => isScalar(source, argument));
  if (is(node, "CallExpression")) {
    if (name === "Object.freeze") return is(first, "ObjectExpression", "ArrayExpression");
    return (HARMLESS_CALL.test(name) && takesScalars) || isRuler(node.callee, first);
  }
  if (HARMLESS_CONSTRUCTOR.test(name)) return takesScalars;
  if (!is(first, "ArrayExpression")) return !first && HARMLESS_WHEN_EMPTY.test(name);
  return name === "Set" || (name === "Map" && first.elements.every((entry) => is(entry, "ArrayExpression")));
}

function isPureClass(source: JavaScriptSource, node: NodeOf<"ClassDeclaration">): boolean {
  const { superClass, body } = node;
  const base = superClass && scopesOf(source).bindingOf(superClass);
  const extendsSafely =
    !superClass ||
    globalNameOf(source, superClass) === "Error" ||
    (base?.kind === "class" && isConstant(base) && isPure(source, superClass));
  const isInert = (member: Node): boolean =>
    is(member, "MethodDefinition", "PropertyDefinition") &&
    !member.computed &&
    (!member.static || !member.value || isPure(source, member.value));
  return extendsSafely && body.body.every(isInert) && !hasNode(node, (part) => is(part, "Decorator"));
}

/** Whether evaluating an expression certainly has no effect and cannot throw. Any property may be a getter. */
export function isPure(source: JavaScriptSource, node: Node): boolean {
  const pure = (part: Node | null): boolean => !part || isPure(source, part);
  const pureScalar = (part: Node): boolean => isScalar(source, part) && pure(part);
  if (isFunction(node)) return true;
  if (isTypeAssertion(node)) return pure(node.expression);
  switch (node.type) {
    case "Literal":
      return true;
    case "ThisExpression":
      return !mayPrecedeSuper(node);
    case "Identifier":
    case "MemberExpression": {
      const reference = scopesOf(source).referenceOf(node);
      return reference?.binding
        ? isInitialised(reference)
        : ALWAYS_DEFINED.test(globalNameOf(source, node) ?? "");
    }
    case "TemplateLiteral":
      return node.expressions.every(pureScalar);
    case "ArrayExpression":
      return node.elements.every(pure);
    case "ObjectExpression":
      return node.properties.every(pure);
    case "Property":
      return (!node.computed || pureScalar(node.key)) && pure(node.value);
    case "UnaryExpression":
      if (["!", "void", "typeof"].includes(node.operator)) return pure(node.argument);
      return node.operator !== "delete" && pureScalar(node.argument);
    case "BinaryExpression": {
      const operands = [node.left, node.right];
      if (/^[=!]==$/.test(node.operator) || isNullCheck(source, node)) return operands.every(pure);
      return node.operator !== "in" && node.operator !== "instanceof" && operands.every(pureScalar);
    }
    case "LogicalExpression":
      return pure(node.left) && pure(node.right);
    case "ConditionalExpression":
      return pure(node.test) && pure(node.consequent) && pure(node.alternate);
    case "ClassDeclaration":
    case "ClassExpression":
      return isPureClass(source, node);
    case "CallExpression":
    case "NewExpression":
      return isPureCall(source, node);
    default:
      return false;
  }
}

/** Whether a node is written to do something: a call, an assignment, a wait or the like. */
export const isAction = (node: Node): boolean =>
  /^(Call|New|Await|Yield|Assignment|Update|TaggedTemplate|Import)Expression$/.test(node.type) ||
  (is(node, "UnaryExpression") && node.operator === "delete");

/** `x == null`, the one loose comparison that converts nothing. */
export const isNullCheck = (source: JavaScriptSource, node: NodeOf<"BinaryExpression">): boolean =>
  /^[=!]=$/.test(node.operator) &&
  [node.left, node.right].some(
    (side) => (is(side, "Literal") && side.raw === "null") || globalNameOf(source, side) === "undefined",
  );
