import { posix } from "node:path";
import { is, keyName, type Node, stringValue } from "../languages/javascript/ast.ts";
import { requiredBy } from "../languages/javascript/loading.ts";
import { JavaScriptSource } from "../languages/javascript/source.ts";
import { field } from "../languages/python/ast.ts";
import { importsIn as namesImportedBy } from "../languages/python/imports.ts";
import { PythonSource } from "../languages/python/source.ts";
import { languageOf } from "../languages/registry.ts";
import type { Source } from "../languages/source.ts";
import { type CrossFileIndex, defineQuery, type FactKind } from "./cross-file.ts";
import { resolve } from "./javascript-modules.ts";

export interface Import {
  specifier: string;
  /** What it takes by name. Empty when it takes the module whole. */
  names: string[];
  /** It is erased before the program runs. */
  isType: boolean;
}

/** An import, with the file of the repository that it means, if any. */
export interface Link extends Import {
  from: string;
  to: string | undefined;
}

function namesTakenFrom(call: Node): string[] {
  const { parent } = call;
  if (is(parent, "MemberExpression")) return [keyName(parent.property, parent.computed) ?? []].flat();
  if (!is(parent, "VariableDeclarator") || !is(parent.id, "ObjectPattern")) return [];
  return parent.id.properties.flatMap((one) => (is(one, "Property") && keyName(one.key, one.computed)) || []);
}

function javaScriptImports(source: JavaScriptSource): Import[] {
  const declared = source
    .nodes("ImportDeclaration", "ExportNamedDeclaration", "ExportAllDeclaration")
    .flatMap((node): Import[] => {
      const specifiers: Node[] = "specifiers" in node ? node.specifiers : [];
      const names = specifiers.flatMap((one) => {
        if (is(one, "ImportSpecifier")) return keyName(one.imported) ?? [];
        return is(one, "ExportSpecifier") ? (keyName(one.local) ?? []) : [];
      });
      const isType = (is(node, "ImportDeclaration") ? node.importKind : node.exportKind) === "type";
      return node.source ? [{ specifier: node.source.value, names, isType }] : [];
    });
  const called = source.nodes("CallExpression", "ImportExpression").flatMap((node) => {
    const specifier = is(node, "ImportExpression") ? stringValue(node.source) : requiredBy(source, node);
    return specifier === undefined ? [] : { specifier, names: namesTakenFrom(node), isType: false };
  });
  return [...declared, ...called];
}

const pythonImports = (source: PythonSource): Import[] =>
  source.nodes("import_statement", "import_from_statement").flatMap((statement): Import[] => {
    const items = namesImportedBy(source, statement);
    if (statement.type === "import_statement")
      return items.map(({ module }) => ({ specifier: module, names: [], isType: false }));
    const specifier = items[0]?.module ?? source.textOf(field(statement, "module_name"));
    return [{ specifier, names: items.flatMap(({ member }) => member ?? []), isType: false }];
  });

export function importsIn(source: Source): Import[] {
  if (source instanceof JavaScriptSource) return javaScriptImports(source);
  return source instanceof PythonSource ? pythonImports(source) : [];
}

const imports: FactKind<Import[]> = { name: "imports", extract: importsIn };

const isPython = (path: string): boolean => languageOf(path)?.family === "python";

const foldersAbove = (path: string): string[] =>
  posix.dirname(path) === "." ? ["."] : [posix.dirname(path), ...foldersAbove(posix.dirname(path))];

export const isPythonPackage = ({ tree }: CrossFileIndex, folder: string): boolean =>
  tree.read(posix.join(folder, "__init__.py")) !== undefined;

/** Python's path is not written down, so any folder around the importer that is no package may be on it. */
function resolvePython(index: CrossFileIndex, from: string, module: string): string | undefined {
  const [, dots = "", dotted = ""] = /^(\.*)(.*)$/.exec(module) ?? [];
  const folders = foldersAbove(from);
  const roots = dots
    ? folders.slice(dots.length - 1, dots.length)
    : folders
        .filter((folder) => folder === "." || !isPythonPackage(index, folder))
        .flatMap((folder) => [folder, posix.join(folder, "src")]);
  return roots
    .map((root) => posix.join(root, dotted.replaceAll(".", "/")))
    .flatMap((stem) => [posix.join(stem, "__init__.py"), ...(dotted ? [`${stem}.py`] : [])])
    .find((path) => index.tree.document(path));
}

/** The file of the repository that a specifier means. */
export const fileOfImport = defineQuery("file-of-import", (index, from: string, specifier: string) =>
  isPython(from) ? resolvePython(index, from, specifier) : resolve(index, from, specifier),
);

/** What a file imports. In Python, `from a import b` may also load the module `a.b`. */
export const linksFrom = defineQuery("links-from", (index, from: string): Link[] =>
  (index.facts(imports, from) ?? []).flatMap((imported): Link[] => {
    const { specifier, names } = imported;
    const linkTo = (wanted: string, taken: string[]): Link => ({
      ...imported,
      specifier: wanted,
      names: taken,
      from,
      to: fileOfImport.answer(index, from, wanted),
    });
    if (!isPython(from)) return [linkTo(specifier, names)];
    const asModule = (name: string): Link => linkTo(`${specifier.replace(/[^.]$/, "$&.")}${name}`, []);
    const plain = names.filter((name) => !asModule(name).to);
    const submodules = names.map(asModule).filter(({ to }) => to);
    return plain.length === 0 && submodules.length > 0
      ? submodules
      : [linkTo(specifier, plain), ...submodules];
  }),
);

/** The imports of a file by others. Only those that have its name in their text are parsed. */
export const linksTo = defineQuery("links-to", (index, path: string): Link[] => {
  const { name } = posix.parse(path);
  const word = /^(index|__init__)$/.test(name) ? "" : name;
  const family = languageOf(path)?.family;
  return index.tree
    .paths()
    .filter((other) => other !== path && family !== undefined && languageOf(other)?.family === family)
    .filter(
      (other) => !index.eligibility.whyExcluded(other) && index.tree.document(other)?.text.includes(word),
    )
    .flatMap((other) => linksFrom.answer(index, other).filter(({ to }) => to === path));
});

/** Whether loading one file can, through any chain of imports, load another, or itself again. */
export const leadsTo = defineQuery("leads-to", (index, start: string, goal: string): boolean => {
  const loadedBy = (path: string): string[] =>
    linksFrom.answer(index, path).flatMap(({ to, isType }) => (to && !isType ? to : []));
  const reached = new Set(loadedBy(start));
  for (const path of reached) for (const next of loadedBy(path)) reached.add(next);
  return reached.has(goal);
});
