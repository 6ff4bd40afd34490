import { dottedName, is, type Node, type NodeOf } from "../../languages/javascript/ast.ts";
import { knownAnswer } from "../../languages/javascript/conditions.ts";
import type { JavaScriptSource } from "../../languages/javascript/source.ts";
import { contains, type Span } from "../../languages/text.ts";
import { code, type Match } from "../rule.ts";
import { atEach, type Context, fixOf, type JavaScriptRule, quoted } from "./support/matching.ts";

function targetOf(node: Node): Node | undefined {
  if (is(node, "AssignmentExpression", "ForInStatement", "ForOfStatement"))
    return is(node.left, "VariableDeclaration") ? undefined : node.left;
  return is(node, "UnaryExpression") && node.operator === "delete" ? node.argument : undefined;
}

/** The compiler forgets a test at an assignment to the property, or to an object on the way to it. Calls do not count. */
const mayBeAssignedIn = (source: JavaScriptSource, path: string, span: Span): boolean =>
  source.nodes("AssignmentExpression", "ForInStatement", "ForOfStatement", "UnaryExpression").some((node) => {
    const target = targetOf(node);
    if (!target || !contains(span, target)) return false;
    const assigned = dottedName(target);
    return assigned === undefined || `${path}.`.startsWith(`${assigned}.`);
  });

function matchAt({ source }: Context, node: NodeOf<"TSNonNullExpression">): Match | undefined {
  const { expression, end } = node;
  const path = dottedName(expression);
  const answer = path === source.textOf(expression) ? knownAnswer(source, expression) : undefined;
  if (!path || !answer?.truth || mayBeAssignedIn(source, path, answer.since)) return undefined;
  // In `list!as Row[]`, only the mark keeps two words apart.
  const text = /\w/.test(source.text.charAt(end)) ? " " : "";
  return {
    span: node,
    message: `An earlier test has shown that ${quoted(source, expression)} is there`,
    advice: "Drop the `!`.",
    fix: fixOf({ start: end - 1, end, text }, { footprint: node }),
  };
}

export const needlessAssertion: JavaScriptRule = {
  name: "needless-assertion",
  cat: "tc-16",
  fixes: "code",
  family: "javascript",
  aliases: ["no-unnecessary-type-assertion"],
  summary: "A `!` on a value that has just been tested",
  explanation: `After \`if (!this.db) throw …\`, the compiler knows that \`this.db\` is set. A \`!\` would
    only hide the error if that check were removed. It is kept inside a callback and after an assignment,
    where the compiler forgets the check.`,
  refactoring: "Remove the assertion",
  examples: [
    {
      file: "orders.ts",
      before: code`
        export function ship(order: { address?: string }): void {
          if (!order.address) throw new Error("No address");
          send(order.address!.trim());
        }`,
      after: code`
        export function ship(order: { address?: string }): void {
          if (!order.address) throw new Error("No address");
          send(order.address.trim());
        }`,
    },
  ],
  check: atEach(["TSNonNullExpression"], matchAt),
};
