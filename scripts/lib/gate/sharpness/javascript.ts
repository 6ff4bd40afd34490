import { dottedName, is, isFunction, type Node, operandsOf } from "../../languages/javascript/ast.ts";
import { scopesOf } from "../../languages/javascript/scopes.ts";
import type { JavaScriptSource } from "../../languages/javascript/source.ts";
import { contains } from "../../languages/text.ts";
import { missingFrom } from "../../system/collections.ts";
import type { GoalFinder, Goals, Side } from "./goals.ts";
import { JavaScriptChanges } from "./javascript-changes.ts";
import { decisionsIn } from "./javascript-decisions.ts";
import { Mutator } from "./javascript-mutants.ts";
import { type Loss, movesLoss, SHORTENED_VALUE } from "./lossy.ts";

const ROUNDS = /^(round|floor|ceil|trunc|fround|toFixed|toPrecision)$/;

const READS_LOCALE =
  /^(localeCompare|toLocale\w+|to(Date|Time)String|[gs]et(FullYear|Month|Date|Day|Hours|Minutes|TimezoneOffset))$/;

function blindSpotAt(node: Node): string | undefined {
  if (is(node, "Literal") && "regex" in node) return "a regular expression";
  if (!is(node, "CallExpression", "NewExpression")) return undefined;
  const { callee } = node;
  if (dottedName(callee) === "RegExp") return "a regular expression";
  const method = is(callee, "MemberExpression") ? (dottedName(callee.property) ?? "") : "";
  if (READS_LOCALE.test(method)) return "a use of the locale or the time zone";
  return ROUNDS.test(method) ? "rounding" : undefined;
}

/** A call stays the same when only the way to its input changes, as when a variable is inlined. */
function changedBlindSpot(changes: JavaScriptChanges, other: JavaScriptChanges): string | undefined {
  const isChanged = (node: Node): boolean => {
    if (changes.hasMoved(node, other)) return false;
    if (blindSpotAt(node) === "a regular expression" || !is(node, "CallExpression")) return true;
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

/** Upper and lower case sort and match alike for all but a few letters. */
function swapsCase(changes: JavaScriptChanges, other: JavaScriptChanges): boolean {
  const changesTo = ({ touched }: JavaScriptChanges, method: string): boolean =>
    touched.some((node) => dottedName(node) === method);
  return (
    changesTo(changes, "toUpperCase") && changesTo(other, "toLowerCase") && !changesTo(changes, "toLowerCase")
  );
}

function lossesIn(changes: JavaScriptChanges): Loss[] {
  const { source, touched } = changes;
  const functions = touched.filter(isFunction);
  return source.nodes("CallExpression").flatMap((call) => {
    const { callee, parent } = call;
    const name = is(callee, "MemberExpression") ? (dottedName(callee.property) ?? "") : "";
    const isCut = /^(slice|substring|substr)$/.test(name) && call.arguments.length === 2;
    if (!(ROUNDS.test(name) || isCut) || !functions.some((node) => contains(node, call))) return [];
    const variable = is(parent, "VariableDeclarator") ? scopesOf(source).bindingOf(parent.id) : undefined;
    const reads = variable?.references.map(({ identifier }) => identifier);
    return {
      name,
      uses: reads?.length ?? 1,
      isShared: reads?.some((node) => changes.isTouched(node)) ?? false,
    };
  });
}

/** `if (x == null)` and `if (!x)` part ways on a falsy value, even where no input shows an effect of that. */
function becomesTruthTest(changes: JavaScriptChanges, other: JavaScriptChanges): boolean {
  const testsIn = ({ touched }: JavaScriptChanges): Node[] =>
    touched.flatMap((node) =>
      is(node, "IfStatement") ? operandsOf(node.test, "||").flatMap((one) => operandsOf(one, "&&")) : [],
    );
  const truthsIn = (side: JavaScriptChanges): string[] =>
    testsIn(side).map((test) =>
      side.source.textOf(is(test, "UnaryExpression") && test.operator === "!" ? test.argument : test),
    );
  const added = missingFrom(truthsIn(changes), truthsIn(other));
  return testsIn(changes).some(
    (test) =>
      is(test, "BinaryExpression") &&
      /^(null|undefined)$/.test(changes.source.textOf(test.right)) &&
      !changes.hasMoved(test, other) &&
      added.includes(changes.source.textOf(test.left)),
  );
}

function blindSpotOf(changes: JavaScriptChanges, other: JavaScriptChanges): string | undefined {
  if (swapsCase(changes, other)) return "the case in which text is matched";
  if (becomesTruthTest(changes, other)) return "which values count as missing";
  return movesLoss(lossesIn(changes), lossesIn(other)) ? SHORTENED_VALUE : changedBlindSpot(changes, other);
}

export const javaScriptGoals: GoalFinder<JavaScriptSource> = (changed) => {
  const [before, after] = [new JavaScriptChanges(changed.before), new JavaScriptChanges(changed.after)];
  const goalsOf = (changes: JavaScriptChanges, other: JavaScriptChanges, side: Side): Goals => ({
    decisions: decisionsIn(changes, other),
    mutants: new Mutator(changes, other, side).all(),
    blindSpot: blindSpotOf(changes, other),
  });
  return { before: goalsOf(before, after, "before"), after: goalsOf(after, before, "after") };
};
