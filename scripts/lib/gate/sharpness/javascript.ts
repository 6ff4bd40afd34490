import { dottedName, is, type Node } from "../../languages/javascript/ast.ts";
import type { JavaScriptSource } from "../../languages/javascript/source.ts";
import type { GoalFinder, Goals, Side } from "./goals.ts";
import { JavaScriptChanges } from "./javascript-changes.ts";
import { decisionsIn } from "./javascript-decisions.ts";
import { mutantsIn } from "./javascript-mutants.ts";

const ROUNDS = /^(round|floor|ceil|trunc|fround|toFixed|toPrecision)$/;

function blindSpotAt(node: Node): string | undefined {
  if (is(node, "Literal") && "regex" in node) return "a regular expression";
  if (!is(node, "CallExpression", "NewExpression")) return undefined;
  const { callee } = node;
  if (dottedName(callee) === "RegExp") return "a regular expression";
  return is(callee, "MemberExpression") && ROUNDS.test(dottedName(callee.property) ?? "")
    ? "rounding"
    : undefined;
}

/** Rounding of the same expression is the same rounding, but what it is given may be spelled anew. */
function changedBlindSpot(changes: JavaScriptChanges, other: JavaScriptChanges): string | undefined {
  const isChanged = (node: Node): boolean => {
    if (changes.hasMoved(node, other)) return false;
    if (blindSpotAt(node) !== "rounding" || !is(node, "CallExpression")) return true;
    const isArithmetic = (part: Node): boolean =>
      is(part, "BinaryExpression") && changes.isTouched(part) && !changes.hasMoved(part, other);
    const method = is(node.callee, "MemberExpression") ? node.callee : undefined;
    const inputs = [...node.arguments, ...(method ? [method.object] : [])];
    return (
      changes.isTouched(method?.property) ||
      inputs.some((part) => isArithmetic(part) || (is(part, "Literal") && changes.isTouched(part)))
    );
  };
  return changes.touched.filter((node) => blindSpotAt(node) && isChanged(node)).map(blindSpotAt)[0];
}

export const javaScriptGoals: GoalFinder<JavaScriptSource> = (changed) => {
  const [before, after] = [new JavaScriptChanges(changed.before), new JavaScriptChanges(changed.after)];
  const goalsOf = (changes: JavaScriptChanges, other: JavaScriptChanges, side: Side): Goals => ({
    decisions: decisionsIn(changes, other),
    mutants: mutantsIn(changes, other, side),
    blindSpot: changedBlindSpot(changes, other),
  });
  return { before: goalsOf(before, after, "before"), after: goalsOf(after, before, "after") };
};
