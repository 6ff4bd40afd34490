import { commentsIn, isOneLine } from "../../../languages/layout.ts";
import { ancestor, field, is, type Node, withoutParentheses } from "../../../languages/python/ast.ts";
import { type Precedence, replaceExpression, textAt } from "../../../languages/python/expression-edits.ts";
import type { PythonSource } from "../../../languages/python/source.ts";
import { builtinCalled } from "../../../languages/python/values.ts";
import type { Replacement } from "../../../languages/text.ts";
import { isOnlyTested } from "../../../rules/python/shared.ts";
import { refuse } from "../../operator.ts";
import { onLine } from "../names.ts";

/** Expressions that bind more tightly than a comparison, and less than an attribute. */
const ARITHMETIC = ["binary_operator", "unary_operator", "await"];
const STRENGTHS = ["|", "^", "&", "<< >>", "+ -", "* / // % @"].map((operators) => operators.split(" "));

const strengthOf = (node: Node): number =>
  STRENGTHS.findIndex((operators) => is(node.parts[1], ...operators));

function loosestAt(place: Node): Precedence {
  const parent = place.parent as Node;
  const isFirst = parent.children[0] === place;
  if (is(parent, "boolean_operator")) {
    if (is(parent.parts[1], "or")) return isFirst ? "or" : "and";
    return isFirst ? "and" : "not";
  }
  if (is(parent, "not_operator")) return "comparison";
  if (is(parent, "conditional_expression", "for_in_clause", "if_clause", "with_item", "as_pattern"))
    return "or";
  const isTight = is(parent, "comparison_operator", "list_splat", "dictionary_splat", ...ARITHMETIC);
  return isTight || isHead(place) ? "operand" : "conditional";
}

const isHead = (place: Node): boolean =>
  is(place.parent, "attribute", "subscript", "call") && place.parent?.children[0] === place;

function needsGroup(place: Node, value: Node): boolean {
  const parent = place.parent as Node;
  const isWhole = is(parent, "return_statement", "expression_statement", "assignment");
  if (is(value, "expression_list", "pattern_list")) return !isWhole;
  if (is(value, "integer", "concatenated_string"))
    return isHead(place) || (is(value, "concatenated_string") && is(parent, ...ARITHMETIC));
  if (!is(value, ...ARITHMETIC)) return false;
  if (isHead(place) || is(parent, "unary_operator", "await")) return true;
  if (!is(parent, "binary_operator")) return false;
  if (strengthOf(parent) < 0) return true;
  if (!is(value, "binary_operator")) return false;
  const margin = strengthOf(value) - strengthOf(parent);
  return (
    strengthOf(value) >= 0 &&
    (strengthOf(parent) < 4 ? true : margin < 0 || (margin === 0 && parent.children[0] !== place))
  );
}

/** The `x` of `bool(x)`, for a place where only truth counts. Otherwise the value itself. */
export function plainestAt(source: PythonSource, place: Node, value: Node): Node {
  if (builtinCalled(source, value) !== "bool" || !isOnlyTested(place)) return value;
  const list = field(value, "arguments");
  const [only, other] = is(list, "argument_list") ? (list?.children ?? []) : [];
  const isPositional = only && !other && !is(only, "keyword_argument", "list_splat", "dictionary_splat");
  if (!isPositional || commentsIn(source, value).length > 0) return value;
  // `bool(a or b)` may ask `a` for its truth twice, and a test asks once.
  const hasOwnTests = is(
    withoutParentheses(only),
    "boolean_operator",
    "conditional_expression",
    "not_operator",
    "comparison_operator",
  );
  return hasOwnTests ? value : only;
}

/**
 * Writes an expression over a name or a call, in parentheses if it needs them there. `render` gives the text of the
 * expression, or of the same without its parentheses.
 */
export function substituted(
  source: PythonSource,
  place: Node,
  value: Node,
  render: (node: Node) => string,
): Replacement {
  const bare = withoutParentheses(value);
  const isInBrackets = is(
    place.parent,
    "argument_list",
    "parenthesized_expression",
    "list",
    "pair",
    "keyword_argument",
  );
  const isLoose = textAt(source, bare, loosestAt(place)) !== source.textOf(bare);
  const isOnlyLong = isInBrackets && !isOneLine(source, bare) && !is(bare, "named_expression", "yield");
  const isGrouped = (isLoose && !isOnlyLong) || needsGroup(place, bare);
  const isOnlyArgument =
    is(bare, "generator_expression") &&
    is(place.parent, "argument_list") &&
    place.parent?.children.length === 1;
  const text = isGrouped && bare === value ? `(${render(bare)})` : render(isGrouped ? value : bare);
  const string = ancestor(place, "string");
  const asText = string && asTextOfString(place, text);
  if (asText) return asText;
  // Before Python 3.12, a field could hold neither its string's quotes nor a backslash or a line break.
  if (string && [source.textOf(string.parts.at(-1)), "\\", "\n", "#"].some((mark) => text.includes(mark)))
    return inField(source, place, string, text);
  const replacement = replaceExpression(source, place, isOnlyArgument ? text.slice(1, -1) : text);
  return isHead(place) ? { ...replacement, text: replacement.text.trimEnd() } : replacement;
}

/** A plain string that fills a field of an f-string becomes part of its text. */
function asTextOfString({ parent }: Node, text: string): Replacement | undefined {
  const isWholeField = is(parent, "interpolation") && parent?.parts.length === 3;
  const plain = /^(["'])([^"'\\{}\n]*)\1$/.exec(text)?.[2];
  return parent && isWholeField && plain !== undefined
    ? { start: parent.start, end: parent.end, text: plain }
    : undefined;
}

function inField(source: PythonSource, place: Node, string: Node, text: string): Replacement {
  const quote = source.textOf(string.parts.at(-1))[0] as string;
  const other = quote === '"' ? "'" : '"';
  if ([other, "\\", "\n", "#", quote.repeat(3)].some((mark) => text.includes(mark)))
    refuse(`the value cannot be written inside the f-string ${onLine(source, place)}`);
  return replaceExpression(source, place, text.replaceAll(quote, other));
}
