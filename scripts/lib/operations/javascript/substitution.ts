import { ancestorOf, hasNode, is, isCallee, type Node } from "../../languages/javascript/ast.ts";
import type { Name } from "../../languages/javascript/bindings.ts";
import { isNot } from "../../languages/javascript/expressions.ts";
import { canStartAt } from "../../languages/javascript/seams.ts";
import type { JavaScriptSource } from "../../languages/javascript/source.ts";
import { builtInNameOf } from "../../languages/javascript/values.ts";
import { commentsIn } from "../../languages/layout.ts";
import { type Replacement, spanOf } from "../../languages/text.ts";
import { isOnlyTested } from "../../rules/javascript/support/guards.ts";
import { hasPlainType } from "../../rules/javascript/support/types.ts";
import { refuse } from "../operator.ts";
import { replaceName } from "./names.ts";
import { lineOf } from "./source.ts";

/** An expression's text, and a node that holds together as tightly. A plain name needs none. */
export interface Value {
  text: string;
  root?: Node | undefined;
}

const LEVELS = [
  "SequenceExpression",
  "AssignmentExpression ArrowFunctionExpression YieldExpression",
  "ConditionalExpression",
  "|| ??",
  "&&",
  "|",
  "^",
  "&",
  "== != === !==",
  "< > <= >= in instanceof TSAsExpression TSSatisfiesExpression",
  "<< >> >>>",
  "+ -",
  "* / %",
  "**",
  "UnaryExpression AwaitExpression TSTypeAssertion UpdateExpression",
].map((level) => level.split(" "));

function precedenceOf(node: Node): number {
  const key = is(node, "BinaryExpression", "LogicalExpression") ? node.operator : node.type;
  const level = LEVELS.findIndex((keys) => keys.includes(key));
  return level < 0 ? LEVELS.length : level;
}

const isCast = (node: Node | null | undefined): boolean =>
  is(node, "TSAsExpression", "TSSatisfiesExpression");

function comesApartAsOperand(
  value: Node,
  place: Node,
  parent: Node & { operator: string; left: Node },
): boolean {
  const [own, outer] = [precedenceOf(value), precedenceOf(parent)];
  if (is(value, "LogicalExpression") && is(parent, "LogicalExpression"))
    return value.operator !== parent.operator;
  if (isCast(value) || (parent.operator === "**" && own < LEVELS.length)) return true;
  // `a === b === c` is correct without them, and hard to read.
  const isChained = /^[=!<>]=*$/.test(parent.operator) || parent.left !== place;
  const isRemainder =
    is(value, "BinaryExpression") && value.operator === "%" && /^[-+*/]$/.test(parent.operator);
  return own < outer || (own === outer && isChained) || isRemainder;
}

/** Whether a value needs parentheses to stay whole in the place of a node. */
function comesApart(value: Node, place: Node): boolean {
  const { parent } = place;
  const own = precedenceOf(value);
  if (is(parent, "BinaryExpression", "LogicalExpression")) return comesApartAsOperand(value, place, parent);
  if (is(parent, "ConditionalExpression") && parent.test === place)
    return own <= precedenceOf(parent) || isCast(value);
  if (is(parent, "UnaryExpression") && is(value, "UnaryExpression", "UpdateExpression"))
    return /[+-]/.test(parent.operator);
  if (is(parent, "UnaryExpression", "AwaitExpression", "TSTypeAssertion") || isCast(parent))
    return own < LEVELS.length - 1;
  if (is(parent, "NewExpression") && parent.callee === place)
    return own < LEVELS.length || hasNode(value, (node) => is(node, "CallExpression"));
  const isHead =
    (is(parent, "MemberExpression") && parent.object === place) ||
    is(parent, "TSNonNullExpression", "ClassDeclaration", "ClassExpression") ||
    isCallee(place);
  if (!isHead) return own === 0;
  const isNumber = is(value, "Literal") && typeof value.value === "number";
  const endsChain = is(value, "ChainExpression") && !(parent && "optional" in parent && parent.optional);
  return own < LEVELS.length || isNumber || endsChain || is(value, "FunctionExpression");
}

/** A value's text for the place of a node, with the parentheses that it needs there. */
function textAt(source: JavaScriptSource, place: Node, { text, root }: Value): string {
  const isBracketed = source.text[place.start - 1] === "(" && source.text[place.end] === ")";
  const owner = ancestorOf(place, (node) => is(node, "ExpressionStatement", "ArrowFunctionExpression"));
  const first = is(owner, "ArrowFunctionExpression") ? owner.body : owner;
  const misread = is(owner, "ExpressionStatement") ? /^(\{|(async )?function\b|class\b)/ : /^\{/;
  const isMisread = first?.start === place.start && misread.test(text) && !isBracketed;
  const needsMore = root && (isBracketed ? is(root, "SequenceExpression") : comesApart(root, place));
  const written =
    isMisread || needsMore || (is(root, "NewExpression") && !text.endsWith(")")) ? `(${text})` : text;
  const runsOn =
    is(owner, "ExpressionStatement") && owner.start === place.start && !canStartAt(source, owner, written);
  return runsOn ? `;${written}` : written;
}

/** A string or a template in a template's `${}` becomes part of its text. */
function inTemplate(source: JavaScriptSource, place: Node, { text, root }: Value): Replacement | undefined {
  const { parent, start, end } = place;
  if (!is(parent, "TemplateLiteral") || is(parent.parent, "TaggedTemplateExpression")) return undefined;
  const isPlainString = is(root, "Literal") && /^["'][^`$\\{]*$/.test(text);
  const isTight = source.text.startsWith("${", start - 2) && source.text[end] === "}";
  const fits = isTight && (isPlainString || is(root, "TemplateLiteral"));
  return fits ? { start: start - 2, end: end + 1, text: text.slice(1, -1) } : undefined;
}

/** The `x` of `!!x` or `Boolean(x)`, for a place where only truth counts. Otherwise the value itself. */
export function plainestAt(source: JavaScriptSource, place: Node, value: Node): Node {
  if (!isOnlyTested(place) && !isNot(place.parent)) return value;
  const operand = convertedToBoolean(source, value);
  if (!operand || commentsIn(source, value).length > 0) return value;
  // The compiler refuses some bare tests, such as that of a function or a promise.
  return !source.isTypeScript || isNot(place.parent) || hasPlainType(source, operand) ? operand : value;
}

function convertedToBoolean(source: JavaScriptSource, value: Node): Node | undefined {
  if (isNot(value) && isNot(value.argument)) return value.argument.argument;
  if (!is(value, "CallExpression") || builtInNameOf(source, value.callee) !== "Boolean") return undefined;
  const [only, other] = value.arguments;
  return other || is(only, "SpreadElement") ? undefined : only;
}

/** Puts a value in the place of a name or of another expression. */
export function substitute(source: JavaScriptSource, place: Node, value: Value): Replacement {
  if (is(place, "JSXIdentifier") && !/^([A-Z][\w$]*|[\w$]+(\.[\w$]+)+)$/.test(value.text))
    refuse(`${lineOf(source, place)} uses \`${place.name}\` as a tag, which must be a name`);
  const text = textAt(source, place, value);
  return (
    inTemplate(source, place, value) ??
    (is(place, "Identifier", "JSXIdentifier") ? replaceName(place as Name, text) : { ...spanOf(place), text })
  );
}
