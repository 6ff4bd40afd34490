import { is, isAnonymousDefinition, type Node, type NodeOf } from "../../../languages/javascript/ast.ts";
import { replaceExpression, written } from "../../../languages/javascript/expressions.ts";
import { canEndOpenAt, isBeforeElse, isOpenEnded } from "../../../languages/javascript/seams.ts";
import type { JavaScriptSource } from "../../../languages/javascript/source.ts";
import { unwrap } from "../../../languages/javascript/statements.ts";
import { type Replacement, spanOf } from "../../../languages/text.ts";
import type { Fix } from "../../rule.ts";
import type { Context } from "./matching.ts";
import { doubted, dropDeadCode, removalOf } from "./removal.ts";
import { isTypeChecked } from "./types.ts";

/** Drops an `else if` arm that has nothing after it, or puts the arm that is kept in its place. */
function replaceArm(
  source: JavaScriptSource,
  node: Node,
  previous: NodeOf<"IfStatement">,
  kept: Node | null,
): Replacement | undefined {
  const last = kept ?? previous.consequent;
  if (isBeforeElse(source, node) || is(kept, "FunctionDeclaration")) return undefined;
  if (isOpenEnded(source, last) && !canEndOpenAt(source, node.end)) return undefined;
  return kept ? { ...spanOf(node), text: source.textOf(kept) } : { start: last.end, end: node.end, text: "" };
}

function replacementFor(source: JavaScriptSource, node: Node, kept: Node | null): Replacement | undefined {
  const { parent } = node;
  if (is(parent, "IfStatement") && parent.alternate === node) return replaceArm(source, node, parent, kept);
  return kept ? unwrap(source, node, kept) : removalOf(source, node, node);
}

/** Reduces an `if` whose test has a known outcome, and no effect, to the arm that runs. */
export function keepArm(context: Context, node: NodeOf<"IfStatement">, outcome: boolean): Fix | undefined {
  const kept = outcome ? node.consequent : node.alternate;
  const dead = outcome ? [node.alternate ?? []].flat() : [node.test, node.consequent];
  return dropDeadCode(context, dead, replacementFor(context.source, node, kept));
}

/** The same for a ternary. */
export function keepValue(
  context: Context,
  node: NodeOf<"ConditionalExpression">,
  outcome: boolean,
): Fix | undefined {
  const { source } = context;
  const [kept, dropped] = outcome ? [node.consequent, node.alternate] : [node.alternate, node.consequent];
  // Elsewhere a bare name or member could mean more than its value: a receiver, or the operand of `delete`.
  const takesValue =
    is(
      node.parent,
      "VariableDeclarator",
      "ReturnStatement",
      "AssignmentExpression",
      "Property",
      "ArrayExpression",
      "TemplateLiteral",
      "ArrowFunctionExpression",
      "JSXExpressionContainer",
    ) ||
    (is(node.parent, "CallExpression") && node.parent.callee !== node);
  if (!takesValue || isAnonymousDefinition(kept)) return undefined;
  const fix = dropDeadCode(context, [dropped], replaceExpression(source, node, written(source, kept)));
  return doubted(fix, isTypeChecked(context) && "the expression's type may change");
}
