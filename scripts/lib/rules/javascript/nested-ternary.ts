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
import { blockOf, guardOf, semicolonOf } from "../../languages/javascript/habits.ts";
import { isInitialised } from "../../languages/javascript/initialisation.ts";
import { scopesOf } from "../../languages/javascript/scopes.ts";
import type { JavaScriptSource } from "../../languages/javascript/source.ts";
import { rewriteStatements } from "../../languages/javascript/statements.ts";
import { indentAt, indentUnit, isOneLine } from "../../languages/layout.ts";
import type { Replacement } from "../../languages/text.ts";
import { code } from "../rule.ts";
import { atEach, type Context, fixOf, hasComments, type JavaScriptRule, quoted } from "./support/matching.ts";
import { isTypeChecked } from "./support/types.ts";

type Ternary = NodeOf<"ConditionalExpression">;

interface Chain {
  arms: { test: string; value: Node }[];
  otherwise: Node;
}

const isTernary = (node: Node | null | undefined): node is Ternary => is(node, "ConditionalExpression");

/** The tests in the order in which they decide. Undefined when both arms of one ternary nest. */
function chainOf(source: JavaScriptSource, node: Node): Chain | undefined {
  if (!isTernary(node)) return { arms: [], otherwise: node };
  const { test, consequent, alternate } = node;
  if (isTernary(consequent) && isTernary(alternate)) return undefined;
  const [arm, rest] = isTernary(consequent)
    ? [{ test: negated(source, test).text, value: alternate }, chainOf(source, consequent)]
    : [{ test: source.textOf(test), value: consequent }, chainOf(source, alternate)];
  return rest && { arms: [arm, ...rest.arms], otherwise: rest.otherwise };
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
    blockOf(source, indent, [
      `${name} = ${atLeast("assignment", written(source, value))}${semicolonOf(source)}`,
    ]);
  return [...arms.map(({ test, value }) => `if (${test}) ${assign(value)}`), assign(otherwise)].join(
    " else ",
  );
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
  return {
    start,
    end: arrow.end,
    text: ` ${blockOf(source, indent, asReturns(source, chain, indent + indentUnit(source)))}`,
  };
}

/** Whether the variable can be declared first and given its value after, with the same type and no earlier use. */
function canAssignLater(
  context: Context,
  { id, parent }: NodeOf<"VariableDeclarator">,
  chain: Chain,
): boolean {
  const binding = is(id, "Identifier") ? scopesOf(context.source).bindingOf(id) : undefined;
  if (!binding || binding.isExported || binding.isDynamic || binding.scope.parent === undefined) return false;
  if (!is(parent, "VariableDeclaration") || parent.declarations.length > 1) return false;
  if (binding.kind !== "let" && !(binding.kind === "const" && isConstant(binding))) return false;
  if (valuesOf(chain).some(isAnonymousDefinition) || !binding.references.every(isInitialised)) return false;
  const owner = ancestorOf(id, isFunction);
  const isCaptured = binding.references.some(
    ({ identifier }) => ancestorOf(identifier, isFunction) !== owner,
  );
  return (Boolean(id.typeAnnotation) && !isCaptured) || !isTypeChecked(context);
}

function rewrite(context: Context, node: Ternary, chain: Chain): Replacement | undefined {
  const { source, mindsStyle } = context;
  const { parent } = node;
  if (is(parent, "ArrowFunctionExpression")) return asArrowBody(source, parent, node, chain);
  const statement = is(parent, "VariableDeclarator") ? parent.parent : parent;
  if (!statement || (mindsStyle && !source.lines.startsLine(statement.start))) return undefined;
  const indent = indentAt(source, statement.start);
  if (is(parent, "ReturnStatement"))
    return rewriteStatements(source, parent, parent, asReturns(source, chain, indent));
  if (
    !is(parent, "VariableDeclarator") ||
    !is(parent.id, "Identifier") ||
    !canAssignLater(context, parent, chain)
  )
    return undefined;
  const declaration = `let ${source.textOf(parent.id)}${semicolonOf(source)}`;
  return rewriteStatements(source, statement, statement, [
    declaration,
    asAssignments(source, chain, parent.id.name, indent),
  ]);
}

export const nestedTernary: JavaScriptRule = {
  name: "nested-ternary",
  cat: "tc-21",
  fixes: "code",
  family: "javascript",
  aliases: ["no-nested-ternary", "noNestedTernary", "no-nested-conditional"],
  summary: "A ternary inside a ternary",
  explanation: `A reader has to pair each \`?\` with its \`:\`. A chain that is returned becomes early returns, and one that is
    crammed into a declaration's line becomes \`if\` and \`else\`. Elsewhere it is reported when it is all on one line: laid
    out over several, it reads as a table.`,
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
    const { source, mindsStyle } = context;
    const { parent } = node;
    const isInner = isTernary(parent) && parent.test !== node;
    if (isInner || !(isTernary(node.consequent) || isTernary(node.alternate))) return undefined;
    const chain = chainOf(source, node);
    const isCrammed = isOneLine(source, node);
    const isPlain =
      chain?.arms.every(({ test }) => !test.includes("\n")) &&
      valuesOf(chain).every((value) => isOneLine(source, value));
    const isReturned = is(parent, "ReturnStatement", "ArrowFunctionExpression");
    if (mindsStyle && !isCrammed && !(isReturned && isPlain && !hasComments(source, node))) return undefined;
    return {
      span: node,
      message: `${quoted(source, node)} nests one ternary in another`,
      advice: "Use `if` statements, in a function of their own if need be.",
      fix: fixOf(chain && rewrite(context, node, chain)),
    };
  }),
};
