import { WORD } from "../../../../graph/mentions.ts";
import {
  ancestor,
  descendants,
  field,
  is,
  isStringStatement,
  type Node,
  statementOf,
} from "../../../../languages/python/ast.ts";
import { isInFunctionBody } from "../../../../languages/python/definitions.ts";
import {
  isNamedAsTable,
  mayBeNamedFromAfar,
  stringsNaming,
} from "../../../../languages/python/named-in-text.ts";
import type { Binding } from "../../../../languages/python/scopes.ts";
import type { PythonSource } from "../../../../languages/python/source.ts";
import { cleansUpWhenDropped } from "../../../../languages/python/values.ts";
import { memoize } from "../../../../system/collections.ts";

/** pandas and numexpr may take any word of a formula for a variable. DuckDB does that only with a table's name. */
const RUNS_FORMULA = /\b(eval|evaluate|query|table)\(/;
const RUNS_SQL = /\b(sql|execute)\(/;
const SEES_LIFETIMES = /__del__|weakref|\bWeak[A-Z]|getrefcount/;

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
  if (RUNS_FORMULA.test(code)) return strings.length > 0 || mayBeNamedFromAfar(source, name);
  if (strings.some((content) => new RegExp(`([{$@]|%\\()${name}\\b`).test(source.textOf(content))))
    return true;
  return RUNS_SQL.test(code) && strings.some((content) => mayNameTable(source, content, name));
}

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

/** Whether a variable may be there to decide when its value is collected. */
export function mayKeepAlive(source: PythonSource, { sites, references, scope }: Binding): boolean {
  const values = sites
    .flatMap(({ kind, identifier }): Node | [] =>
      kind === "assignment" ? (field(identifier.parent, "right") ?? []) : [],
    )
    .filter((value) => descendants(value, "call").length > 0);
  if (values.length === 0) return false;
  if (references.length === 0 || values.some((value) => cleansUpWhenDropped(source, value))) return true;
  if (!SEES_LIFETIMES.test(source.text)) return false;
  const uses = [
    ...values,
    ...references.flatMap(({ identifier }) => ancestor(identifier, "call", "assignment") ?? []),
  ];
  return (
    SEES_LIFETIMES.test(source.textOf(scope.node)) ||
    uses.some((use) => concernsLifetimes(source.textOf(use), lifetimeNamesIn(source)))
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
