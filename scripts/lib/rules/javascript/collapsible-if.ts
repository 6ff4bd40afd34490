import { hasNode, is, type Node, onlyStatementIn } from "../../languages/javascript/ast.ts";
import { joined, written } from "../../languages/javascript/expressions.ts";
import { fingerprintOf } from "../../languages/javascript/fingerprint.ts";
import { isElseIf } from "../../languages/javascript/flow.ts";
import { blockOf } from "../../languages/javascript/habits.ts";
import { movedTo } from "../../languages/javascript/statements.ts";
import { indentAt, indentUnit } from "../../languages/layout.ts";
import { spanOf } from "../../languages/text.ts";
import { code } from "../rule.ts";
import {
  atEach,
  fitsAt,
  fixOf,
  hasCommentsAround,
  type JavaScriptRule,
  quoted,
  statementFootprint,
} from "./support/matching.ts";

const MOST_OPERANDS = 4;

const operandCount = (node: Node): number =>
  is(node, "LogicalExpression") ? operandCount(node.left) + operandCount(node.right) : 1;

const isLoose = (test: Node): boolean => is(test, "LogicalExpression") && test.operator !== "&&";

/** The last arm of a chain should keep the shape of the one before it. */
const mirrorsPreviousArm = (node: Node): boolean =>
  isElseIf(node) &&
  is(node.parent, "IfStatement") &&
  is(onlyStatementIn(node.parent.consequent), "IfStatement");

const readsAsOneTest = (outer: Node, inner: Node): boolean =>
  operandCount(outer) + operandCount(inner) <= MOST_OPERANDS &&
  fingerprintOf(outer) !== fingerprintOf(inner) &&
  ![outer, inner].some(
    (test) => is(test, "Literal") || hasNode(test, (node) => is(node, "AssignmentExpression")),
  );

export const collapsibleIf: JavaScriptRule = {
  name: "collapsible-if",
  cat: "tc-03",
  fixes: "code",
  family: "javascript",
  aliases: ["no-collapsible-if", "useCollapsedIf", "no-lonely-if"],
  summary: "An `if` that holds only another `if`",
  explanation: `Two nested \`if\`s with no \`else\` can be joined with \`&&\`. They are kept apart if the
    joined line would be long or harder to read, or there is a comment between them.`,
  refactoring: "Consolidate conditional expression",
  examples: [
    {
      file: "discount.js",
      before: code`
        if (customer.member) {
          if (subtotal > 100) {
            applyDiscount();
          }
        }`,
      after: code`
        if (customer.member && subtotal > 100) {
          applyDiscount();
        }`,
    },
  ],
  check: atEach(["IfStatement"], ({ source, skipUglyFixes }, outer) => {
    const inner = onlyStatementIn(outer.consequent);
    if (outer.alternate || !is(inner, "IfStatement") || inner.alternate) return undefined;
    const head = `if (${joined("&&", [written(source, outer.test), written(source, inner.test)]).text}) `;
    const needsBraces = is(outer.consequent, "BlockStatement") && !is(inner.consequent, "BlockStatement");
    const readsWell =
      fitsAt(source, outer.start, `${head}{`) &&
      readsAsOneTest(outer.test, inner.test) &&
      !(needsBraces && isLoose(inner.test)) &&
      !mirrorsPreviousArm(outer) &&
      !hasCommentsAround(source, outer, inner.consequent);
    if (skipUglyFixes && !readsWell) return undefined;

    const indent = indentAt(source, outer.start);
    const body = needsBraces
      ? blockOf(source, indent, [movedTo(source, inner.consequent, indent + indentUnit(source))])
      : movedTo(source, inner.consequent, indent);
    return {
      span: outer,
      message: `The \`if\` on ${quoted(source, outer.test)} holds only another, on ${quoted(source, inner.test)}`,
      advice: "Join the two tests with `&&`.",
      fix: fixOf({ ...spanOf(outer), text: head + body }, statementFootprint(outer)),
    };
  }),
};
