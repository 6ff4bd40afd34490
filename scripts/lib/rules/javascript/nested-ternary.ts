import {
  ancestorOf,
  is,
  isAnonymousDefinition,
  isFunction,
  type Node,
  type NodeOf,
} from "../../languages/javascript/ast.ts";
import { isConstant } from "../../languages/javascript/bindings.ts";
import { atLeast, negated, written } from "../../languages/javascript/expressions.ts";
import { blockOf, choiceOf, guardOf, semicolonOf } from "../../languages/javascript/habits.ts";
import { isInitialised } from "../../languages/javascript/initialisation.ts";
import { scopesOf } from "../../languages/javascript/scopes.ts";
import type { JavaScriptSource } from "../../languages/javascript/source.ts";
import { isFixedTarget } from "../../languages/javascript/stability.ts";
import { rewriteStatements } from "../../languages/javascript/statements.ts";
import { indentAt, indentUnit, isOneLine } from "../../languages/layout.ts";
import type { Replacement } from "../../languages/text.ts";
import { code } from "../rule.ts";
import {
  atEach,
  type Context,
  fixOf,
  hasComments,
  type JavaScriptRule,
  quoted,
  topLevelFootprint,
} from "./support/matching.ts";
import { isTypeChecked } from "./support/types.ts";

type Ternary = NodeOf<"ConditionalExpression">;

interface Chain {
  arms: { test: string; value: Node }[];
  otherwise: Node;
}

const isTernary = (node: Node | null | undefined): node is Ternary => is(node, "ConditionalExpression");

const nestsOnlyInFirstArm = ({ consequent, alternate }: Ternary): boolean =>
  isTernary(consequent) && !isTernary(alternate);

/** The tests in the order in which they decide. When both arms of a ternary nest, the first stays whole. */
function chainOf(source: JavaScriptSource, node: Node): Chain {
  if (!isTernary(node)) return { arms: [], otherwise: node };
  const { test, consequent, alternate } = node;
  const [arm, rest] = nestsOnlyInFirstArm(node)
    ? [{ test: negated(source, test).text, value: alternate }, chainOf(source, consequent)]
    : [{ test: source.textOf(test), value: consequent }, chainOf(source, alternate)];
  return { arms: [arm, ...rest.arms], otherwise: rest.otherwise };
}

const valuesOf = ({ arms, otherwise }: Chain): Node[] => [...arms.map(({ value }) => value), otherwise];

function asReturns(source: JavaScriptSource, { arms, otherwise }: Chain, indent: string): string[] {
  const exit = (value: Node): string => `return ${source.textOf(value)}${semicolonOf(source)}`;
  return [...arms.map(({ test, value }) => guardOf(source, indent, test, exit(value))), exit(otherwise)];
}

function asAssignments(
  source: JavaScriptSource,
  { arms, otherwise }: Chain,
  name: string,
  indent: string,
): string {
  const assign = (value: Node): string =>
    `${name} = ${atLeast("assignment", written(source, value))}${semicolonOf(source)}`;
  return choiceOf(source, indent, [
    ...arms.map(({ test, value }, index): [string, string] => [
      `${index > 0 ? "else " : ""}if (${test})`,
      assign(value),
    ]),
    ["else", assign(otherwise)],
  ]);
}

function asArrowBody(
  source: JavaScriptSource,
  arrow: Node,
  body: Node,
  chain: Chain,
): Replacement | undefined {
  const head = source.text.slice(arrow.start, body.start).replace(/[\s(]+$/, "");
  if (!head.endsWith("=>") || hasComments(source, { start: arrow.start + head.length - 1, end: body.start }))
    return undefined;
  const start = arrow.start + head.length;
  const indent = indentAt(source, start);
  // A call's closing parenthesis that had a line of its own now follows the brace.
  const gap = source.lines.startsLine(arrow.start)
    ? ""
    : (/^,?\s+(?=\))/.exec(source.text.slice(arrow.end))?.[0] ?? "");
  return {
    start,
    end: arrow.end + (is(arrow.parent, "CallExpression") ? gap.length : 0),
    text: ` ${blockOf(source, indent, asReturns(source, chain, indent + indentUnit(source)))}`,
  };
}

/** Whether the variable can be declared first and given its value after, with the same type and no earlier use. */
function canAssignLater(context: Context, { id, parent }: NodeOf<"VariableDeclarator">): boolean {
  const binding = is(id, "Identifier") ? scopesOf(context.source).bindingOf(id) : undefined;
  if (!binding || binding.isExported || binding.isDynamic || binding.scope.parent === undefined) return false;
  if (!is(parent, "VariableDeclaration") || parent.declarations.length > 1) return false;
  if (binding.kind !== "let" && !(binding.kind === "const" && isConstant(binding))) return false;
  if (!binding.references.every(isInitialised)) return false;
  const owner = ancestorOf(id, isFunction);
  const isCaptured = binding.references.some(
    ({ identifier }) => ancestorOf(identifier, isFunction) !== owner,
  );
  return (Boolean(id.typeAnnotation) && !isCaptured) || !isTypeChecked(context);
}

