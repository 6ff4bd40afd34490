import { ancestor, isStringStatement, type Node, statementOf } from "./ast.ts";
import { mayBeEvaluated } from "./evaluated-text.ts";
import { isNamedAsTable, mayBeNamedFromAfar, stringsNaming } from "./named-in-text.ts";
import type { Binding } from "./scopes.ts";
import type { PythonSource } from "./source.ts";

/** pandas and numexpr may take any word of a formula for a variable. DuckDB does that only with a table's name. */
const RUNS_FORMULA = /\b(eval|evaluate|query|table)\(/;
const RUNS_SQL = /\b(sql|execute)\(/;

const stringsOf = (source: PythonSource, { name, scope }: Binding): Node[] =>
  stringsNaming(source, name, scope.node).filter(
    (content) => !isStringStatement(statementOf(content)) && !ancestor(content, "raise_statement"),
  );

/** Whether a string in a variable's own function has its name, other than a docstring or an error's message. */
export const isNamedInData = (source: PythonSource, binding: Binding): boolean =>
  stringsOf(source, binding).length > 0;

/** Whether a string may put a name where SQL has a table, whole or as a piece. */
function mayNameTable(source: PythonSource, content: Node, name: string): boolean {
  const [text, string] = [source.textOf(content), content.parent as Node];
  if (text.trim() === name) return string.field !== "key" && string.field !== "subscript";
  return (
    isNamedAsTable(source, name) ||
    new RegExp(`(^\\W*|\\b(from|join)\\W+)${name}(\\W*$|\\s+\\w)`, "i").test(text)
  );
}

/** Libraries such as pandas and DuckDB look the words of a query up among their caller's variables. */
export function mayBeQueried(source: PythonSource, binding: Binding): boolean {
  const { name, scope } = binding;
  const [code, strings] = [source.textOf(scope.node), stringsOf(source, binding)];
  if (mayBeEvaluated(source, binding)) return true;
  if (RUNS_FORMULA.test(code)) return strings.length > 0 || mayBeNamedFromAfar(source, name);
  if (strings.some((content) => new RegExp(`([{$@]|%\\()${name}\\b`).test(source.textOf(content))))
    return true;
  return RUNS_SQL.test(code) && strings.some((content) => mayNameTable(source, content, name));
}
