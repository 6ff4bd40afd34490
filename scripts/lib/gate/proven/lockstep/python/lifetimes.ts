// Variables that decide when their value is collected.
import { WORD } from "../../../../graph/mentions.ts";
import { ancestor, descendants, field, is, type Node } from "../../../../languages/python/ast.ts";
import { isInFunctionBody } from "../../../../languages/python/definitions.ts";
import type { Binding } from "../../../../languages/python/scopes.ts";
import type { PythonSource } from "../../../../languages/python/source.ts";
import { calledName, cleansUpWhenDropped } from "../../../../languages/python/values.ts";
import { memoize } from "../../../../system/collections.ts";

const SEES_LIFETIMES = /__del__|weakref|\bWeak[A-Z]|getrefcount/;

/** The functions, classes and variables of a file that have to do with finalisers or weak references. */
const lifetimeNamesIn = memoize((source: PythonSource): Set<string> => {
  const names = new Set<string>();
  if (!SEES_LIFETIMES.test(source.text)) return names;
  const definitions = source.nodes("function_definition", "class_definition", "assignment");
  for (let known = -1; known < names.size; ) {
    known = names.size;
    for (const node of definitions) {
      const name = field(node, "name") ?? field(field(node, "left"), "attribute") ?? field(node, "left");
      const isShared = !is(node, "assignment") || name?.field === "attribute" || !isInFunctionBody(node);
      if (isShared && concernsLifetimes(source.textOf(node), names)) names.add(source.textOf(name));
    }
  }
  return names;
});

const concernsLifetimes = (code: string, names: ReadonlySet<string>): boolean =>
  SEES_LIFETIMES.test(code) || (code.match(WORD) ?? []).some((word) => names.has(word));

/** Whether another file may define a class of this name with `__del__`. */
export type HasFinaliser = (name: string) => boolean;

/** Whether a variable may be there to decide when its value is collected. */
export function mayKeepAlive(
  source: PythonSource,
  { sites, references, scope }: Binding,
  hasFinaliser: HasFinaliser,
): boolean {
  const values = sites
    .flatMap(({ kind, identifier }): Node | [] =>
      kind === "assignment" ? (field(identifier.parent, "right") ?? []) : [],
    )
    .filter((value) => descendants(value, "call").length > 0);
  if (values.length === 0) return false;
  if (references.length === 0 || values.some((value) => cleansUpWhenDropped(source, value))) return true;
  if (values.some((value) => hasFinaliser(calledName(source, value)))) return true;
  if (!SEES_LIFETIMES.test(source.text)) return false;
  const uses = [
    ...values,
    ...references.flatMap(({ identifier }) => ancestor(identifier, "call", "assignment") ?? []),
  ];
  return (
    SEES_LIFETIMES.test(source.textOf(scope.node)) ||
    uses.some((use) => concernsLifetimes(source.textOf(use), lifetimeNamesIn(source)))
  );
}

/** Whether an assignment sets a variable to `None` after its last use, which code does to free the value. */
export function dropsValue({ references }: Binding, target: Node): boolean {
  const lastRead = references.at(-1)?.identifier;
  return (
    is(field(target.parent, "right"), "none") &&
    is(target.parent, "assignment") &&
    lastRead !== undefined &&
    lastRead.start < target.start
  );
}
