import {
  bodyOf,
  descendants,
  field,
  is,
  type Node,
  plainAssignment,
  statementOf,
  undecorated,
} from "../../../../languages/python/ast.ts";
import { calleesOf } from "../../../../languages/python/callers.ts";
import { hasClassCell, onlyCallsSuper } from "../../../../languages/python/class-cell.ts";
import {
  classOf,
  countsFrames,
  isAsync,
  isGenerator,
  isInFunctionBody,
  isSafeAnnotation,
  onlySiteOf,
  parametersOf,
} from "../../../../languages/python/definitions.ts";
import { isConstant, showsIdentity } from "../../../../languages/python/purity.ts";
import { isOpenToReflection } from "../../../../languages/python/reflection.ts";
import { type Binding, scopesOf } from "../../../../languages/python/scopes.ts";
import type { PythonSource } from "../../../../languages/python/source.ts";
import { contains } from "../../../../languages/text.ts";
import type { Helper } from "../files.ts";
import { isOuterConstant } from "./outer-names.ts";

export type Found = Omit<Helper<Node>, "isPrivate">;

/** Whether working an expression out later, or again, gives an equal value. */
const isFixedValue = (source: PythonSource, value: Node): boolean =>
  isConstant(source, value) &&
  descendants(value, "identifier").every((name) => isOuterConstant(source, name));

function hasSafeAnnotations(source: PythonSource, definition: Node): boolean {
  const scope = scopesOf(source).around(definition);
  return [
    ...parametersOf(definition).map((one) => field(one, "type")),
    field(definition, "return_type"),
  ].every((type) => !type || isSafeAnnotation(source, source.textOf(type), scope, definition.start));
}

/** A coroutine turns `StopIteration` into another error. */
const mayStopIteration = (source: PythonSource, definition: Node): boolean =>
  source.textOf(definition).includes("StopIteration") ||
  source.text.includes(".__next__") ||
  descendants(definition, "call").some((call) => {
    const list = field(call, "arguments");
    const hasDefault = is(list, "argument_list") && list?.children.length === 2;
    return !hasDefault && /(^|\.)next$/.test(source.textOf(field(call, "function")));
  });

/** A definition's `__qualname__` tells which function it is in. A class shows it, and a decorator may. */
function showsItsPlace(source: PythonSource, definition: Node): boolean {
  const body = field(definition, "body") as Node;
  if (descendants(body, "class_definition", "type_alias_statement", "decorator").length > 0) return true;
  return descendants(body, "function_definition").length > 0 && source.text.includes("__qualname__");
}

function canRunInPlace(source: PythonSource, definition: Node): boolean {
  const isPlain = (one: Node): boolean =>
    descendants(one, "list_splat_pattern", "dictionary_splat_pattern").length === 0 &&
    (!field(one, "value") || isFixedValue(source, field(one, "value") as Node));
  return (
    !countsFrames(source.textOf(definition)) &&
    !(isAsync(definition) && mayStopIteration(source, definition)) &&
    !isGenerator(source, definition) &&
    !showsItsPlace(source, definition) &&
    !field(definition, "type_parameters") &&
    (!hasClassCell(source, definition) || (classOf(definition) !== undefined && onlyCallsSuper(source))) &&
    parametersOf(definition).every(isPlain) &&
    hasSafeAnnotations(source, definition)
  );
}

function isCalled(use: Node, definition: Node): boolean {
  const list = use.field === "function" ? field(use.parent, "arguments") : undefined;
  if (!list || list.children.some((one) => is(one, "list_splat", "dictionary_splat"))) return false;
  return !contains(definition, use) && (!isAsync(definition) || is(use.parent?.parent, "await"));
}

/** Whether no code can run between the first function that uses a helper and the helper's own definition. */
function isDefinedInTime(source: PythonSource, statement: Node, [first]: Node[]): boolean {
  const runsNothing = (node: Node): boolean =>
    (is(node, "function_definition") && contains(node, first as Node)) ||
    (is(node, "function_definition", "class_definition") &&
      descendants(node, "call").every(isInFunctionBody));
  return source.root.children.every(
    (node) => !first || node.end <= first.start || node.start >= statement.start || runsNothing(node),
  );
}

function moduleHelper(source: PythonSource, binding: Binding): Found | undefined {
  const site = onlySiteOf(binding);
  if (!site) return undefined;
  const statement = statementOf(site.identifier);
  const uses = binding.references.map(({ identifier }) => identifier);
  if (!uses.every(isInFunctionBody) || !isDefinedInTime(source, statement, uses)) return undefined;
  const value = /^_?[A-Z]/.test(binding.name) ? plainAssignment(statement)?.value : undefined;
  if (value && isFixedValue(source, value) && !uses.some((use) => showsIdentity(use, value)))
    return { name: binding.name, statement, definition: value, uses };
  const canInline =
    is(statement, "function_definition") &&
    uses.every((use) => isCalled(use, statement)) &&
    canRunInPlace(source, statement);
  return canInline ? { name: binding.name, statement, definition: statement, uses } : undefined;
}

/** A function that is defined inside another, and that the code after it in the same block only calls. */
function innerHelper(source: PythonSource, definition: Node): Found | undefined {
  const binding = scopesOf(source).bindingOf(field(definition, "name") as Node);
  if (binding?.scope.kind !== "function" || binding.sites.length > 1 || definition.field === "definition")
    return undefined;
  const uses = binding.references.map(({ identifier }) => identifier);
  const follows = (use: Node): boolean =>
    use.start >= definition.end && contains(definition.parent as Node, use);
  const canInline =
    uses.every((use) => follows(use) && isCalled(use, definition)) && canRunInPlace(source, definition);
  return canInline ? { name: binding.name, statement: definition, definition, uses } : undefined;
}

function methodHelper(source: PythonSource, statement: Node): Found | undefined {
  const definition = undecorated(statement);
  const uses = is(definition, "function_definition") ? calleesOf(source, definition) : undefined;
  const canInline =
    uses?.[0] && uses.every((use) => isCalled(use, definition)) && canRunInPlace(source, definition);
  return canInline
    ? { name: source.textOf(field(definition, "name")), statement, definition, uses }
    : undefined;
}

export function helpersOf(source: PythonSource, isPrivate: (helper: Found) => boolean): Helper<Node>[] {
  const { module } = scopesOf(source);
  const lastStar = source.nodes("wildcard_import").at(-1)?.start ?? -1;
  const globals = isOpenToReflection(source, module) ? [] : [...module.bindings.values()];
  const found = [
    ...globals
      .filter(({ sites }) => sites.every(({ identifier }) => identifier.start > lastStar))
      .map((binding) => moduleHelper(source, binding)),
    ...source.nodes("function_definition").map((definition) => innerHelper(source, definition)),
    ...source
      .nodes("class_definition")
      .flatMap(bodyOf)
      .map((member) => methodHelper(source, member)),
  ];
  return found.flatMap((helper) => (helper ? { ...helper, isPrivate: () => isPrivate(helper) } : []));
}
