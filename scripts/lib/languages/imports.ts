import { is, keyName, type Node, stringValue } from "./javascript/ast.ts";
import { requiredBy } from "./javascript/loading.ts";
import { JavaScriptSource } from "./javascript/source.ts";
import { field, type Node as PythonNode } from "./python/ast.ts";
import { importsIn as namesImportedBy } from "./python/imports.ts";
import { PythonSource } from "./python/source.ts";
import type { Source } from "./source.ts";

/** Something that an import takes out of a module. */
interface Member {
  name: string;
  /** False for `*`, and for a default import, whose names are the importer's own. */
  isNamed: boolean;
  isType: boolean;
}

/** One place where a file loads a module, in any language. */
export interface ImportSite {
  specifier: string;
  members: Member[];
  /** It is erased before the program runs. */
  isType: boolean;
  /** The constructs around it, which decide whether it runs. Empty for a declaration, which always does. */
  place(): string;
}

const WHOLE: Member = { name: "*", isNamed: false, isType: false };

const named = (name: string, isType = false): Member => ({ name, isNamed: true, isType });

function memberOf(specifier: Node): Member {
  if (is(specifier, "ImportSpecifier"))
    return named(keyName(specifier.imported) ?? "", specifier.importKind === "type");
  if (is(specifier, "ExportSpecifier"))
    return named(keyName(specifier.local) ?? "", specifier.exportKind === "type");
  return is(specifier, "ImportDefaultSpecifier") ? { ...WHOLE, name: "default" } : WHOLE;
}

function namesTakenFrom({ parent }: Node): string[] {
  if (is(parent, "MemberExpression")) return [keyName(parent.property, parent.computed) ?? []].flat();
  if (!is(parent, "VariableDeclarator") || !is(parent.id, "ObjectPattern")) return [];
  return parent.id.properties.flatMap((one) => (is(one, "Property") && keyName(one.key, one.computed)) || []);
}

function javaScriptPlace({ parent }: Node): string {
  if (!parent) return "";
  const name = is(parent, "FunctionDeclaration") ? parent.id?.name : "";
  return `${javaScriptPlace(parent)} ${parent.type} ${name}`;
}

function javaScriptSites(source: JavaScriptSource): ImportSite[] {
  const declared = source
    .nodes("ImportDeclaration", "ExportNamedDeclaration", "ExportAllDeclaration")
    .flatMap((node): ImportSite[] => {
      const members = "specifiers" in node ? node.specifiers.map(memberOf) : [WHOLE];
      const isType = (is(node, "ImportDeclaration") ? node.importKind : node.exportKind) === "type";
      return node.source ? [{ specifier: node.source.value, members, isType, place: () => "" }] : [];
    });
  const called = source.nodes("CallExpression", "ImportExpression").flatMap((node): ImportSite[] => {
    const specifier = is(node, "ImportExpression") ? stringValue(node.source) : requiredBy(source, node);
    if (specifier === undefined) return [];
    const members = namesTakenFrom(node).map((name) => named(name));
    return [{ specifier, members, isType: false, place: () => javaScriptPlace(node) }];
  });
  return [...declared, ...called];
}

const pythonPlace = (source: PythonSource, { parent }: PythonNode): string =>
  parent ? `${pythonPlace(source, parent)} ${parent.type} ${source.textOf(field(parent, "name"))}` : "";

const pythonSites = (source: PythonSource): ImportSite[] =>
  source.nodes("import_statement", "import_from_statement").flatMap((statement): ImportSite[] => {
    const items = namesImportedBy(source, statement);
    const site = { members: [WHOLE], isType: false, place: () => pythonPlace(source, statement) };
    if (statement.type === "import_statement")
      return items.map(({ module }) => ({ ...site, specifier: module }));
    const [first] = items;
    if (!first) return [{ ...site, specifier: source.textOf(field(statement, "module_name")) }];
    return [{ ...site, specifier: first.module, members: items.map(({ member = "" }) => named(member)) }];
  });

export function importSitesIn(source: Source): ImportSite[] {
  if (source instanceof JavaScriptSource) return javaScriptSites(source);
  return source instanceof PythonSource ? pythonSites(source) : [];
}
