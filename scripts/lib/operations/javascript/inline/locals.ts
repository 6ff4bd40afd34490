import { is, type Node, namesIn } from "../../../languages/javascript/ast.ts";
import { type Binding, isConstant } from "../../../languages/javascript/bindings.ts";
import { scopesOf } from "../../../languages/javascript/scopes.ts";
import { contains } from "../../../languages/text.ts";
import { freeName, variableNamed } from "../names.ts";
import type { Passed } from "./passing.ts";
import type { Site } from "./site.ts";

/** What the variables of an inlined function are called in the caller. */
export type Names = Map<Binding, string>;

/** Whether a local of the function can be declared in the place of a variable of the caller. */
function canBecome({ source, helper }: Site, local: Binding, variable: Binding): boolean {
  const isHidden = scopesOf(source)
    .referencesIn(helper, variable.name)
    .some(({ binding }) => !binding || !contains(helper, binding.scope.node));
  const fitsKeyword =
    variable.kind === "var" ? local.kind === "var" : isConstant(variable) || local.kind !== "const";
  return (
    local.scope.node === helper.body &&
    is(local.declarations[0], "VariableDeclarator") &&
    fitsKeyword &&
    !isHidden
  );
}

const shorthandsIn = (node: Node): Node[] =>
  is(node, "ObjectExpression", "ObjectPattern")
    ? node.properties.map((one) => (is(one, "Property") && one.shorthand ? one.value : one))
    : [];

/** For `const a = f()` and `const { a, b } = f()`, the locals that `f` returns can simply be those variables. */
export function namesOfResults(site: Site, { parent: declarator }: Node): Names | undefined {
  const {
    source,
    body: { result },
  } = site;
  if (!result || !is(declarator, "VariableDeclarator") || declarator.id.typeAnnotation) return undefined;
  if (!is(declarator.parent, "VariableDeclaration") || declarator.parent.declarations.length > 1)
    return undefined;
  const { id } = declarator;
  const values = is(id, "Identifier") ? [result] : shorthandsIn(result);
  if (!values.every((one) => is(one, "Identifier"))) return undefined;
  const scopes = scopesOf(source);
  const names: Names = new Map();
  for (const target of is(id, "Identifier") ? [id] : shorthandsIn(id)) {
    const value = target === id ? result : values.find(({ name }) => name === source.textOf(target));
    const [local, variable] = [value && scopes.bindingOf(value), scopes.bindingOf(target)];
    if (local && variable && canBecome(site, local, variable)) names.set(local, variable.name);
  }
  return names.size > 0 && names.size === namesIn(id).length ? names : undefined;
}

function isUsedByCaller({ source, helper, caller, taken }: Site, name: string): boolean {
  const parts = contains(caller, helper)
    ? [
        { start: caller.start, end: helper.start },
        { start: helper.end, end: caller.end },
      ]
    : [caller];
  return taken.has(name) || parts.some((part) => variableNamed(source, part, name));
}

/** Names that clash with none of the caller's, and hide none in an argument. */
export function namesOfLocals(site: Site, passed: Passed[], results: Names = new Map()): Names {
  const { source, helper, taken } = site;
  const inPlace = passed.filter(({ isInPlace }) => isInPlace);
  const hidesArgument = (area: Node, name: string): boolean =>
    inPlace.some(
      ({ binding, argument }) =>
        argument &&
        variableNamed(source, argument, name) &&
        binding?.references.some(({ identifier }) => contains(area, identifier)),
    );
  const names = new Map(results);
  for (const binding of scopesOf(source).bindings) {
    const {
      name,
      kind,
      scope: { node },
    } = binding;
    const isSettled = results.has(binding) || inPlace.some((one) => one.binding === binding);
    if (!contains(helper, node) || kind === "self" || isSettled) continue;
    const joinsCaller = node === helper || node === helper.body;
    const isTaken = (one: string): boolean =>
      [...results.values()].includes(one) ||
      (joinsCaller ? isUsedByCaller(site, one) : hidesArgument(node, one)) ||
      (one !== name && variableNamed(source, helper, one) !== undefined);
    const free = freeName(isTaken, name);
    names.set(binding, free);
    if (joinsCaller) taken.add(free);
  }
  return names;
}
