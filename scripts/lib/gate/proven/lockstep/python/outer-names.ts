import {
  ancestor,
  field,
  is,
  type Node,
  statementOf,
  undecorated,
} from "../../../../languages/python/ast.ts";
import { onlySiteOf } from "../../../../languages/python/definitions.ts";
import { isOpenToReflection } from "../../../../languages/python/reflection.ts";
import { type Scope, scopesOf } from "../../../../languages/python/scopes.ts";
import type { PythonSource } from "../../../../languages/python/source.ts";
import { groupBy, memoize } from "../../../../system/collections.ts";

const BUILT_INS = new Set(
  `abs all any bool bytes callable dict enumerate filter float frozenset getattr hasattr int isinstance iter len list
  map max min next object open print range repr reversed round set sorted str sum tuple type zip Exception
  AttributeError IndexError KeyError OSError RuntimeError TypeError ValueError`.split(/\s+/),
);

/** Parts of the standard library that are reached through a dot, and are never replaced. */
const LIBRARY_PARTS = /^(os\.(path|environ)|urllib\.(parse|request)|datetime\.(datetime|date))$/;

const isBuiltIn = (source: PythonSource, identifier: Node): boolean =>
  BUILT_INS.has(source.textOf(identifier)) &&
  scopesOf(source).isBuiltin(source.textOf(identifier), identifier);

/** In a class, `__x` means `_Class__x`. */
export function mangled(source: PythonSource, identifier: Node): string {
  const name = source.textOf(identifier).normalize("NFKC");
  if (!name.startsWith("__") || name.endsWith("__")) return name;
  return `${name} in ${source.textOf(field(ancestor(identifier, "class_definition"), "name"))}`;
}

const depthOf = (scope: Scope | undefined): number => (scope ? depthOf(scope.parent) + 1 : 0);

/** Tells an outer name from others that are spelled alike. Both versions have the same scopes out there. */
export const outerKeyOf = (source: PythonSource, identifier: Node): string =>
  `${mangled(source, identifier)} ${depthOf(scopesOf(source).bindingOf(identifier)?.scope)}`;

/** Whether nothing in the file makes a called name mean another function. */
export function isSteadyCallee(source: PythonSource, identifier: Node): boolean {
  const scopes = scopesOf(source);
  const binding = scopes.bindingOf(identifier);
  if (isOpenToReflection(source, binding?.scope ?? scopes.module)) return false;
  return binding ? onlySiteOf(binding) !== undefined : isBuiltIn(source, identifier);
}

/** Whether reading a name from outside a function is no effect, and always gives the same value. */
export function isOuterConstant(source: PythonSource, identifier: Node): boolean {
  if (!isSteadyCallee(source, identifier)) return false;
  const binding = scopesOf(source).bindingOf(identifier);
  const site = binding && onlySiteOf(binding);
  if (!binding || !site || site.kind === "parameter") return true;
  // Another module may assign a setting. One in capitals is taken for a constant.
  const isSetting =
    binding.scope.kind === "module" && site.kind === "assignment" && !/^_*[A-Z]/.test(binding.name);
  return !isSetting && statementOf(site.identifier).end <= identifier.start;
}

function isTarget(node: Node): boolean {
  const { parent } = node;
  if (is(parent, "pattern_list", "tuple_pattern", "list_pattern", "list_splat_pattern", "as_pattern_target"))
    return true;
  if (is(parent, "expression_list", "tuple", "parenthesized_expression")) return isTarget(parent as Node);
  const isLeft =
    node.field === "left" &&
    is(parent, "assignment", "augmented_assignment", "for_statement", "for_in_clause");
  return isLeft || is(parent, "delete_statement");
}

const writesByName = memoize((source: PythonSource) =>
  groupBy(source.nodes("attribute").filter(isTarget), (node) => source.textOf(field(node, "attribute"))),
);

const propertiesIn = memoize((source: PythonSource): Set<string> => {
  const properties = source
    .nodes("decorator")
    .filter((decorator) => /property/.test(source.textOf(decorator)));
  return new Set(properties.map(({ parent }) => source.textOf(field(undecorated(parent as Node), "name"))));
});

const hooksAttributes = memoize(({ text }: PythonSource): boolean =>
  /__get(attr|attribute)?__|\bsetattr\(|__class__ =/.test(text),
);

/** Whether nothing in the file, but an `__init__`, sets an attribute of this name, and no code gets it. */
export function isSteadyAttribute(source: PythonSource, name: string): boolean {
  const isInitial = (write: Node): boolean =>
    source.textOf(field(ancestor(write, "function_definition"), "name")) === "__init__" &&
    !is(field(write.parent, "right"), "none");
  return (
    !hooksAttributes(source) &&
    !propertiesIn(source).has(name) &&
    (writesByName(source).get(name) ?? []).every(isInitial)
  );
}

/** Whether the object that a method is called on is a field that `__init__` sets for good, or part of the library. */
export function isSteadyOwner(source: PythonSource, node: Node): boolean {
  const [object, name] = [field(node, "object") as Node, source.textOf(field(node, "attribute"))];
  if (!is(object, "identifier") || !isSteadyCallee(source, object) || !isSteadyAttribute(source, name))
    return false;
  return source.textOf(object) === "self"
    ? writesByName(source).has(name)
    : LIBRARY_PARTS.test(source.textOf(node));
}
