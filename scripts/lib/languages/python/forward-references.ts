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

const fieldTypesOf = (definition: Node): Node[] =>
  (field(definition, "body")?.children ?? [])
    .filter((statement) => is(statement, "expression_statement"))
    .flatMap((statement) => descendants(statement, "type").slice(0, 1));

function isQuotingAlias(source: PythonSource, assignment: Node): boolean {
  const value = field(assignment, "right");
  if (/\bTypeAlias$/.test(source.textOf(field(assignment, "type")))) return value !== undefined;
  if (/(^|\.)(TypedDict|NamedTuple)$/.test(source.textOf(field(value, "function")))) return true;
  return (
    is(value, "subscript", "binary_operator") &&
    descendants(assignment, "string").some((text) => is(text.parent, "subscript"))
  );
}

/** The values of aliases that may have a quoted part, as `Prices = list["Decimal"]` does. */
const quotingAliasesIn = (source: PythonSource): Node[] =>
  source.root.children.flatMap(({ children: [first] }) =>
    first && is(first, "assignment") && isQuotingAlias(source, first) ? (field(first, "right") as Node) : [],
  );

/**
 * The names in a module's fields and type aliases that it does not have when it runs. pydantic, `get_type_hints` and
 * their like look for them among the variables of whoever uses the class or the alias.
 */
export const unresolvedTypesIn = memoize((source: PythonSource): string[] => {
  const scopes = scopesOf(source);
  const unboundIn = (type: Node, place: Node): string[] =>
    namesIn(source, type).filter(
      (name) =>
        scopes.lookUp(name, scopes.around(place))?.sites.every((site) => isOnlyForChecker(source, site)) ??
        true,
    );
  const inFields = source
    .nodes("class_definition")
    .flatMap((definition) => fieldTypesOf(definition).flatMap((type) => unboundIn(type, definition)));
  return [...new Set([...inFields, ...quotingAliasesIn(source).flatMap((value) => unboundIn(value, value))])];
});
