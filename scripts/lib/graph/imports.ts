import { posix } from "node:path";
import { importSitesIn } from "../languages/imports.ts";
import { languageOf } from "../languages/registry.ts";
import type { Source } from "../languages/source.ts";
import { type CrossFileIndex, defineQuery, type FactKind } from "../project/cross-file.ts";
import { foldersFromRoot } from "../project/paths.ts";
import { resolve } from "./javascript/loading.ts";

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

export const importsIn = (source: Source): Import[] =>
  importSitesIn(source).map(({ specifier, members, isType }) => ({
    specifier,
    names: members.filter(({ isNamed }) => isNamed).map(({ name }) => name),
    isType,
  }));

const imports: FactKind<Import[]> = { name: "imports", extract: importsIn };

const isPython = (path: string): boolean => languageOf(path)?.family === "python";

export const isPythonPackage = ({ tree }: CrossFileIndex, folder: string): boolean =>
  tree.read(posix.join(folder, "__init__.py")) !== undefined;

/** Python's path is not written down, so any folder around the importer that is no package may be on it. */
function resolvePython(index: CrossFileIndex, from: string, module: string): string | undefined {
  const [, dots = "", dotted = ""] = /^(\.*)(.*)$/.exec(module) ?? [];
  const folders = foldersFromRoot(from).reverse();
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
