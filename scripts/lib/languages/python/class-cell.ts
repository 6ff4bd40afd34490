import { memoize } from "../../system/collections.ts";
import { contains, overlapping, type Span } from "../text.ts";
import { ancestor, field, type Node } from "./ast.ts";
import type { PythonSource } from "./source.ts";

// Python gives a method `__class__` only if `super` or `__class__` is written in it, even where it never runs.
// A `super` that is called by another name needs that.

const mentionsIn = memoize((source: PythonSource): Node[] =>
  /super|__class__/.test(source.text)
    ? source
        .nodes("identifier")
        .filter((node) => node.field !== "attribute" && /^(super|__class__)$/.test(source.textOf(node)))
    : [],
);

const mentionsInBody = (source: PythonSource, definition: Node): Node[] =>
  overlapping(mentionsIn(source), field(definition, "body") ?? definition);

export const hasClassCell = (source: PythonSource, definition: Node): boolean =>
  mentionsInBody(source, definition).length > 0;

/** Whether `super` and `__class__` are never passed on, so that code which needs the cell also asks for it. */
export const onlyCallsSuper = (source: PythonSource): boolean =>
  mentionsIn(source).every((node) => node.field === "function" && source.textOf(node) === "super");

/** Whether the function around `first` would lose its `__class__` with this code. */
export function holdsClassCell(source: PythonSource, first: Node, code: Span): boolean {
  const owner = ancestor(first, "function_definition");
  const mentions = owner ? mentionsInBody(source, owner) : [];
  return mentions.length > 0 && mentions.every((mention) => contains(code, mention));
}
