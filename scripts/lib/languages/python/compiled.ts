// Numba, TorchScript, Triton and their like compile a function from its source or its bytecode. Each takes only a part
// of Python, and gives some of that another meaning.

import { memoize } from "../../system/collections.ts";
import { ancestor, field, is, type Node } from "./ast.ts";
import { decoratorsOf } from "./definitions.ts";
import type { PythonSource } from "./source.ts";

const COMPILING_DECORATOR =
  /@\S*\b(n?jit|jitclass|register_jitable|cfunc|script(_method)?|kernel|cython|(gu)?vectorize|function|(ti|wp)\.func)\b/;
/** `njit(total)` and `njit(cache=True)(total)`. */
const COMPILING_CALL = /\b(?:n?jit|jit\.script|tf\.function)(?:\([^()]*\))?\(\s*(\w+)/g;

export const hasCompilingDecorator = (source: PythonSource, definition: Node): boolean =>
  is(definition.parent, "decorated_definition") &&
  COMPILING_DECORATOR.test(source.text.slice(definition.parent?.start, definition.start));

/** The functions and classes that this file hands to a compiler. */
export const compiledIn = memoize((source: PythonSource): Node[] => {
  const passed = new Set([...source.text.matchAll(COMPILING_CALL)].map(([, name]) => name));
  return source
    .nodes("function_definition", "class_definition")
    .filter((node) => hasCompilingDecorator(source, node) || passed.has(source.textOf(field(node, "name"))));
});

/** Kubeflow and Airflow run these functions from their text, in another process. */
const SHIPS_SOURCE = /^@(dsl\.)?component\b|^@task\.(virtualenv|external_python|docker|kubernetes)\b/;

/** Whether a node is in a function that runs without the other names of its module. */
export function runsAwayFromModule(source: PythonSource, node: Node): boolean {
  const owner = ancestor(node, "function_definition");
  if (!owner) return false;
  return (
    decoratorsOf(source, owner).some((one) => SHIPS_SOURCE.test(one)) || runsAwayFromModule(source, owner)
  );
}
