import {
  blockOf,
  descendants,
  field,
  is,
  type Node,
  siblingOf,
  withoutParentheses,
} from "../../languages/python/ast.ts";
import { headerOf } from "../../languages/python/block-edits.ts";
import { resolveTest, testOf } from "../../languages/python/dead-code.ts";
import { operandsOf, replaceExpression, textAt } from "../../languages/python/expression-edits.ts";
import { fingerprintOf } from "../../languages/python/fingerprint.ts";
import { bodyCompletes, isLoop } from "../../languages/python/flow.ts";
import { isSpelledOut } from "../../languages/python/named-in-text.ts";
import { isCertainlyBound } from "../../languages/python/purity.ts";
import { isOpenToReflection } from "../../languages/python/reflection.ts";
import { scopesOf } from "../../languages/python/scopes.ts";
import type { PythonSource } from "../../languages/python/source.ts";
import {
  builtinCalled,
  isCertainlyBool,
  isCertainlyInt,
  operatorsOf,
} from "../../languages/python/values.ts";
import { contains, overlaps, type Replacement, type Span } from "../../languages/text.ts";
import { groupBy } from "../../system/collections.ts";
import { code, type Match } from "../rule.ts";
import { type Context, fixOf, type PythonRule, quoted } from "./shared.ts";

/** A test or a part of one, as a question and the answer that passes it: `x is not None` asks `x is None` and wants no. */
interface Test {
  /** The `if`, `elif` or conditional expression. */
  arm: Node;
  part: Node;
  /** What joins the part to the rest of the test. */
  joiner: "and" | "or" | undefined;
  question: Node;
  key: string;
  wants: boolean;
}

const LOOK_BACK = 8;

function testAt(source: PythonSource, arm: Node, part: Node, joiner?: Test["joiner"]): Test {
  let [question, wants] = [withoutParentheses(part), true];
  while (is(question, "not_operator"))
    [question, wants] = [withoutParentheses(question.children[0] as Node), !wants];
  const [operator, chained] = operatorsOf(question);
  const isIdentity = is(operator, "is", "is not") && !chained;
  const asked = (isIdentity ? question.children : [question]).map((node) => fingerprintOf(node, source.text));
  const key = `${scopesOf(source).around(arm).node.start} ${asked.join(" is ")}`;
  return { arm, part, joiner, question, key, wants: wants !== (isIdentity && is(operator, "is not")) };
}

/** The whole test, and each operand if it is a chain of `and` or of `or`. */
function testsIn(source: PythonSource, arm: Node): Test[] {
  const whole = testOf(arm);
  const parts = (["and", "or"] as const).flatMap((joiner) =>
    operandsOf(whole, joiner).flatMap((part) => (part === whole ? [] : testAt(source, arm, part, joiner))),
  );
  return [testAt(source, arm, whole), ...parts];
}

/** Whether an earlier `if` or `elif` has passed or failed wherever a later test runs. */
function outcomeAt(later: Node, arm: Node): boolean | undefined {
  if (is(arm, "conditional_expression") || later.start < testOf(arm).end) return undefined;
  if (contains(blockOf(arm) as Node, later)) return true;
  const statement = is(arm, "elif_clause") ? (arm.parent as Node) : arm;
  const hasLeft = arm === statement && !bodyCompletes(arm) && contains(arm.parent as Node, later);
  return contains(statement, later) || hasLeft ? false : undefined;
}

/** Only an `and` that passed, or an `or` that failed, tells of each operand. */
function answerAt(later: Node, { arm, joiner, wants }: Test): boolean | undefined {
  const outcome = outcomeAt(later, arm);
  return outcome === undefined || joiner === (outcome ? "or" : "and") ? undefined : outcome === wants;
}

/** Whether the answer depends on nothing but which objects the variables hold. */
function isAboutIdentity(source: PythonSource, expression: Node): boolean {
  const node = withoutParentheses(expression);
  const isPlain = (operand: Node | undefined): boolean => is(operand, "identifier", "none", "true", "false");
  const isInt = (operand: Node): boolean =>
    is(operand, "identifier", "integer") && isCertainlyInt(source, operand);
  if (is(node, "boolean_operator", "not_operator"))
    return node.children.every((part) => isAboutIdentity(source, part));
  if (is(node, "identifier")) return isCertainlyBool(source, node) || isInt(node);
  if (builtinCalled(source, node) === "isinstance") {
    const [value, ...types] = field(node, "arguments")?.children ?? [];
    const isBuiltinType = (type: Node): boolean =>
      is(type, "tuple")
        ? type.children.every(isBuiltinType)
        : is(type, "identifier") && scopesOf(source).isBuiltin(source.textOf(type), type);
    return isPlain(value) && types.every(isBuiltinType);
  }
  if (!is(node, "comparison_operator")) return false;
  const comparesIdentity = operatorsOf(node).every((operator) => is(operator, "is", "is not"));
  return node.children.every(comparesIdentity ? isPlain : isInt);
}

