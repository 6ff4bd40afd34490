import { writesOf } from "../../../languages/javascript/assignments.ts";
import {
  type FunctionNode,
  is,
  isCallee,
  isFunction,
  type Node,
  type NodeOf,
  withoutTypes,
} from "../../../languages/javascript/ast.ts";
import { type Binding, isConstant } from "../../../languages/javascript/bindings.ts";
import { semicolonOf } from "../../../languages/javascript/habits.ts";
import { scopesOf } from "../../../languages/javascript/scopes.ts";
import type { JavaScriptSource } from "../../../languages/javascript/source.ts";
import { routineAround } from "../../../languages/javascript/stability.ts";
import { movedTo } from "../../../languages/javascript/statements.ts";
import { indentAt, isOneLine } from "../../../languages/layout.ts";
import { contains, type Replacement } from "../../../languages/text.ts";
import { refuse } from "../../operator.ts";
import { freeName, replaceName, variableNamed } from "../names.ts";
import { lineOf, rewritten } from "../source.ts";
import { substitute, type Value } from "../substitution.ts";
import { writtenTypeOf } from "../types.ts";
import { variableKeywordOf } from "../writing.ts";
import { effectBetween, hasEffect, makesObject, runsOnceIn } from "./effects.ts";

/** One call of the function that is inlined. */
export interface Site {
  source: JavaScriptSource;
  helper: FunctionNode;
  call: NodeOf<"CallExpression">;
  caller: Node;
  /** The names that the expansions of calls have added to the caller. */
  taken: Set<string>;
}

/** How a function's variables are written at one call. */
export interface Bound {
  /** The statements that give parameters their values. */
  declarations: string[];
  replacements: Replacement[];
  /** The arguments that stand in the place of parameters. */
  values: Map<Binding, Value>;
}

/** Whether an argument is the same however often and however late it is read. */
function isSteady({ source, caller }: Site, argument: Node, parameter: Binding): boolean {
  if (is(argument, "Literal")) return !("regex" in argument);
  if (!is(argument, "Identifier"))
    return (
      is(argument, "ThisExpression") &&
      parameter.references.every(({ identifier }) => routineAround(identifier) === parameter.scope.node)
    );
  const binding = scopesOf(source).bindingOf(argument);
  if (!binding) return argument.name === "undefined";
  if (isConstant(binding)) return binding.kind !== "import" || /^[A-Z]/.test(binding.name);
  const isReadAtOnce = parameter.references.every(
    ({ identifier }) => routineAround(identifier) === parameter.scope.node,
  );
  return (
    isReadAtOnce &&
    contains(caller, binding.scope.node) &&
    writesOf(binding).every((write) => routineAround(write) === caller)
  );
}

/** The one use of a parameter, if its argument could be worked out there. */
function earlyUseOf(
  { helper }: Site,
  argument: Node,
  { references: [use, other] }: Binding,
): Node | undefined {
  const body = helper.body as Node;
  if (!use || other || !runsOnceIn(body, use.identifier)) return undefined;
  if (isCallee(use.identifier) && is(withoutTypes(argument), "MemberExpression")) return undefined;
  const isLate = effectBetween(body, { start: body.start, end: use.identifier.start }) !== undefined;
  return isLate && (hasEffect(argument) || !makesObject(argument)) ? undefined : use.identifier;
}

/** A parameter with what it is given. A default stands in for a missing argument. */
interface Passed {
  pattern: Node;
  binding: Binding | undefined;
  argument: Node | undefined;
  /** The default, when it is not known whether the argument is `undefined`. */
  fallback: Node | undefined;
}

function passedAt({ source, helper, call }: Site): Passed[] {
  const parameters = (helper.params as Node[]).filter(
    (one) => !(is(one, "Identifier") && one.name === "this"),
  );
  if (call.arguments.slice(parameters.length).some(hasEffect))
    refuse(`the call on ${lineOf(source, call)} has more arguments than it takes`);
  return parameters.map((parameter, index) => {
    const [pattern, initial] = is(parameter, "AssignmentPattern")
      ? [parameter.left, parameter.right]
      : [parameter];
    const given = call.arguments[index];
    const isDefined =
      given &&
      (is(given, "Literal", "TemplateLiteral", "ObjectExpression", "ArrayExpression") || isFunction(given));
    const fallback = given && !isDefined ? initial : undefined;
    return { pattern, binding: scopesOf(source).bindingOf(pattern), argument: given ?? initial, fallback };
  });
}

