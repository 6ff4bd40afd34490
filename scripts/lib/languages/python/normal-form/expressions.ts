import type { Term } from "../../normal-form.ts";
import { field, is, type Node, withoutParentheses } from "../ast.ts";
import { fingerprintOf, isNeedlessGroup, significantParts } from "../fingerprint.ts";
import type { PythonSource } from "../source.ts";
import { builtinCalled, isCertainlyBool, isCertainlyInt, operatorsOf } from "../values.ts";
import type { PythonVariables } from "./variables.ts";

const LOGIC = ["not_operator", "boolean_operator", "conditional_expression"];
const NEGATIONS: Record<string, string> = { "is not": "is", "not in": "in" };
/** A class may give `!=` any meaning, so these hold only between integers. */
const INTEGER_NEGATIONS: Record<string, string> = { "!=": "==", "<=": ">", ">=": "<" };
const STRING_PARTS = ["string", "interpolation", "format_specifier", "format_expression"];

/** The grammar does not group these as Python does when they stand bare in a test. */
export const isMisgrouped = (node: Node): boolean =>
  is(node, ...LOGIC) &&
  node.children.some(
    (child) =>
      is(child, "named_expression", "lambda", "as_pattern", "list_splat", "dictionary_splat") ||
      isMisgrouped(child),
  );

const isLogic = (node: Node): boolean => is(node, ...LOGIC) && !isMisgrouped(node);

/** The terms of values and tests. Every way to write one choice gives the same tree of branches. */
export class PythonExpressions {
  readonly #source: PythonSource;
  readonly #variables: PythonVariables;
  readonly #blockTerm: (block: Node) => Term;

  constructor(source: PythonSource, variables: PythonVariables, blockTerm: (block: Node) => Term) {
    this.#source = source;
    this.#variables = variables;
    this.#blockTerm = blockTerm;
  }

  term(node: Node): Term {
    if (isNeedlessGroup(node)) return this.term(node.children[0] as Node);
    const isChoice = !is(node, "parenthesized_expression") && this.#isChoice(node);
    return isChoice ? ["choice", this.choose(node, (value) => ["value", value])] : this.#whole(node);
  }

  /** Does `use` with a value, once for each way in which the value can come about. */
  choose(expression: Node, use: (value: Term) => Term): Term {
    const node = withoutParentheses(expression);
    if (!this.#isChoice(node)) return use(this.#whole(node));
    if (!is(node, "conditional_expression")) return this.branch(node, use("True"), use("False"));
    const [consequence, test, alternative] = node.children as [Node, Node, Node];
    return this.branch(test, this.choose(consequence, use), this.choose(alternative, use));
  }

  branch(test: Node, yes: Term, no: Term): Term {
    const node = withoutParentheses(test);
    if (is(node, "true", "false") && this.#variables.isInFunction(node)) return is(node, "true") ? yes : no;
    const coerced = this.#coercedBy(node);
    if (coerced && this.#isTruthValue(node)) return this.branch(coerced, yes, no);
    if (is(node, "comparison_operator") && node.children.length === 2) return this.#compared(node, yes, no);
    if (!isLogic(node)) return ["if", this.#whole(node), yes, no];
    const [first, second, third] = node.children as [Node, Node?, Node?];
    if (!second) return this.branch(first, no, yes);
    if (third) return this.branch(second, this.branch(first, yes, no), this.branch(third, yes, no));
    const rest = this.branch(second, yes, no);
    return is(field(node, "operator"), "and") ? this.branch(first, rest, no) : this.branch(first, yes, rest);
  }

  #compared(node: Node, yes: Term, no: Term): Term {
    const operator = operatorsOf(node)
      .map(({ type }) => type)
      .join(" ");
    const areIntegers = node.children.every((operand) => isCertainlyInt(this.#source, operand));
    const negation = NEGATIONS[operator] ?? (areIntegers ? INTEGER_NEGATIONS[operator] : undefined);
    const comparison = [negation ?? operator, ...node.children.map((operand) => this.term(operand))];
    return negation ? ["if", comparison, no, yes] : ["if", comparison, yes, no];
  }

  #coercedBy(node: Node): Node | undefined {
    const list = builtinCalled(this.#source, node) === "bool" ? field(node, "arguments") : undefined;
    const [only, other] = is(list, "argument_list") ? (list?.children ?? []) : [];
    return other || is(only, "keyword_argument", "list_splat", "dictionary_splat") ? undefined : only;
  }

  /**
   * Whether a value is `True` or `False`, and asks each operand for its truth as often as an `if` would.
   * `not (a and b)` as a value asks `a` twice.
   */
  #isTruthValue(expression: Node): boolean {
    const node = withoutParentheses(expression);
    if (isMisgrouped(node)) return false;
    if (is(node, "boolean_operator")) return node.children.every((operand) => this.#isTruthValue(operand));
    const coerced = is(node, "not_operator") ? node.children[0] : this.#coercedBy(node);
    if (!coerced) return isCertainlyBool(this.#source, node, false);
    const operand = withoutParentheses(coerced);
    const isChained = is(operand, "comparison_operator") && operand.children.length > 2;
    return !(isChained || is(operand, ...LOGIC)) || this.#isTruthValue(operand);
  }

  #isChoice(node: Node): boolean {
    if (is(node, "conditional_expression")) return isLogic(node);
    return is(node, ...LOGIC, "comparison_operator", "call") && this.#isTruthValue(node);
  }

  #whole(node: Node): Term {
    if (is(node, "identifier")) return this.#variables.termOf(node);
    if (is(node, "block")) return this.#blockTerm(node);
    if (is(node, "string")) return this.#quoted(node);
    if (node.parts.length === 0) return this.#source.textOf(node);
    const term = [node.type, ...significantParts(node).map((part) => this.term(part))];
    // An annotation may be kept as its text.
    return is(node, "type") ? [fingerprintOf(node, this.#source.text), term] : term;
  }

  /** A string's text is all that lies between its parts, too. Only its kind of quote is left out. */
  #quoted(node: Node): Term {
    const textOf = (start: number, end: number): string =>
      this.#source.text.slice(start, end).replaceAll("\r\n", "\n");
    if (is(node, "string_start", "string_end"))
      return textOf(node.start, node.end).replace(/["']/g, "").toLowerCase();
    if (is(node, "string_content")) return textOf(node.start, node.end);
    if (!is(node, ...STRING_PARTS)) return this.term(node);
    const parts = node.parts.flatMap((part, index) => [
      textOf(node.parts[index - 1]?.end ?? node.start, part.start),
      this.#quoted(part),
    ]);
    const spelling = this.#spellsOut(node) ? textOf(node.start, node.end) : "";
    return [node.type, spelling, ...parts, textOf(node.parts.at(-1)?.end ?? node.start, node.end)];
  }

  /** `f"{x=}"` and a template string show their code, and in `f"{x:=y}"` the grammar takes a format for code. */
  #spellsOut(node: Node): boolean {
    if (is(node, "string")) return /^r?t/i.test(this.#source.textOf(node.parts[0]));
    const isMisread = (part: Node): boolean => is(part, "named_expression", "lambda") || isMisgrouped(part);
    return node.parts.some((part) => is(part, "=") || isMisread(part));
  }
}
