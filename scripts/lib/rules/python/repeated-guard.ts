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
import { resolveTest } from "../../languages/python/dead-code.ts";
import { fingerprintOf } from "../../languages/python/fingerprint.ts";
import { bodyCompletes, isLoop } from "../../languages/python/flow.ts";
import { isPure } from "../../languages/python/purity.ts";
import { isOpenToReflection } from "../../languages/python/reflection.ts";
import { type Binding, scopesOf } from "../../languages/python/scopes.ts";
import type { PythonSource } from "../../languages/python/source.ts";
import { builtinCalled, isCertainlyBool, operatorsOf } from "../../languages/python/values.ts";
import { contains, overlaps, type Span } from "../../languages/text.ts";
import { groupBy } from "../../system/collections.ts";
import { code, type Match } from "../rule.ts";
import { type Context, fixOf, type PythonRule, quoted } from "./shared.ts";

/** A test, as a question and the answer that passes it: `x is not None` asks `x is None` and wants no. */
interface Test {
  arm: Node;
  question: Node;
  key: string;
  wants: boolean;
}

const LOOK_BACK = 8;

function testOf(source: PythonSource, arm: Node): Test {
  let [question, wants] = [withoutParentheses(field(arm, "condition") as Node), true];
  while (is(question, "not_operator"))
    [question, wants] = [withoutParentheses(question.children[0] as Node), !wants];
  const [operator, chained] = operatorsOf(question);
  const isIdentity = is(operator, "is", "is not") && !chained;
  const asked = (isIdentity ? question.children : [question]).map((node) => fingerprintOf(node, source.text));
  const key = `${scopesOf(source).around(arm).node.start} ${asked.join(" is ")}`;
  return { arm, question, key, wants: wants !== (isIdentity && is(operator, "is not")) };
}

/** The answer that an earlier test has given wherever a later one runs. */
function answerAt(later: Node, { arm, wants }: Test): boolean | undefined {
  if (contains(blockOf(arm) as Node, later)) return wants;
  const statement = is(arm, "elif_clause") ? (arm.parent as Node) : arm;
  if (contains(statement, later)) return !wants;
  return arm === statement && !bodyCompletes(arm) && contains(arm.parent as Node, later) ? !wants : undefined;
}

/** Whether the answer depends on nothing but which objects the variables hold. */
function isAboutIdentity(source: PythonSource, expression: Node): boolean {
  const node = withoutParentheses(expression);
  const isPlain = (operand: Node | undefined): boolean => is(operand, "identifier", "none", "true", "false");
  if (is(node, "boolean_operator", "not_operator"))
    return node.children.every((part) => isAboutIdentity(source, part));
  if (is(node, "identifier")) return isCertainlyBool(source, node);
  if (builtinCalled(source, node) === "isinstance") {
    const [value, ...types] = field(node, "arguments")?.children ?? [];
    const isBuiltinType = (type: Node): boolean =>
      is(type, "tuple")
        ? type.children.every(isBuiltinType)
        : isPure(source, type) && scopesOf(source).isBuiltin(source.textOf(type), type);
    return isPlain(value) && types.every(isBuiltinType);
  }
  const operators = is(node, "comparison_operator") ? operatorsOf(node) : [];
  return (
    operators.length > 0 &&
    operators.every((operator) => is(operator, "is", "is not")) &&
    node.children.every(isPlain)
  );
}

/** The code that may run between two tests: what lies between them, and any loop that only the second is in. */
function stretchOf(first: Node, second: Node): Span {
  let end = second.start;
  for (let outer = second.parent; outer && outer.start > first.start; outer = outer.parent)
    if (isLoop(outer)) end = outer.end;
  return { start: first.start, end };
}

function holdsSameObjects(source: PythonSource, { question, arm }: Test, stretch: Span): boolean {
  const scopes = scopesOf(source);
  const own = scopes.around(arm);
  const isSteady = ({ scope, sites }: Binding): boolean =>
    scope === own && sites.every((site) => site.scope === own && !overlaps(site.identifier, stretch));
  const variables = descendants(question, "identifier").flatMap(
    (identifier) => scopes.bindingOf(identifier) ?? [],
  );
  return (
    own.kind === "function" &&
    !isOpenToReflection(source, own) &&
    variables.length > 0 &&
    variables.every(isSteady)
  );
}

/** Whether two tests follow each other at once, and call nothing. Only an overloaded operator could tell them apart. */
const areBackToBack = (first: Test, second: Test): boolean =>
  (siblingOf(second.arm, -1) === first.arm || blockOf(first.arm)?.children[0] === second.arm) &&
  !field(first.arm, "alternative") &&
  descendants(second.question, "call", "await", "yield", "named_expression", "attribute", "subscript")
    .length === 0;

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
    message: `${quoted(source, field(second.arm, "condition"))} is always ${outcome} here, after ${quoted(source, headerOf(first.arm))}`,
    advice: "Remove the second test, and the code that cannot run.",
    fix: fixOf(resolveTest(source, second.arm, outcome), { deletesComments: true, doubt }),
  };
}

function check(context: Context): Match[] {
  const tests = context.source.nodes("if_statement", "elif_clause").map((arm) => testOf(context.source, arm));
  return [...groupBy(tests, ({ key }) => key).values()].flatMap((alike) =>
    alike.flatMap((second, index) =>
      alike
        .slice(Math.max(index - LOOK_BACK, 0), index)
        .flatMap((first) => repeatOf(context, first, second) ?? [])
        .slice(0, 1),
    ),
  );
}

export const repeatedGuard: PythonRule = {
  name: "repeated-guard",
  cat: "tc-16",
  family: "python",
  fixes: "code",
  summary: "A test that an earlier one has already answered",
  explanation: `A second \`if x is None\` suggests that \`x\` may have changed, and hides code that cannot run.

    The fix is made for tests of identity and of builtin types, on local variables that nothing rebinds in between.
    Any other test may depend on an object's contents, which a call can change: it is reported only when it follows
    its twin at once, and the edit is then unproven.`,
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