/** The parameters whose arguments can stand in their place. Those with effects must keep their order. */
function substitutable(site: Site, passed: Passed[]): Set<Passed> {
  const found = new Set<Passed>();
  let limit = Infinity;
  for (const one of passed.toReversed()) {
    const { binding, argument, fallback } = one;
    const isPlain = binding !== undefined && isConstant(binding) && !fallback;
    if (
      isPlain &&
      (!argument ||
        isSteady(site, argument, binding) ||
        (binding.references.length === 0 && !hasEffect(argument)))
    ) {
      found.add(one);
      continue;
    }
    const isOwnDefault =
      argument && contains(site.helper, argument) && scopesOf(site.source).referencesIn(argument).length > 0;
    const use = isPlain && argument && !isOwnDefault ? earlyUseOf(site, argument, binding) : undefined;
    if (use && use.start < limit) found.add(one);
    limit = use && use.start < limit ? use.start : -1;
  }
  return found;
}

/** The variables that will be declared in the caller, or that could hide a name in an argument. */
function namesFor(
  site: Site,
  values: Map<Binding, Value>,
  given: Map<Binding, string>,
): Map<Binding, string> {
  const { source, helper, caller, taken } = site;
  const names = new Map(given);
  const own = scopesOf(source).bindings.filter(
    (one) => contains(helper, one.scope.node) && one.kind !== "self",
  );
  const isInCaller = (name: string): boolean =>
    contains(caller, helper)
      ? [
          { start: caller.start, end: helper.start },
          { start: helper.end, end: caller.end },
        ].some((part) => variableNamed(source, part, name))
      : variableNamed(source, caller, name) !== undefined;
  const hidesArgument = (area: Node, name: string): boolean =>
    [...values].some(
      ([{ references }, { root }]) =>
        root &&
        variableNamed(source, root, name) &&
        references.some(({ identifier }) => contains(area, identifier)),
    );
  for (const binding of own.filter((one) => !values.has(one) && !given.has(one))) {
    const { name, scope } = binding;
    const isOuter = scope.node === helper || scope.node === helper.body;
    const clashes = (one: string): boolean =>
      [...given.values()].includes(one) ||
      (isOuter ? taken.has(one) || isInCaller(one) : hidesArgument(scope.node, one));
    const free = freeName(
      (one) => clashes(one) || (one !== name && variableNamed(source, helper, one) !== undefined),
      name,
    );
    names.set(binding, free);
    if (isOuter) taken.add(free);
  }
  return names;
}

/** `given` are the locals that take the name of the caller's variable for the result. */
export function bind(site: Site, indent: string, given: Map<Binding, string>): Bound {
  const { source } = site;
  const passed = passedAt(site);
  const direct = substitutable(site, passed);
  const values = new Map<Binding, Value>();
  const replacements: Replacement[] = [];
  for (const { binding, argument } of direct as Set<Passed & { binding: Binding }>) {
    values.set(binding, { text: argument ? source.textOf(argument) : "undefined", root: argument });
    for (const { identifier } of binding.references) {
      const depth = indentAt(source, identifier.start).slice(
        indentAt(source, firstLineOf(site.helper)).length,
      );
      const text =
        argument && !isOneLine(source, argument)
          ? movedTo(source, argument, indent + depth)
          : values.get(binding)?.text;
      replacements.push(substitute(source, identifier, { text: text as string, root: argument }));
    }
  }
  const names = namesFor(site, values, given);
  for (const [{ name, identifiers, references }, to] of names)
    for (const one of name === to ? [] : [...identifiers, ...references.map(({ identifier }) => identifier)])
      replacements.push(replaceName(one, to));

  const textOf = (node: Node): string =>
    rewritten(source, node, replacements, indentAt(source, node.start), indent);
  const declarations = passed.flatMap((one) => {
    const { pattern, binding, argument, fallback } = one;
    if (direct.has(one)) return [];
    const name = binding && (names.get(binding) as string);
    const type =
      binding &&
      !fallback &&
      (!argument || makesObject(argument) || !isConstant(binding)) &&
      writtenTypeOf(source, binding);
    const keyword = variableKeywordOf(
      source,
      fallback !== undefined || (binding !== undefined && !isConstant(binding)),
    );
    const value = argument ? textOf(argument) : "undefined";
    const end = semicolonOf(source);
    const declaration = `${keyword} ${name ?? textOf(pattern)}${type ? `: ${type}` : ""} = ${value}${end}`;
    if (!fallback) return [declaration];
    if (!name)
      refuse(`the call on ${lineOf(source, site.call)} may or may not use the default for a pattern`);
    return [declaration, `if (${name} === undefined) ${name} = ${textOf(fallback)}${end}`];
  });
  return { declarations, replacements, values };
}

/** The offset whose line has the indentation of a function's code. */
export const firstLineOf = ({ body }: FunctionNode): number =>
  (is(body, "BlockStatement") ? (body.body[0] ?? body) : (body as Node)).start;
