import {
  ancestor,
  descendants,
  field,
  is,
  isStringStatement,
  type Node,
  statementOf,
} from "../../../../languages/python/ast.ts";
import { mayBeNamedFromAfar, stringsNaming } from "../../../../languages/python/named-in-text.ts";
import type { Binding } from "../../../../languages/python/scopes.ts";
import type { PythonSource } from "../../../../languages/python/source.ts";
import { memoize } from "../../../../system/collections.ts";

const RUNS_QUERY = /\b(eval|evaluate|query|sql|execute|table)\(/;
/** Such an object cleans up as soon as no variable holds it. */
const CLEANS_UP = /Temporary\w*$|\b(open|create_task|ensure_future)$/;

const hasFinalisers = memoize(({ text }: PythonSource): boolean => /__del__|weakref|getrefcount/.test(text));

/** Whether a string in a variable's own function has its name, other than a docstring or an error's message. */
export const isNamedInData = (source: PythonSource, { name, scope }: Binding): boolean =>
  stringsNaming(source, name, scope.node).some(
    (content) => !isStringStatement(statementOf(content)) && !ancestor(content, "raise_statement"),
  );

/** Libraries such as pandas and DuckDB look the words of a query up among their caller's variables. */
export function mayBeQueried(source: PythonSource, binding: Binding): boolean {
  const signs = [
    isNamedInData(source, binding),
    mayBeNamedFromAfar(source, binding.name),
    RUNS_QUERY.test(source.textOf(binding.scope.node)),
  ];
  return signs.filter(Boolean).length > 1;
}

/** Whether a variable may be there to decide when its value is collected. */
export function mayKeepAlive(source: PythonSource, { sites, references }: Binding): boolean {
  const values = sites.flatMap(({ kind, identifier }): Node | [] =>
    kind === "assignment" ? (field(identifier.parent, "right") ?? []) : [],
  );
  const lastRead = references.at(-1)?.identifier.start;
  if (values.some((value) => is(value, "none") && lastRead !== undefined && value.start > lastRead))
    return true;
  return values
    .filter((value) => descendants(value, "call").length > 0)
    .some(
      (value) =>
        lastRead === undefined ||
        hasFinalisers(source) ||
        CLEANS_UP.test(source.textOf(field(value, "function"))),
    );
}
