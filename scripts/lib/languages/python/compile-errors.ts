import { ancestor, childOfType, is, type Node } from "./ast.ts";
import { isLoop } from "./flow.ts";
import { scopesOf } from "./scopes.ts";
import type { PythonSource } from "./source.ts";

function leavesGroupHandler(jump: Node): boolean {
  for (let inner = jump; inner.parent && !is(inner, "function_definition"); inner = inner.parent) {
    if (is(inner, "except_clause") && childOfType(inner, "*")) return true;
    if (!is(jump, "return_statement") && inner.field === "body" && isLoop(inner.parent)) return false;
  }
  return false;
}

function returnsFromAsyncGenerator(source: PythonSource, statement: Node): boolean {
  const owner = ancestor(statement, "function_definition");
  if (statement.children.length === 0 || !is(owner?.parts[0], "async")) return false;
  return source.nodes("yield").some((node) => scopesOf(source).around(node).node === owner);
}

function comesAfterUse(source: PythonSource, declared: Node): boolean {
  const scopes = scopesOf(source);
  const own = scopes.around(declared);
  const { sites = [], references = [] } = scopes.bindingOf(declared) ?? {};
  return [...sites.filter(({ kind }) => kind !== "declaration"), ...references].some(
    ({ identifier, scope }) => scope === own && identifier.start < declared.start,
  );
}

/** What Python's compiler rejects and Ruff lets pass. */
export const errorsBeyondRuff = (source: PythonSource): string[] => [
  ...source
    .nodes("return_statement", "break_statement", "continue_statement")
    .filter(leavesGroupHandler)
    .map(() => "`return`, `break` and `continue` cannot leave an `except*` block"),
  ...source
    .nodes("return_statement")
    .filter((statement) => returnsFromAsyncGenerator(source, statement))
    .map(() => "an asynchronous generator cannot return a value"),
  ...source
    .nodes("nonlocal_statement")
    .flatMap(({ children }) => children.filter((name) => comesAfterUse(source, name)))
    .map((name) => `\`${source.textOf(name)}\` is used before its nonlocal declaration`),
];
