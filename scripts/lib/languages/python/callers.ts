import { groupBy, memoize } from "../../system/collections.ts";
import { field, is, type Node, parameterName } from "./ast.ts";
import { classOf, decoratorsOf, isClassMethod, isStatic, parametersOf, receiverOf } from "./definitions.ts";
import { scopesOf } from "./scopes.ts";
import type { PythonSource } from "./source.ts";

const identifiersByName = memoize((source: PythonSource) =>
  groupBy(source.nodes("identifier"), (node) => source.textOf(node)),
);

/** Every identifier that is spelled like this, attributes and keywords included. */
export const spelled = (source: PythonSource, name: string): Node[] =>
  identifiersByName(source).get(name) ?? [];

/** The class of the `self`, `cls` or `super()` that an attribute is taken from, or the class that it names. */
export function classBehind(source: PythonSource, attribute: Node): Node | undefined {
  const scopes = scopesOf(source);
  const object = is(attribute, "attribute") ? field(attribute, "object") : undefined;
  if (object && source.textOf(object) === "super()") return classOf(scopes.around(object).node);
  const binding = object && scopes.bindingOf(object);
  const [site, other] = binding?.sites ?? [];
  if (site?.kind === "class" && !other) return site.identifier.parent;
  return binding && receiverOf(source, binding.scope.node) === binding
    ? classOf(binding.scope.node)
    : undefined;
}

function bindsAsUsual(source: PythonSource, use: Node, method: Node): boolean {
  const receiver = source.textOf(field(use, "object"));
  if (receiver === "super()" || classBehind(source, use) !== classOf(method)) return false;
  return isStatic(source, method) || receiver === (isClassMethod(source, method) ? "cls" : "self");
}

/**
 * The callee of each call of a function or a method in its file. Undefined if it is decorated or defined twice, or if
 * its name is used in any other way. A method must be called on its own class's `self` or `cls`.
 */
export function calleesOf(source: PythonSource, definition: Node): Node[] | undefined {
  const name = field(definition, "name") as Node;
  const binding = scopesOf(source).bindingOf(name);
  const decorators = decoratorsOf(source, definition).join();
  const isMethod = binding?.scope.kind === "class";
  if (binding?.sites.length !== 1 || !(isMethod ? /^(@(static|class)method)?$/ : /^$/).test(decorators))
    return undefined;
  const uses = isMethod
    ? spelled(source, source.textOf(name)).flatMap((one) => (one === name ? [] : (one.parent as Node)))
    : binding.references.map(({ identifier }) => identifier);
  const isCall = (use: Node): boolean =>
    use.field === "function" && (!isMethod || bindsAsUsual(source, use, definition));
  return uses.every(isCall) ? uses : undefined;
}

/** The parameter that a keyword argument of this name would set. */
export function parameterCalled(source: PythonSource, definition: Node, keyword: string): Node | undefined {
  const slash = field(definition, "parameters")?.children.find((one) => is(one, "positional_separator"));
  return parametersOf(definition).find((parameter) => {
    const name = parameterName(parameter);
    const isStarred = is(name?.parent, "list_splat_pattern", "dictionary_splat_pattern");
    return parameter.start > (slash?.start ?? 0) && !isStarred && source.textOf(name) === keyword;
  });
}