/** The statements that do what the one around the ternary does. */
function statementsFor(context: Context, holder: Node, chain: Chain, indent: string): string[] | undefined {
  const { source } = context;
  if (is(holder, "ReturnStatement")) return asReturns(source, chain, indent);
  if (valuesOf(chain).some(isAnonymousDefinition)) return undefined;
  if (is(holder, "AssignmentExpression")) {
    const isPlain = holder.operator === "=" && is(holder.parent, "ExpressionStatement");
    return isPlain && isFixedTarget(source, holder.left, holder)
      ? [asAssignments(source, chain, source.textOf(holder.left), indent)]
      : undefined;
  }
  if (!is(holder, "VariableDeclarator") || !is(holder.id, "Identifier") || !canAssignLater(context, holder))
    return undefined;
  return [
    `let ${source.textOf(holder.id)}${semicolonOf(source)}`,
    asAssignments(source, chain, holder.id.name, indent),
  ];
}

function rewrite(context: Context, node: Ternary, chain: Chain): Replacement | undefined {
  const { source, skipUglyFixes } = context;
  const { parent } = node;
  if (is(parent, "ArrowFunctionExpression"))
    return parent.body === node ? asArrowBody(source, parent, node, chain) : undefined;
  const statement = is(parent, "ReturnStatement") ? parent : parent?.parent;
  if (!parent || !statement || (skipUglyFixes && !source.lines.startsLine(statement.start))) return undefined;
  const statements = statementsFor(context, parent, chain, indentAt(source, statement.start));
  return statements && rewriteStatements(source, statement, statement, statements);
}

/** `a < b ? -1 : a > b ? 1 : 0` is read as one word. */
const isThreeWayComparison = (source: JavaScriptSource, chain: Chain): boolean =>
  valuesOf(chain)
    .map((value) => source.textOf(value))
    .sort()
    .join() === "-1,0,1";

function isHardToRead(source: JavaScriptSource, node: Ternary, chain: Chain): boolean {
  if (isThreeWayComparison(source, chain)) return false;
  if (is(node.parent, "ReturnStatement", "ArrowFunctionExpression"))
    return (
      isOneLine(source, node) ||
      (chain.arms.every(({ test }) => !test.includes("\n")) &&
        valuesOf(chain).every((value) => isOneLine(source, value)) &&
        !hasComments(source, node))
    );
  // In `a ? (b ? x : y) : z` the parentheses do the pairing.
  const isGrouped =
    chain.arms.length === 2 && nestsOnlyInFirstArm(node) && source.text[node.consequent.end] === ")";
  return isOneLine(source, node) && !isGrouped;
}

export const nestedTernary: JavaScriptRule = {
  name: "nested-ternary",
  cat: "tc-21",
  fixes: "code",
  family: "javascript",
  aliases: ["no-nested-ternary", "noNestedTernary", "no-nested-conditional"],
  summary: "A ternary inside a ternary",
  explanation: `The reader has to pair each \`?\` with its \`:\`. A returned chain becomes early returns, and
    a one-line chain in a declaration or assignment becomes \`if\` and \`else\`. Other chains are only
    reported, and only if they are on one line. The comparator \`a < b ? -1 : a > b ? 1 : 0\` is ignored.`,
  refactoring: "Replace nested ternary with if statements",
  examples: [
    {
      file: "grade.js",
      before: code`
        export function grade(score) {
          return score >= 90 ? "A" : score >= 80 ? "B" : "C";
        }`,
      after: code`
        export function grade(score) {
          if (score >= 90) return "A";
          if (score >= 80) return "B";
          return "C";
        }`,
    },
  ],
  check: atEach(["ConditionalExpression"], (context, node) => {
    const { source, skipUglyFixes } = context;
    const { parent } = node;
    const isInner = isTernary(parent) && parent.test !== node;
    if (isInner || !(isTernary(node.consequent) || isTernary(node.alternate))) return undefined;
    const chain = chainOf(source, node);
    if (skipUglyFixes && !isHardToRead(source, node, chain)) return undefined;
    return {
      span: node,
      message: `${quoted(source, node)} nests one ternary in another`,
      advice: "Use `if` statements, in a function of their own if need be.",
      fix: fixOf(rewrite(context, node, chain), topLevelFootprint(node)),
    };
  }),
};
