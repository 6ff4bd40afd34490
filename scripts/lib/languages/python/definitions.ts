import { contains } from "../text.ts";
import { ancestor, descendants, field, is, type Node, parameterName, statementOf } from "./ast.ts";
import { type Binding, type Scope, type Site, scopesOf } from "./scopes.ts";
import type { PythonSource } from "./source.ts";

const BUILTIN_TYPE =
  /^(bool|bytes|dict|float|frozenset|int|list|object|set|str|tuple|type|(Base)?Exception|(Value|Type|Key|Index|OS|Runtime|Import|Attribute)Error|None|True|False)$/;
const COUNTS_FRAMES = /stacklevel|_getframe|currentframe|_stack\(|\.stack\(|\bnamedtuple\(/;

export const isAsync = (node: Node): boolean => is(node.parts[0], "async");

export const isGenerator = (source: PythonSource, definition: Node): boolean =>
  descendants(definition, "yield").some((one) => scopesOf(source).around(one).node === definition);

export const parametersOf = (definition: Node): Node[] =>
  (field(definition, "parameters")?.children ?? []).filter(
    (one) => !is(one, "keyword_separator", "positional_separator"),
  );

export const decoratorsOf = (source: PythonSource, definition: Node): string[] =>
  statementOf(definition)
    .children.filter((child) => is(child, "decorator"))
    .map((decorator) => source.textOf(decorator));

export const isStatic = (source: PythonSource, definition: Node): boolean =>
  decoratorsOf(source, definition).includes("@staticmethod");

export const isClassMethod = (source: PythonSource, definition: Node): boolean =>
  decoratorsOf(source, definition).includes("@classmethod");

/** The class whose body holds a definition directly. */
export function classOf(definition: Node): Node | undefined {
  const owner = statementOf(definition).parent?.parent;
  return is(owner, "class_definition") ? owner : undefined;
}

/** The one place that binds a variable, if it runs whenever its scope does, and only once. */
export function onlySiteOf({ sites, scope }: Binding): Site | undefined {
  const [site, other] = sites;
  if (!site || other || site.scope !== scope) return undefined;
  if (site.kind === "parameter") return site;
  const statement = statementOf(site.identifier);
  const isPlain = ["assignment", "function", "class", "import"].includes(site.kind);
  return isPlain && statement.parent === (field(scope.node, "body") ?? scope.node) ? site : undefined;
}

/** A method's `self`, or a class method's `cls`, if it is never given another value. */
export function receiverOf(source: PythonSource, method: Node): Binding | undefined {
  const [first] = classOf(method) && !isStatic(source, method) ? parametersOf(method) : [];
  const binding = first && scopesOf(source).bindingOf(parameterName(first) as Node);
  const usual = isClassMethod(source, method) ? "cls" : "self";
  return binding?.name === usual && onlySiteOf(binding) ? binding : undefined;
}

/** The method that a node is, or is inside. */
export const methodAround = (node: Node | undefined): Node | undefined =>
  node &&
  (is(node, "function_definition") && classOf(node)
    ? node
    : methodAround(ancestor(node, "function_definition")));

export function isInFunctionBody(node: Node): boolean {
  const owner = ancestor(node, "function_definition");
  return owner !== undefined && contains(field(owner, "body") as Node, node);
}

/** Whether some code acts by how many calls deep it is, or by which function it is in. */
export const countsFrames = (code: string): boolean => COUNTS_FRAMES.test(code);

export const postponesAnnotations = ({ text }: PythonSource): boolean =>
  /^from __future__ import .*\bannotations\b/m.test(text);

/** A signature's annotations run with its `def`, and one that names something unknown stops the module from loading. */
export function isSafeAnnotation(
  source: PythonSource,
  annotation: string,
  scope: Scope,
  at: number,
): boolean {
  if (postponesAnnotations(source) || /^(["'])[^"']*\1$/.test(annotation)) return true;
  // `"A" | None` is a TypeError.
  if (/["'].*\||\|.*["']|\(/s.test(annotation)) return false;
  const names = annotation
    .replace(/(["']).*?\1/gs, "")
    .match(/(?<![.\p{XID_Continue}])[\p{L}_]\p{XID_Continue}*/gu);
  return (names ?? []).every((name) => {
    const binding = scopesOf(source).lookUp(name, scope);
    if (!binding) return BUILTIN_TYPE.test(name);
    // An import at the top of the file stays in force however often it is repeated.
    const isImported = binding.sites.every(({ kind }) => kind === "import");
    const site = onlySiteOf({ ...binding, sites: binding.sites.slice(0, isImported ? 1 : undefined) });
    return site !== undefined && statementOf(site.identifier).end <= at;
  });
}

/** The generators of a file that clean up when they are closed, which dropping one does. */
export const closingGeneratorsIn = (source: PythonSource): string[] =>
  source
    .nodes("function_definition")
    .filter(
      (one) => isGenerator(source, one) && descendants(one, "finally_clause", "with_statement").length > 0,
    )
    .map((one) => source.textOf(field(one, "name")));
