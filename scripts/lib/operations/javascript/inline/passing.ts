import { writesOf } from "../../../languages/javascript/assignments.ts";
import { is, isCallee, isFunction, type Node, withoutTypes } from "../../../languages/javascript/ast.ts";
import { type Binding, isConstant } from "../../../languages/javascript/bindings.ts";
import { scopesOf } from "../../../languages/javascript/scopes.ts";
import { routineAround } from "../../../languages/javascript/stability.ts";
import { contains } from "../../../languages/text.ts";
import { refuse } from "../../operator.ts";
import { lineOf } from "../source.ts";
import { effectBetween, hasEffect, makesObject, runsOnceIn } from "./effects.ts";
import type { Site } from "./site.ts";

/** A parameter, with what one call gives it. */
export interface Passed {
  pattern: Node;
  /** Undefined for a destructuring pattern. */
  binding: Binding | undefined;
  /** The default stands in for a missing one. */
  argument: Node | undefined;
  /** The default, when the argument may turn out to be `undefined`. */
  fallback: Node | undefined;
  /** Whether the argument is written in the place of the parameter. Otherwise it gets a variable. */
  isInPlace: boolean;
}

/** Whether an argument is the same however often and however late the parameter is read. */
function isSteady({ source, helper, caller }: Site, argument: Node, { references }: Binding): boolean {
  if (references.length === 0) return !hasEffect(argument);
  if (is(argument, "Literal")) return !("regex" in argument);
  const isReadAtOnce = references.every(({ identifier }) => routineAround(identifier) === helper);
  if (!is(argument, "Identifier")) return is(argument, "ThisExpression") && isReadAtOnce;
  const binding = scopesOf(source).bindingOf(argument);
  if (!binding) return argument.name === "undefined";
  // An import follows its module's variable. One in capitals is taken for a constant or a class.
  if (isConstant(binding)) return binding.kind !== "import" || /^[A-Z]/.test(binding.name);
  const isCallersOwn = contains(caller, binding.scope.node);
  return isReadAtOnce && isCallersOwn && writesOf(binding).every((write) => routineAround(write) === caller);
}

/** The one use of a parameter, if its argument could be worked out there. */
function earlyUseOf({ source, helper }: Site, argument: Node, { references }: Binding): Node | undefined {
  const body = helper.body as Node;
  const [use, other] = references.map(({ identifier }) => identifier);
  if (!use || other || !runsOnceIn(body, use)) return undefined;
  if (isCallee(use) && is(withoutTypes(argument), "MemberExpression")) return undefined;
  const mayUseParameters = contains(helper, argument) && scopesOf(source).referencesIn(argument).length > 0;
  const canWait = makesObject(argument) && !hasEffect(argument);
  const isLate = effectBetween(body, { start: body.start, end: use.start }) !== undefined;
  return mayUseParameters || (isLate && !canWait) ? undefined : use;
}

const isDefined = (argument: Node): boolean =>
  isFunction(argument) || is(argument, "Literal", "TemplateLiteral", "ObjectExpression", "ArrayExpression");

export function passedAt(site: Site): Passed[] {
  const { source, helper, call } = site;
  const parameters = (helper.params as Node[]).filter(
    (one) => !(is(one, "Identifier") && one.name === "this"),
  );
  if (call.arguments.slice(parameters.length).some(hasEffect))
    refuse(`the call on ${lineOf(source, call)} has more arguments than it takes`);
  const passed = parameters.map((parameter, index): Passed => {
    const [pattern, initial] = is(parameter, "AssignmentPattern")
      ? [parameter.left, parameter.right]
      : [parameter];
    const given = call.arguments[index];
    const fallback = given && !isDefined(given) ? initial : undefined;
    const binding = scopesOf(source).bindingOf(pattern);
    return { pattern, binding, argument: given ?? initial, fallback, isInPlace: false };
  });
  // Arguments keep their order: each must be used before the next, and before one with a variable all need one.
  let nextUse = Infinity;
  for (const one of passed.toReversed()) {
    const { binding, argument, fallback } = one;
    const isPlain = binding !== undefined && isConstant(binding) && !fallback;
    one.isInPlace = isPlain && (!argument || isSteady(site, argument, binding));
    if (one.isInPlace) continue;
    const use = isPlain && argument ? earlyUseOf(site, argument, binding) : undefined;
    one.isInPlace = use !== undefined && use.start < nextUse;
    nextUse = use && one.isInPlace ? use.start : -1;
  }
  return passed;
}
