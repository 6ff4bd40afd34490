import { memoize } from "../../system/collections.ts";
import { ancestor, descendants, field, is, type Node } from "./ast.ts";
import { type Site, scopesOf } from "./scopes.ts";
import type { PythonSource } from "./source.ts";

const NAME = /(?<![\p{L}\p{N}_.])[\p{L}_][\p{L}\p{N}_]*/gu;

/** Whether a name is bound under `if TYPE_CHECKING:`, and so not when the code runs. */
export function isOnlyForChecker(source: PythonSource, { identifier }: Site): boolean {
  for (let outer = ancestor(identifier, "block"); outer; outer = ancestor(outer, "block"))
    if (/^(\w+\.)?TYPE_CHECKING$/.test(source.textOf(field(outer.parent, "condition")))) return true;
  return false;
}

function namesIn(source: PythonSource, annotation: Node): string[] {
  return (
    source
      .textOf(annotation)
      .replace(/\bLiteral\[[^\]]*\]/g, "")
      .match(NAME) ?? []
  );
}

/**
 * The names in the annotations of a module's fields that it does not have when it runs. pydantic and its like
 * look for them among the variables of whoever first uses the class.
 */
export const unresolvedFieldTypes = memoize((source: PythonSource): string[] => {
  const scopes = scopesOf(source);
  const names = source.nodes("class_definition").flatMap((definition) => {
    const annotations = (field(definition, "body")?.children ?? [])
      .filter((statement) => is(statement, "expression_statement"))
      .flatMap((statement) => descendants(statement, "type").slice(0, 1));
    const isUnbound = (name: string): boolean =>
      scopes.lookUp(name, scopes.around(definition))?.sites.every((site) => isOnlyForChecker(source, site)) ??
      true;
    return annotations.flatMap((annotation) => namesIn(source, annotation)).filter(isUnbound);
  });
  return [...new Set(names)];
});