/** The code that may run between two tests: what lies between them, and any loop that only the second is in. */
function stretchOf(first: Node, second: Node): Span {
  let end = testOf(second).end;
  for (let outer = second.parent; outer && outer.start > first.start; outer = outer.parent)
    if (isLoop(outer)) end = outer.end;
  return { start: first.start, end };
}

function holdsSameObjects(source: PythonSource, { question, arm }: Test, stretch: Span): boolean {
  const scopes = scopesOf(source);
  const own = scopes.around(arm);
  const isSteady = (identifier: Node): boolean => {
    const binding = scopes.bindingOf(identifier);
    if (!binding) return identifier.field === "function" || isCertainlyBound(source, identifier);
    return (
      binding.scope === own &&
      binding.sites.every((site) => site.scope === own && !overlaps(site.identifier, stretch))
    );
  };
  const names = descendants(question, "identifier");
  return (
    own.kind === "function" &&
    !isOpenToReflection(source, own) &&
    names.some((identifier) => scopes.bindingOf(identifier)) &&
    names.every(isSteady)
  );
}

/** Whether two tests follow each other at once, and call nothing. Only an overloaded operator could tell them apart. */
const areBackToBack = (first: Test, second: Test): boolean =>
  (siblingOf(second.arm, -1) === first.arm || blockOf(first.arm)?.children[0] === second.arm) &&
  !field(first.arm, "alternative") &&
  [first, second].every(
    ({ arm }) =>
      descendants(testOf(arm), "call", "await", "yield", "named_expression", "attribute", "subscript")
        .length === 0,
  );

const decides = ({ joiner }: Test, outcome: boolean): boolean => joiner !== (outcome ? "and" : "or");

/** An operand that cannot decide its chain just goes. One that does decides the test, unless others run before it. */
function withoutTest(source: PythonSource, test: Test, outcome: boolean): Replacement[] | undefined {
  const { arm, part, joiner } = test;
  if (!joiner || decides(test, outcome)) {
    const isFirst = !joiner || operandsOf(testOf(arm), joiner)[0] === part;
    return isFirst ? resolveTest(source, arm, outcome) : undefined;
  }
  const pair = part.parent as Node;
  const other = pair.children.find((side) => side !== part) as Node;
  return isSpelledOut(pair) ? undefined : [replaceExpression(source, pair, textAt(source, other, joiner))];
}

function repeatOf({ source }: Context, first: Test, second: Test): Match | undefined {
  const answer = answerAt(second.arm, first);
  if (answer === undefined) return undefined;
  const isCertain = isAboutIdentity(source, second.question);
  if (!isCertain && !areBackToBack(first, second)) return undefined;
  if (!holdsSameObjects(source, second, stretchOf(first.arm, second.arm))) return undefined;
  const outcome = answer === second.wants;
  const doubt = isCertain
    ? undefined
    : "an overloaded operator or `__bool__` could answer differently the second time";
  return {
    span: headerOf(second.arm),
    message: `${quoted(source, second.part)} is always ${outcome} here, after ${quoted(source, headerOf(first.arm))}`,
    advice: "Remove the second test, and the code that cannot run.",
    fix: fixOf(withoutTest(source, second, outcome), { deletesComments: decides(second, outcome), doubt }),
  };
}

function check(context: Context): Match[] {
  const { source } = context;
  const tests = source
    .nodes("if_statement", "elif_clause", "conditional_expression")
    .flatMap((arm) => testsIn(source, arm));
  const matches = new Map<Node, Match>();
  for (const alike of groupBy(tests, ({ key }) => key).values()) {
    for (const [index, second] of alike.entries()) {
      for (const first of alike.slice(Math.max(index - LOOK_BACK, 0), index)) {
        const match = matches.get(second.arm)?.fix ? undefined : repeatOf(context, first, second);
        if (match) matches.set(second.arm, match);
      }
    }
  }
  return [...matches.values()];
}

export const repeatedGuard: PythonRule = {
  name: "repeated-guard",
  cat: "tc-16",
  family: "python",
  fixes: "code",
  summary: "A test that an earlier one has already answered",
  explanation: `A second \`if x is None\` suggests that \`x\` may have changed, and hides code that cannot
    run.

    The rule fixes checks of identity, built-in types and integers, on local variables that are not reassigned
    in between. Other checks may depend on an object's contents, which a call can change. So they are reported
    only if repeated immediately, and the fix is unproven.`,
  refactoring: "Remove redundant check",
  examples: [
    {
      file: "address.py",
      before: code`
        def label(address):
            if address is None:
                return "collect in store"
            city = address.city.title()
            if address is None:
                return "missing"
            return address.street, city`,
      after: code`
        def label(address):
            if address is None:
                return "collect in store"
            city = address.city.title()
            return address.street, city`,
    },
  ],
  check,
};
