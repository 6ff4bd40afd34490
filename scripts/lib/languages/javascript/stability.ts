import { contains, type Span } from "../text.ts";
import { ancestorOf, is, isFunction, type Node } from "./ast.ts";
import type { Reference } from "./bindings.ts";
import { isPure } from "./purity.ts";
import { scopesOf } from "./scopes.ts";
import type { JavaScriptSource } from "./source.ts";

/** The function around a node. A field's value and a static block also run apart from the code around them. */
export const routineAround = (node: Node): Node | undefined =>
  ancestorOf(
    node,
    (ancestor) =>
      isFunction(ancestor) || is(ancestor, "PropertyDefinition", "AccessorProperty", "StaticBlock"),
  );

/** Whether a name has one value for as long as control stays inside a span. */
export function keepsValue(source: JavaScriptSource, reference: Reference, span: Span): boolean {
  const { binding, identifier } = reference;
  const scopes = scopesOf(source);
  if (!binding)
    return !reference.isDynamic && /^(undefined|NaN|Infinity|Array|Number)$/.test(identifier.name);
  if (binding.isDynamic || binding.kind === "import") return false;
  if (binding.kind === "const") return true;
  // Another script can assign a global, and any code the exported member of a namespace.
  const isShared = binding.scope === scopes.top ? scopes.topLevel === "script" : binding.isExported;
  if (isShared) return false;
  // In sloppy code, `arguments[0] = 1` assigns a parameter.
  if (binding.kind === "parameter" && scopes.referencesIn(binding.scope.node, "arguments").length > 0)
    return false;
  const owner = routineAround(identifier);
  const writes = binding.references.flatMap((use) => (use.isWrite ? use.identifier : []));
  if (binding.kind === "var" || binding.identifiers.length > 1) writes.push(...binding.identifiers);
  const isOwn = routineAround(binding.identifiers[0]) === owner;
  const mayRunMeanwhile = (write: Node): boolean =>
    !isOwn || contains(span, write) || routineAround(write) !== owner;
  return !writes.some(mayRunMeanwhile);
}

/** Whether an assignment's target is the same place before and after the rest of a span has run. */
export function isFixedTarget(source: JavaScriptSource, target: Node, span: Span): boolean {
  const scopes = scopesOf(source);
  if (is(target, "Identifier")) return !scopes.scopeAt(target).isDynamic;
  if (!is(target, "MemberExpression") || target.computed || !isPure(source, target.object)) return false;
  const reference = scopes.referenceOf(target.object);
  return reference ? keepsValue(source, reference, span) : is(target.object, "ThisExpression");
}
