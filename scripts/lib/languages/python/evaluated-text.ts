import { groupBy, memoize } from "../../system/collections.ts";
import { descendants, field, is, type Node } from "./ast.ts";
import { type Binding, type Scope, scopesOf } from "./scopes.ts";
import type { PythonSource } from "./source.ts";

// DuckDB, Polars, pandas, numexpr and patsy look up the names in a query or a formula among their caller's variables.

const ALWAYS_EVALUATES = /^(sql|sqldf|eval|from_query|dmatri(x|ces)|from_formula|ols|wls|glm|logit|mixedlm)$/;
/** Other libraries have these too, and there they read no variable. */
const MAY_EVALUATE = /^(execute(many)?|query|evaluate|table|read_sql\w*|read_database)$/;
const EVALUATING_LIBRARY = /duckdb|pandas|polars|numexpr|DataFrame|\bdf\b/i;
const TABLES = /\b(?:from|join|describe|summarize|pivot)\s+((?:"?\w+"?(?:\s+(?:as\s+)?\w+)?\s*,\s*)*"?\w+)/gi;
const STARTS_QUERY =
  /\b(select|describe|summarize|pivot)\s|(^|["'])\s*from\s+\w+\s*($|["']|where\b|limit\b)/i;

/** The words that a text, if it holds SQL, may use as the names of tables. */
export function tablesIn(text: string): string[] {
  const spaced = text.replace(/\\[nt]/g, " ");
  if (!STARTS_QUERY.test(spaced)) return [];
  return [...spaced.matchAll(TABLES)].flatMap(([, list = ""]) => list.match(/\w+/g) ?? []);
}

interface Evaluation {
  scope: Scope;
  text: Node;
  isCertain: boolean;
}

const evaluationsOf = memoize((source: PythonSource): Map<Scope, Evaluation[]> => {
  const hasLibrary = EVALUATING_LIBRARY.test(source.text);
  const evaluations = source.nodes("call").flatMap((call) => {
    const callee = field(call, "function");
    const name = source.textOf(field(callee, "attribute") ?? callee);
    const isAlways = ALWAYS_EVALUATES.test(name);
    const [first] = field(call, "arguments")?.children ?? [];
    if (!first || !(isAlways || MAY_EVALUATE.test(name))) return [];
    const text = is(first, "keyword_argument") ? (field(first, "value") as Node) : first;
    return { scope: scopesOf(source).around(call), text, isCertain: isAlways || hasLibrary };
  });
  return groupBy(evaluations, ({ scope }) => scope);
});

/** A function's globals are the module's names, so a call anywhere can read those. */
const evaluationsSeeing = (source: PythonSource, scope: Scope): Evaluation[] =>
  scope.kind === "module"
    ? [...evaluationsOf(source).values()].flat()
    : (evaluationsOf(source).get(scope) ?? []);

const isLiteral = (text: Node): boolean =>
  is(text, "string", "concatenated_string") && descendants(text, "interpolation").length === 0;

/** Whether a call that reads its caller's variables is given text that has this name, or that is made elsewhere. */
export const mayBeEvaluated = (source: PythonSource, { name, scope }: Binding): boolean =>
  evaluationsSeeing(source, scope).some(
    ({ text, isCertain }) =>
      isCertain &&
      (!isLiteral(text) ||
        source
          .textOf(text)
          .split(/\\[nt]|[^\p{L}\p{N}_]/u)
          .includes(name)),
  );

/** Whether a scope runs a query that is made elsewhere, on a connection of any kind. */
export const runsUnseenQuery = (source: PythonSource, scope: Scope): boolean =>
  evaluationsSeeing(source, scope).some(({ text }) => !isLiteral(text));
