import {
  ancestor,
  bodyOf,
  descendants,
  field,
  is,
  type Node,
  plainAssignment,
  statementOf,
  undecorated,
} from "../../../../languages/python/ast.ts";
import { hasClassCell } from "../../../../languages/python/class-cell.ts";
import { isNamedAsCode, stringsNaming } from "../../../../languages/python/named-in-text.ts";
import { isOpenToReflection, readsMembersByName } from "../../../../languages/python/reflection.ts";
import { type Binding, scopesOf } from "../../../../languages/python/scopes.ts";
import type { PythonSource } from "../../../../languages/python/source.ts";
import { contains } from "../../../../languages/text.ts";
import { groupBy, once } from "../../../../system/collections.ts";
import type { Helper } from "../files.ts";
import { onlySiteOf } from "./outer-names.ts";

type Found = Omit<Helper<Node>, "isPrivate">;

const PRIVATE_NAME = /^_(?!.*_$)/;
const COUNTS_FRAMES = /stacklevel|_getframe|currentframe|_stack\(|\.stack\(|\bnamedtuple\(/;
/** Bases that have no private methods for a subclass to replace. */
const PLAIN_BASE = /^(object|(abc\.)?ABC|Exception|(typing\.)?Generic\[.*)$/;
const LITERALS = ["true", "false", "none", "integer", "float", "string"];

export const isAsync = (node: Node): boolean => is(node.parts[0], "async");

export const parametersOf = (definition: Node): Node[] =>
  (field(definition, "parameters")?.children ?? []).filter(
    (one) => !is(one, "keyword_separator", "positional_separator"),
  );

export const isStatic = (source: PythonSource, definition: Node): boolean =>
  definition.field === "definition" && source.textOf(definition.parent?.children[0]) === "@staticmethod";

const isLiteral = (node: Node | undefined): boolean =>
  node !== undefined && is(node, ...LITERALS) && descendants(node, "interpolation").length === 0;

/** Annotations run with the `def`, and one that names something unknown stops the module from loading. */
function annotationsAreSafe(source: PythonSource, definition: Node): boolean {
  if (/^from __future__ import .*\bannotations\b/m.test(source.text)) return true;
  const scopes = scopesOf(source);
  const types = [
    ...parametersOf(definition).map((one) => field(one, "type")),
    field(definition, "return_type"),
  ];
  const isKnown = (identifier: Node): boolean => {
    const binding = scopes.bindingOf(identifier);
    if (!binding)
      return (
        identifier.field === "attribute" ||
        /^(bool|bytes|dict|float|frozenset|int|list|object|set|str|tuple|type|Exception)$/.test(
          source.textOf(identifier),
        )
      );
    const site = onlySiteOf(binding);
    return site !== undefined && statementOf(site.identifier).end <= definition.start;
  };
  // `"A" | None` is a TypeError.
  const isSafe = (type: Node): boolean =>
    descendants(type, "identifier").every(isKnown) && !/["'].*\||\|.*["']|\(/s.test(source.textOf(type));
  return types.every((type) => !type || isSafe(type));
}

function canRunInPlace(source: PythonSource, definition: Node): boolean {
  const text = source.textOf(definition);
  const isPlain = (one: Node): boolean =>
    descendants(one, "list_splat_pattern", "dictionary_splat_pattern").length === 0 &&
    (!field(one, "value") || isLiteral(field(one, "value")));
  // A coroutine turns `StopIteration` into another error, and a definition knows the function that it is in.
  return (
    !COUNTS_FRAMES.test(text) &&
    !(isAsync(definition) && /\bnext\(|StopIteration/.test(text)) &&
    descendants(definition, "yield", "function_definition", "class_definition", "type_alias_statement")
      .length === 1 &&
    !field(definition, "type_parameters") &&
    !hasClassCell(source, definition) &&
    parametersOf(definition).every(isPlain) &&
    annotationsAreSafe(source, definition)
  );
}

function isCalled(use: Node, definition: Node): boolean {
  const list = use.field === "function" ? field(use.parent, "arguments") : undefined;
  if (!list || list.children.some((one) => is(one, "list_splat", "dictionary_splat"))) return false;
  return !contains(definition, use) && (!isAsync(definition) || is(use.parent?.parent, "await"));
}

const isInFunctionBody = (node: Node): boolean => {
  const owner = ancestor(node, "function_definition");
  return owner !== undefined && contains(field(owner, "body") as Node, node);
};

/** Whether no code can run between the first function that uses a helper and the helper's own definition. */
function isDefinedInTime(source: PythonSource, statement: Node, [first]: Node[]): boolean {
  const runsNothing = (node: Node): boolean =>
    is(node, "function_definition", "class_definition") && descendants(node, "call").every(isInFunctionBody);
  return source.root.children.every(
    (node) => !first || node.end <= first.start || node.start >= statement.start || runsNothing(node),
  );
}

function moduleHelper(source: PythonSource, binding: Binding): Found | undefined {
  const site = PRIVATE_NAME.test(binding.name) ? onlySiteOf(binding) : undefined;
  if (!site) return undefined;
  const statement = statementOf(site.identifier);
  const uses = binding.references.map(({ identifier }) => identifier);
  if (!uses.every(isInFunctionBody) || !isDefinedInTime(source, statement, uses)) return undefined;
  const value = /^_[A-Z]/.test(binding.name) ? plainAssignment(statement)?.value : undefined;
  if (value && isLiteral(value)) return { name: binding.name, statement, definition: value, uses };
  const canInline =
    is(statement, "function_definition") &&
    uses.every((use) => isCalled(use, statement)) &&
    canRunInPlace(source, statement);
  return canInline ? { name: binding.name, statement, definition: statement, uses } : undefined;
}

/** Whether a name is the first parameter of a plain method of this class. */
function isSelf(source: PythonSource, node: Node | undefined, owner: Node): boolean {
  const binding = node && is(node, "identifier") ? scopesOf(source).bindingOf(node) : undefined;
  const [site, method] = [binding && onlySiteOf(binding), binding?.scope.node];
  if (!site || !method || binding?.name !== "self" || statementOf(method).parent?.parent !== owner)
    return false;
  const decorators =
    method.field === "definition" ? source.text.slice(method.parent?.start, method.start) : "";
  return (
    contains(parametersOf(method)[0] as Node, site.identifier) && !/(static|class)method/.test(decorators)
  );
}

/** Whether no base, metaclass or decorator can have a use for a class's private methods. */
function inheritsNothing(source: PythonSource, owner: Node): boolean {
  const decorators = owner.field === "definition" ? (owner.parent?.children.slice(0, -1) ?? []) : [];
  if (!decorators.every((decorator) => /^@(dataclasses\.)?dataclass\b/.test(source.textOf(decorator))))
    return false;
  return (field(owner, "superclasses")?.children ?? []).every((base) => {
    const binding = scopesOf(source).bindingOf(base);
    const site = binding && onlySiteOf(binding);
    if (site?.kind !== "class") return PLAIN_BASE.test(source.textOf(base));
    return site.identifier.start < owner.start && inheritsNothing(source, site.identifier.parent as Node);
  });
}

/** Every mention of a method but its definition must be a call on `self` from the same class. */
function methodHelper(
  source: PythonSource,
  statement: Node,
  mentions: () => Map<string, Node[]>,
): Found | undefined {
  const [definition, owner] = [undecorated(statement), statement.parent?.parent as Node];
  const identifier = field(definition, "name");
  const name = source.textOf(identifier);
  if (!is(definition, "function_definition") || !PRIVATE_NAME.test(name)) return undefined;
  if (statement !== definition && (statement.children.length > 2 || !isStatic(source, definition)))
    return undefined;
  const uses = (mentions().get(name) ?? [])
    .filter((one) => one !== identifier)
    .map(({ parent }) => parent as Node);
  const isOwnCall = (use: Node): boolean =>
    is(use, "attribute") && isSelf(source, field(use, "object"), owner) && isCalled(use, definition);
  const isOnlyOne = (name.startsWith("__") || inheritsNothing(source, owner)) && !readsMembersByName(source);
  const canInline =
    uses.length > 0 && uses.every(isOwnCall) && isOnlyOne && canRunInPlace(source, definition);
  return canInline ? { name, statement, definition, uses } : undefined;
}

/** `mayBeUsedElsewhere` is asked about a method with `true`, since a subclass may have one of that name. */
export function helpersOf(
  source: PythonSource,
  mayBeUsedElsewhere: (name: string, isMethod: boolean) => boolean,
): Helper<Node>[] {
  const { module } = scopesOf(source);
  if (isOpenToReflection(source, module) || source.nodes("wildcard_import").length > 0) return [];
  const mentions = once(() => groupBy(source.nodes("identifier"), (node) => source.textOf(node)));
  const found = [
    ...[...module.bindings.values()].map((binding) => moduleHelper(source, binding)),
    ...source
      .nodes("class_definition")
      .flatMap(bodyOf)
      .map((member) => methodHelper(source, member, mentions)),
  ];
  // A test may patch a helper, a subclass override it, or another module import it.
  const isPrivate = ({ name, statement }: Found): boolean =>
    !isNamedAsCode(source, name) &&
    stringsNaming(source, name).length === 0 &&
    !mayBeUsedElsewhere(name, statement.parent !== source.root);
  return found.flatMap((helper) => (helper ? { ...helper, isPrivate: () => isPrivate(helper) } : []));
}
