import { posix } from "node:path";
import { moduleNameOf } from "../../languages/python/named-in-text.ts";
import { scopesOf } from "../../languages/python/scopes.ts";
import { PythonSource } from "../../languages/python/source.ts";
import { isStandardName } from "../../languages/python/standard-library.ts";
import { type CrossFileIndex, defineQuery, type TableKind } from "../../project/cross-file.ts";
import { Document } from "../../project/document.ts";
import { foldersFromRoot } from "../../project/paths.ts";
import { withText } from "./words.ts";

const MYPY_SETTINGS = ["mypy.ini", ".mypy.ini", "pyproject.toml", "setup.cfg"];
const WARNS_OF_ANY = /^\[(tool\.)?mypy\](\r?\n(?!\[).*)*?\r?\n(strict|warn_return_any) *= *true/im;
const IMPORTABLE = /\.(py[cdx]?|so)$/;

const modulesByName: TableKind<string, { path: string }> = {
  rowsOf: (_, path) => (IMPORTABLE.test(path) ? [[moduleNameOf(path).replace(/\..*/, ""), { path }]] : []),
};

const exists = (index: CrossFileIndex, path: string): boolean => index.tree.read(path) !== undefined;

const isPackage = (index: CrossFileIndex, folder: string): boolean =>
  exists(index, posix.join(folder, "__init__.py"));

/** The folder that would have to be on the path for a module's file to be found. */
const folderOf = (path: string): string => posix.dirname(path.replace(/\/__init__\.\w+$/, ""));

/** Whether the repository has a module that `import name` could find ahead of the standard one. */
export const isShadowed = defineQuery("python-shadowed", (index, importer: string, name: string) =>
  index
    .lookUp(modulesByName, name)
    .map(({ path }) => folderOf(path))
    .some((folder) => folder === posix.dirname(importer) || !isPackage(index, folder)),
);

/** Whether a file is in a package, or under `src/`, where one needs no `__init__.py`. */
export const isPackaged = defineQuery(
  "python-packaged",
  (index, path: string) => /(^|\/)src\//.test(path) || isPackage(index, posix.dirname(path)),
);

/** The plain module, not a package, that an import certainly means: a relative one, or one beside a script. */
export const fileOfModule = defineQuery("python-module", (index, importer: string, module: string) => {
  const [, dots = "", dotted = ""] = /^(\.*)(.*)$/.exec(module) ?? [];
  const stem = dotted.replaceAll(".", "/");
  const own = posix.dirname(importer);
  let root = own;
  while (!dots && root !== "." && isPackage(index, root)) root = posix.dirname(root);
  const path = posix.join(root, "../".repeat(Math.max(dots.length - 1, 0)), stem);
  const isPlain = stem && !path.startsWith("..") && exists(index, `${path}.py`) && !isPackage(index, path);
  return isPlain ? `${path}.py` : null;
});

/** Whether mypy is set to reject a returned value of type `Any` in a file. */
export const hasStrictMypy = defineQuery("python-strict-mypy", (index, path: string) =>
  foldersFromRoot(path).some((folder) =>
    MYPY_SETTINGS.some((name) => WARNS_OF_ANY.test(withText(index, posix.join(folder, name)))),
  ),
);

/** Whether the file read one of its module's names before any edit of this run. */
export const wasReadAtFirst = defineQuery("python-was-read", ({ tree }, path: string, name: string) => {
  const original = tree.original(path);
  if (!(original instanceof Document) || original === tree.document(path)) return false;
  const source = tree.parse(path, original);
  return (
    source instanceof PythonSource && scopesOf(source).module.bindings.get(name)?.references[0] !== undefined
  );
});

/** Whether a file is part of a copy of a standard module, whose private names the interpreter and its library use. */
export function standsInForStandard(index: CrossFileIndex, path: string): boolean {
  let [name, folder] = [moduleNameOf(path), folderOf(path)];
  while (folder !== "." && isPackage(index, folder))
    [name, folder] = [posix.basename(folder), posix.dirname(folder)];
  return isStandardName(name) && (folder === "." || /^(src|lib|python[\d.]*)$/i.test(posix.basename(folder)));
}
