import {
  is,
  type Node,
  type NodeOf,
  neighbourOf,
  onlyStatementIn,
  siblingsOf,
} from "../../languages/javascript/ast.ts";
import {
  asBoolean,
  isNot,
  replaceExpression,
  type Written,
  written,
} from "../../languages/javascript/expressions.ts";
import { semicolonOf } from "../../languages/javascript/habits.ts";
import { scopesOf } from "../../languages/javascript/scopes.ts";
import { rewriteStatements } from "../../languages/javascript/statements.ts";
import { isBoolean } from "../../languages/javascript/values.ts";
import { spanOf } from "../../languages/text.ts";
import { code, type Match } from "../rule.ts";
import {
  atEach,
  type Context,
  fitsAt,
  fixOf,
  hasComments,
  type JavaScriptRule,
  quoted,
} from "./support/matching.ts";
import { wouldBecomePredicate } from "./support/types.ts";

const truthOf = (node: Node | null | undefined): boolean | undefined =>
  is(node, "Literal") && typeof node.value === "boolean" ? node.value : undefined;

interface Verdict {
  /** The statement's code up to its value. */
  head: string;
  truth: boolean;
}

function verdict(head: string, value: Node | null): Verdict | undefined {
  const truth = truthOf(value);
  return truth === undefined ? undefined : { head, truth };
}

/** A statement that returns `true` or `false`, or gives it to a variable. */
function verdictOf(statement: Node | null | undefined): Verdict | undefined {
  const only = onlyStatementIn(statement);
  if (is(only, "ReturnStatement")) return verdict("return", only.argument);
  if (!is(only, "ExpressionStatement") || !is(only.expression, "AssignmentExpression")) return undefined;
  const { left, operator, right } = only.expression;
  return operator === "=" && is(left, "Identifier") ? verdict(`${left.name} =`, right) : undefined;
}

function inStatement(context: Context, node: NodeOf<"IfStatement">): Match | undefined {
  const { source, mindsStyle } = context;
  const last = node.alternate ? node : neighbourOf(node, 1);
  const [first, second] = [verdictOf(node.consequent), verdictOf(node.alternate ?? last)];
  if (!last || !first || first.head !== second?.head || first.truth === second.truth || !siblingsOf(node))
    return undefined;
  const isReturned = first.head === "return";
  if (!isReturned && (!node.alternate || scopesOf(source).scopeAt(node).isDynamic)) return undefined;
  if (isReturned && wouldBecomePredicate(context, node.test, 2)) return undefined;

  const span = spanOf(node, last);
  const text = `${first.head} ${asBoolean(source, node.test, first.truth).text}${semicolonOf(source)}`;
  const previous = neighbourOf(node, -1);
  const endsSeries = is(previous, "IfStatement") && verdictOf(previous.consequent)?.head === first.head;
  const isExplained = hasComments(source, source.lines.around(span));
  if (mindsStyle && (endsSeries || isExplained || !fitsAt(source, node.start, text))) return undefined;
  return {
    span,
    message: `The \`if\` only turns ${quoted(source, node.test)} into \`true\` or \`false\``,
    advice: `Write \`${text}\`.`,
    fix: fixOf(rewriteStatements(source, node, last, [text])),
  };
}

function isOnlyTested(node: Node): boolean {
  const { parent } = node;
  if (is(parent, "LogicalExpression")) return parent.operator !== "??" && isOnlyTested(parent);
  return (
    is(parent, "IfStatement", "WhileStatement", "DoWhileStatement", "ConditionalExpression") &&
    parent.test === node
  );
}

function plainerFormOf(context: Context, node: Node): Written | undefined {
  const { source } = context;
  if (is(node, "ConditionalExpression")) {
    const truth = truthOf(node.consequent);
    if (truth === undefined || truthOf(node.alternate) !== !truth) return undefined;
    const isReturned = is(node.parent, "ReturnStatement", "ArrowFunctionExpression");
    return isReturned && wouldBecomePredicate(context, node.test, 1)
      ? undefined
      : asBoolean(source, node.test, truth);
  }
  if (is(node, "BinaryExpression")) {
    const truth = truthOf(node.right);
    if (truth === undefined || !/^[=!]==?$/.test(node.operator) || !isBoolean(source, node.left))
      return undefined;
    return asBoolean(source, node.left, truth === node.operator.startsWith("="));
  }
  return isNot(node) && isNot(node.argument) && isOnlyTested(node)
    ? written(source, node.argument.argument)
    : undefined;
}

function inExpression(context: Context, node: Node): Match | undefined {
  const { source } = context;
  const plainer = plainerFormOf(context, node);
  if (!plainer || (context.mindsStyle && (hasComments(source, node) || plainer.text.includes("\n"))))
    return undefined;
  return {
    span: node,
    message: `${quoted(source, node)} spells out a boolean`,
    advice: `Write \`${plainer.text}\`.`,
    fix: fixOf(replaceExpression(source, node, plainer)),
  };
}

export const needlessBool: JavaScriptRule = {
  name: "needless-bool",
  cat: "tc-23",
  fixes: "code",
  family: "javascript",
  aliases: [
    "no-unneeded-ternary",
    "noUselessTernary",
    "no-extra-boolean-cast",
    "noExtraBooleanCast",
    "prefer-single-boolean-return",
  ],
  summary: "Code that turns a test into `true` or `false` by hand",
  explanation: `The test is the answer. One that is not certainly a boolean is wrapped in \`Boolean()\`, because \`a && b\` gives one
    of its operands.

    The last of a series of guards stays like the others. In TypeScript, so does a function that would be inferred to be a
    type predicate.`,
  refactoring: "Return the condition",
  examples: [
    {
      file: "session.js",
      before: code`
        export function isExpired(session, now) {
          if (now >= session.expiresAt) {
            return true;
          }
          return false;
        }`,
      after: code`
        export function isExpired(session, now) {
          return now >= session.expiresAt;
        }`,
    },
  ],
  check: atEach(
    ["IfStatement", "ConditionalExpression", "BinaryExpression", "UnaryExpression"],
    (context, node) => (is(node, "IfStatement") ? inStatement(context, node) : inExpression(context, node)),
  ),
};
