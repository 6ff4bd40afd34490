import { memoize } from "../../system/collections.ts";
import { contains, overlapping } from "../text.ts";
import { ancestor, blockOf, field, is, type Node } from "./ast.ts";
import { mayBeNamedFromAfar, stringsNaming } from "./named-in-text.ts";
import { isOpenToReflection } from "./reflection.ts";
import { type Binding, type Scope, type Site, scopesOf } from "./scopes.ts";
import type { PythonSource } from "./source.ts";

/** The two sides of `except Type as name`. */
export function caughtBy(handler: Node): { type: Node | undefined; name: Node | undefined } {
  const value = field(handler, "value");
  if (!is(value, "as_pattern")) return { type: value, name: undefined };
  return { type: value?.children[0], name: field(value, "alias")?.children[0] };
}

const handlerOf = ({ identifier }: Site): Node => ancestor(identifier, "except_clause") as Node;

/** Whether a variable is only ever the `as` name of separate handlers, and read only while one of them runs. */
const belongsToHandlers = memoize(({ sites, references, scope }: Binding): boolean => {
  if (!sites.every((site) => site.kind === "except" && site.scope === scope)) return false;
  const blocks = sites.map((site) => blockOf(handlerOf(site)) as Node);
  const areNested = blocks.some((block, index) => block.end > (blocks[index + 1]?.start ?? Infinity));
  const runsAtOnce = (inner: Scope): boolean =>
    inner === scope || (inner.node.type.endsWith("_comprehension") && runsAtOnce(inner.parent as Scope));
  return references.every(
    (read) => !areNested && runsAtOnce(read.scope) && overlapping(blocks, read.identifier).length > 0,
  );
});

/**
 * How often a handler reads its `as` name. Undefined when other code could notice the name's absence:
 * leaving a handler deletes the variable, whoever else has bound it.
 */
export function readsOfCaught(source: PythonSource, name: Node): number | undefined {
  const binding = scopesOf(source).bindingOf(name);
  const handler = ancestor(name, "except_clause") as Node;
  if (!binding || !belongsToHandlers(binding) || isOpenToReflection(source, binding.scope)) return undefined;
  const reads = binding.references.filter(({ identifier }) => contains(handler, identifier)).length;
  // `"{e}"` is a template, or an f-string that lost its `f`.
  return mayBeNamedFromAfar(source, binding.name) && stringsNaming(source, binding.name, handler).length > 0
    ? undefined
    : reads;
}
