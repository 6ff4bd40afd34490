import { type ImportSite, type Member, namedMember, WHOLE_MODULE } from "../imports.ts";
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

const placeOf = (source: PythonSource, { parent }: Node): string =>
  parent ? `${placeOf(source, parent)} ${parent.type} ${source.textOf(field(parent, "name"))}` : "";

export const importSitesOf = (source: PythonSource): ImportSite[] =>
  source.nodes("import_statement", "import_from_statement").flatMap((statement) => {
    const siteOf = (specifier: string, { start, end }: Node, members: Member[]): ImportSite => ({
      specifier,
      start,
      end,
      members,
      isType: false,
      place: () => placeOf(source, statement),
    });
    const items = importsIn(source, statement);
    const from = field(statement, "module_name");
    if (!from)
      return items.map(({ module, item }) => siteOf(module, field(item, "name") ?? item, [WHOLE_MODULE]));
    const members = items.map(({ member = "" }) => namedMember(member));
    return siteOf(items[0]?.module ?? source.textOf(from), from, items.length > 0 ? members : [WHOLE_MODULE]);
  });
