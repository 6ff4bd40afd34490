import { commentsIn } from "../../languages/layout.ts";
import { field, is, type Node } from "../../languages/python/ast.ts";
import { fitsLine } from "../../languages/python/block-edits.ts";
import {
  argumentsOf,
  isPlainRead,
  isPlainString,
  methodCalled,
  onlyArgumentOf,
} from "../../languages/python/calls.ts";
import { replaceExpression } from "../../languages/python/expression-edits.ts";
import { isSpelledOut } from "../../languages/python/named-in-text.ts";
import { isCertainlyBound } from "../../languages/python/purity.ts";
import type { PythonSource } from "../../languages/python/source.ts";
import { isStaticTest } from "../../languages/python/type-checks.ts";
import { builtinCalled, operatorsOf } from "../../languages/python/values.ts";
import { spanOf } from "../../languages/text.ts";
import { code, type Match } from "../rule.ts";
import {
  atEach,
  type Context,
  doubtAboutMethods,
  fixOf,
  isOnlyTested,
  type PythonRule,
  quoted,
} from "./shared.ts";

/** An operand that asks whether its subject matches some options. */
interface Question {
  node: Node;
  subject: Node;
  /** `==`, `isinstance`, or the method's name. */
  kind: string;
  options: Node[];
}

const itemsOf = (node: Node): Node[] => (is(node, "tuple") ? node.children : [node]);

/** Under `or` an operand must ask the question, and under `and` deny it. */
function questionIn(source: PythonSource, node: Node, isDenied: boolean): Question | undefined {
  if (is(node, "comparison_operator")) {
    const [subject, option, third] = node.children as [Node, Node, Node?];
    const asks = is(operatorsOf(node)[0], isDenied ? "!=" : "==") && !third && isPlainString(option);
    return asks ? { node, subject, kind: "==", options: [option] } : undefined;
  }
  const call = isDenied ? is(node, "not_operator") && node.children[0] : node;
  if (!call || !is(call, "call")) return undefined;
  if (builtinCalled(source, call) === "isinstance") {
    const [subject, types] = argumentsOf(call);
    const options = types ? itemsOf(types) : [];
    const areNames = options.every((type) => is(type, "identifier") && isCertainlyBound(source, type));
    return subject && areNames ? { node, subject, kind: "isinstance", options } : undefined;
  }
  const { receiver, method = "" } = methodCalled(source, call) ?? {};
  const argument = /^(starts|ends)with$/.test(method) ? onlyArgumentOf(call) : undefined;
  if (!receiver || !argument || !itemsOf(argument).every(isPlainString)) return undefined;
  return { node, subject: receiver, kind: method, options: itemsOf(argument) };
}

/** The operands of a chain, without looking into parentheses. */
const linksOf = (node: Node, operator: string | undefined): Node[] =>
  is(node, "boolean_operator") && field(node, "operator")?.type === operator
    ? node.children.flatMap((side) => linksOf(side, operator))
    : [node];

/** The first run of neighbours that ask the same of one subject. */
function firstRun(source: PythonSource, questions: (Question | undefined)[]): Question[] {
  const keys = questions.map(
    (one) => one && isPlainRead(one.subject) && `${one.kind} ${source.textOf(one.subject)}`,
  );
  const start = keys.findIndex((key, index) => key && key === keys[index + 1]);
  const end = keys.findIndex((key, index) => index > start && key !== keys[start]);
  return start < 0 ? [] : (questions.slice(start, end < 0 ? undefined : end) as Question[]);
}

function merged(
  source: PythonSource,
  { subject, kind }: Question,
  options: string,
  isDenied: boolean,
): string {
  const name = source.textOf(subject);
  if (kind === "==") return `${name} ${isDenied ? "not in" : "in"} ${options}`;
  const call = kind === "isinstance" ? `isinstance(${name}, ${options})` : `${name}.${kind}(${options})`;
  return isDenied ? `not ${call}` : call;
}

function doubtAbout(context: Context, chain: Node, { subject, kind }: Question): string | undefined {
  if (!is(subject, "identifier")) return `${quoted(context.source, subject)} would be read only once`;
  if (kind !== "==") return doubtAboutMethods(context, kind === "isinstance" ? [] : [kind]);
  return isOnlyTested(chain)
    ? doubtAboutMethods(context, ["__eq__", "__ne__"])
    : "`==` may give something other than a `bool`";
}

function matchAt(context: Context, chain: Node): Match | undefined {
  const { source } = context;
  const operator = field(chain, "operator")?.type;
  if (is(chain.parent, "boolean_operator") && field(chain.parent, "operator")?.type === operator)
    return undefined;
  const isDenied = operator === "and";
  const run = firstRun(
    source,
    linksOf(chain, operator).map((link) => questionIn(source, link, isDenied)),
  );
  const [first] = run;
  if (!first || isSpelledOut(chain) || isStaticTest(source, chain)) return undefined;
  // Two comparisons read as well as one `in`.
  if (first.kind === "==" && run.length < 3) return undefined;
  const options = run.flatMap((one) => one.options).map((option) => source.textOf(option));
  // A test for `str` beside one for `bytes` raises where a tuple of both might not.
  if (first.kind !== "isinstance" && new Set(options.map((option) => /^r?b/i.test(option))).size > 1)
    return undefined;
  const span = spanOf(first.node, run.at(-1)?.node);
  const text = merged(source, first, `(${options.join(", ")})`, isDenied);
  const isShorter = !source.textOf(span).includes("\n") || fitsLine(source, span.start, text);
  if (!isShorter || commentsIn(source, span).length > 0) return undefined;
  return {
    span,
    message: `${quoted(source, first.subject)} is tested ${run.length} times in the same way`,
    advice: `Write \`${text}\`.`,
    fix: fixOf([replaceExpression(source, span, text)], { doubt: doubtAbout(context, chain, first) }),
  };
}

export const orChain: PythonRule = {
  name: "or-chain",
  cat: "tc-23",
  family: "python",
  fixes: "code",
  aliases: [
    "PIE810",
    "SIM101",
    "SIM109",
    "PLR1714",
    "R1701",
    "R1714",
    "consider-merging-isinstance",
    "consider-using-in",
  ],
  summary: "The same check on one value, repeated for each option",
  explanation: `\`startswith\`, \`endswith\` and \`isinstance\` accept a tuple, and three comparisons with
    strings can be one \`in\`. The same goes for their negations joined by \`and\`.

    The options must be literals or class names. The fix is unproven if the value is an attribute, or [a class
    may define its own method](proofs.md#built-in-fixes) of that name.`,
  refactoring: "Consolidate conditional expression",
  examples: [
    {
      file: "links.py",
      before: code`
        def is_external(link):
            return link.startswith("http://") or link.startswith("https://")`,
      after: code`
        def is_external(link):
            return link.startswith(("http://", "https://"))`,
    },
  ],
  check: atEach(["boolean_operator"], matchAt),
};
