import { commentsIn } from "../../languages/layout.ts";
import {
  armsOf,
  bodyOf,
  field,
  is,
  type Node,
  plainAssignment,
  returnedBy,
  siblingOf,
  withoutParentheses,
} from "../../languages/python/ast.ts";
import { fitsLine, isAmongExports } from "../../languages/python/block-edits.ts";
import { asBool, replaceExpression, textAt } from "../../languages/python/expression-edits.ts";
import { isSpelledOut } from "../../languages/python/named-in-text.ts";
import type { PythonSource } from "../../languages/python/source.ts";
import { hasStaticArm, isTypeChecked } from "../../languages/python/type-checks.ts";
import { isCertainlyBool, operatorsOf } from "../../languages/python/values.ts";
import type { Span } from "../../languages/text.ts";
import { code, type Match } from "../rule.ts";
import { type Context, type PythonRule, quoted } from "./shared.ts";

/** A statement that returns or assigns `True` or `False`. */
interface Answer {
  /** What comes before the value. */
  lead: string;
  value: boolean;
}

/** `not (a == b)` and `bool((a) and (b))` are harder to read than the choice that they replace. */
const CLUMSY = /\bnot \(|\bbool\(\(/;

/** A type checker narrows a type by `a and a.b`, but not by `bool(a) and a.b`. */
const WRAPS_EARLY_OPERAND = /\bbool\(.*\) (and|or) /s;

const losesNarrowing = (test: Node, value: string): boolean =>
  WRAPS_EARLY_OPERAND.test(value) && isTypeChecked(test);

function literalOf(node: Node | undefined): boolean | undefined {
  const value = node && withoutParentheses(node);
  return is(value, "true", "false") ? is(value, "true") : undefined;
}

function answerOf(source: PythonSource, [statement, other]: Node[]): Answer | undefined {
  const assignment = plainAssignment(statement);
  const value = other ? undefined : literalOf(assignment?.value ?? returnedBy(statement));
  if (value === undefined) return undefined;
  return { lead: assignment ? `${source.textOf(assignment.target)} = ` : "return ", value };
}

function replacing(
  { source, skipUglyFixes }: Context,
  span: Span,
  text: string,
  message: string,
): Match | undefined {
  const { end } = source.lines.around(span);
  const restOfLine = source.text.slice(span.end, end).trimEnd();
  const readsWell =
    fitsLine(source, span.start, text + restOfLine) &&
    !CLUMSY.test(text) &&
    commentsIn(source, { ...span, end }).length === 0;
  if (skipUglyFixes && !readsWell) return undefined;
  return {
    span,
    message,
    advice: `Write \`${text}\`.`,
    fix: { replacements: [replaceExpression(source, span, text)], footprint: span },
  };
}

/** The last of several tests that each give an answer reads best like the others. */
function endsLadder(source: PythonSource, statement: Node): boolean {
  const previous = siblingOf(statement, -1);
  return is(previous, "if_statement") && answerOf(source, bodyOf(previous).slice(-1)) !== undefined;
}

function fromStatement(context: Context, statement: Node): Match | undefined {
  const { source, skipUglyFixes } = context;
  const [, otherwise] = armsOf(statement);
  const last = otherwise ?? siblingOf(statement, 1);
  const yes = answerOf(source, bodyOf(statement));
  if (!yes || !last || is(otherwise, "elif_clause") || hasStaticArm(source, statement)) return undefined;
  const no = answerOf(source, otherwise ? bodyOf(otherwise) : [last]);
  if (yes.lead !== no?.lead || yes.value === no.value) return undefined;
  if (yes.lead !== "return " && (!otherwise || isAmongExports(statement))) return undefined;
  if (skipUglyFixes && !otherwise && endsLadder(source, statement)) return undefined;
  const test = field(statement, "condition") as Node;
  const value = asBool(source, test, yes.value);
  if (value === undefined || losesNarrowing(test, value)) return undefined;
  const span = { start: statement.start, end: last.end };
  return replacing(
    context,
    span,
    yes.lead + value,
    `An \`if\` only turns ${quoted(source, test)} into \`True\` or \`False\``,
  );
}

function fromConditional(context: Context, node: Node): Match | undefined {
  const { source } = context;
  const [first, test, second] = node.children;
  const [yes, no] = [literalOf(first), literalOf(second)];
  if (!test || yes === undefined || no === undefined || yes === no || isSpelledOut(node)) return undefined;
  const value = asBool(source, test, yes);
  // `bool(a == b)` would trade one needless wrapper for what looks like another.
  const wrapsComparison = is(withoutParentheses(test), "comparison_operator") && value?.startsWith("bool(");
  if (context.skipUglyFixes && wrapsComparison) return undefined;
  return value === undefined || losesNarrowing(test, value)
    ? undefined
    : replacing(context, node, value, `${quoted(source, node)} only repeats the result of its test`);
}

/** Only a real `bool` may lose its comparison: `2 == True` is false, and `==` may build a query. */
function fromComparison(context: Context, node: Node): Match | undefined {
  const { source } = context;
  const [operand, other] = node.children;
  const [operator, chained] = operatorsOf(node);
  const literal = literalOf(other);
  if (!operand || literal === undefined || chained || !is(operator, "==", "!=", "is", "is not"))
    return undefined;
  if (!isCertainlyBool(source, operand) || isSpelledOut(node) || is(node.parent, "assert_statement"))
    return undefined;
  const isSame = literal === is(operator, "==", "is");
  const value = isSame ? textAt(source, operand, "not") : `not ${textAt(source, operand, "operand")}`;
  return replacing(context, node, value, `${quoted(source, node)} compares a \`bool\` with a literal`);
}

export const needlessBool: PythonRule = {
  name: "needless-bool",
  cat: "tc-23",
  family: "python",
  fixes: "code",
  aliases: [
    "SIM103",
    "SIM210",
    "SIM211",
    "SIM",
    "E712",
    "R1703",
    "R1719",
    "simplifiable-if-statement",
    "simplifiable-if-expression",
  ],
  summary: "A choice between `True` and `False`",
  explanation: `The condition can be used directly. Unless it is known to be a \`bool\`, as with \`not\`,
    \`is\`, \`in\` and \`isinstance\`, it is wrapped in \`bool()\`, because \`and\` gives an operand and \`<\`
    may be overloaded.

    The rule ignores the last in a series of early returns, a condition that would need \`not (…)\`, and \`x
    == True\` unless \`x\` is known to be a \`bool\`.`,
  refactoring: "Return the condition",
  examples: [
    {
      file: "images.py",
      before: code`
        def is_image(extension):
            if extension in ("png", "jpg"):
                return True
            else:
                return False`,
      after: code`
        def is_image(extension):
            return extension in ("png", "jpg")`,
    },
  ],
  check: (context) => [
    ...context.source.nodes("if_statement").flatMap((node) => fromStatement(context, node) ?? []),
    ...context.source.nodes("conditional_expression").flatMap((node) => fromConditional(context, node) ?? []),
    ...context.source.nodes("comparison_operator").flatMap((node) => fromComparison(context, node) ?? []),
  ],
};
