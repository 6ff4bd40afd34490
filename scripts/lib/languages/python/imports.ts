import { field, fields, is, type Node, statementOf } from "./ast.ts";
import type { PythonSource } from "./source.ts";

/** One name that an import statement brings in. */
export interface Imported {
  statement: Node;
  /** The item in the statement's list. */
  item: Node;
  /** The module that the statement names, with the dots of a relative import. */
  module: string;
  /** What `from` takes out of the module. */
  member: string | undefined;
}

function importedAs(source: PythonSource, item: Node): Imported {
  const statement = statementOf(item);
  const pathOf = (node: Node | undefined): string => source.textOf(node).replace(/[\s\\]/g, "");
  const name = pathOf(is(item, "aliased_import") ? field(item, "name") : item);
  if (is(statement, "import_statement")) return { statement, item, module: name, member: undefined };
  return { statement, item, module: pathOf(field(statement, "module_name")), member: name };
}

export const importsIn = (source: PythonSource, statement: Node): Imported[] =>
  fields(statement, "name").map((item) => importedAs(source, item));

/** The identifier that an item binds: `a` in `import a.b`, and `c` in `import a.b as c`. */
export const boundBy = ({ item }: Imported): Node => field(item, "alias") ?? (item.children[0] as Node);
