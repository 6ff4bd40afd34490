// Variables that decide when their value is collected.

import { isMentioned, WORD } from "../../../../graph/mentions.ts";
import { pathsAround } from "../../../../graph/neighbours.ts";
import { ancestor, descendants, field, is, type Node } from "../../../../languages/python/ast.ts";
import { closingGeneratorsIn, isInFunctionBody } from "../../../../languages/python/definitions.ts";
import type { Binding } from "../../../../languages/python/scopes.ts";
import type { PythonSource } from "../../../../languages/python/source.ts";
import { calledName, cleansUpWhenDropped, returnedCallsOf } from "../../../../languages/python/values.ts";
import { memoize } from "../../../../system/collections.ts";
import type { CrossFileIndex, FactKind } from "../../../../workspace/index/cross-file.ts";
import { kindOf } from "../../../../workspace/paths.ts";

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

/** Each function of a file, with the name of a function or class whose result it returns. */
const returnsIn = (source: PythonSource): [name: string, called: string][] =>
  source
    .nodes("function_definition")
    .flatMap((one) =>
      returnedCallsOf(source, one).map((call): [string, string] => [
        source.textOf(field(one, "name")),
        calledName(source, call),
      ]),
    );

// Most files have the same few neighbours, which these spare a parse for each edit.
const lifetimeFacts: FactKind<string[]> = {
  name: "lifetime names",
  extract: (source) => [...lifetimeNamesIn(source as PythonSource)],
};
const returnFacts: FactKind<ReturnType<typeof returnsIn>> = {
  name: "returned calls",
  extract: (source) => returnsIn(source as PythonSource),
};

/** Such names in a file and in those around it, and the imported functions that return an object of such a class. */
export function lifetimeNamesAround(index: CrossFileIndex, source: PythonSource): Set<string> {
  const own = [...lifetimeNamesIn(source), ...closingGeneratorsIn(source)];
  if (!["__del__", "weakref"].some((word) => index.ask(isMentioned, source.path, [word])))
    return new Set(own);
  const others = pathsAround(index, source.path, "two steps", SEES_LIFETIMES)
    .filter((path) => kindOf(path) !== "test")
    .flatMap((path) => index.tracedFacts(lifetimeFacts, path) ?? []);
  const classes = new Set(others.filter((name) => /^_?[A-Z]\w*$/.test(name)));
  if (classes.size === 0) return new Set([...own, ...others]);
  const makes = new RegExp(`\\b(${[...classes].join("|")})\\(`);
  const imported = pathsAround(index, source.path, "imported", makes).flatMap(
    (path) => index.tracedFacts(returnFacts, path) ?? [],
  );
  const factories = [...returnsIn(source), ...imported].flatMap(([name, called]) =>
    classes.has(called) ? name : [],
  );
  return new Set([...own, ...others, ...factories]);
}

export type LifetimeNames = () => ReadonlySet<string>;

/** Whether a variable may be there to decide when its value is collected. */
export function mayKeepAlive(
  source: PythonSource,
  { sites, references, scope }: Binding,
  lifetimeNames: LifetimeNames,
): boolean {
  const values = sites
    .flatMap(({ kind, identifier }): Node | [] =>
      kind === "assignment" ? (field(identifier.parent, "right") ?? []) : [],
    )
    .filter((value) => descendants(value, "call").length > 0);
  if (values.length === 0) return false;
  if (references.length === 0 || values.some((value) => cleansUpWhenDropped(source, value))) return true;
  const uses = [
    ...values,
    ...references.flatMap(({ identifier }) => ancestor(identifier, "call", "assignment") ?? []),
  ];
  return (
    SEES_LIFETIMES.test(source.textOf(scope.node)) ||
    uses.some((use) => concernsLifetimes(source.textOf(use), lifetimeNames()))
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
