import { posix } from "node:path";
import { scopesOf } from "../../languages/python/scopes.ts";
import { PythonSource } from "../../languages/python/source.ts";
import { Document } from "../../workspace/document.ts";
import { defineQuery } from "../../workspace/index/cross-file.ts";
import { foldersFromRoot } from "../../workspace/paths.ts";
import { certainFileOfImport, resolve } from "../resolution.ts";
import { withText } from "./words.ts";

const MYPY_SETTINGS = ["mypy.ini", ".mypy.ini", "pyproject.toml", "setup.cfg"];
const WARNS_OF_ANY = /^\[(tool\.)?mypy\](\r?\n(?!\[).*)*?\r?\n(strict|warn_return_any) *= *true/im;
const MYPY_SECTION = /^\[(tool\.)?mypy\](\r?\n(?!\[).*)*/m;
const NEEDS_ANNOTATIONS = /^(strict|warn_return_any|disallow_(untyped|incomplete)_\w+) *= *true/im;

/** The plain module, not a package, that an import certainly means: a relative one, or one beside a script. */
export const fileOfModule = defineQuery("python-module", (index, importer: string, module: string) => {
  const file = certainFileOfImport.answer(index, importer, module);
  return file === undefined || posix.basename(file) === "__init__.py" ? null : file;
});

/** The files of the repository that an import may load. */
export const candidatesOfModule = defineQuery(
  "python-module-candidates",
  (index, importer: string, module: string) => resolve(index, importer, module).candidates,
);

/** Whether mypy is set to reject a returned value of type `Any` in a file. */
export const hasStrictMypy = defineQuery("python-strict-mypy", (index, path: string) =>
  foldersFromRoot(path).some((folder) =>
    MYPY_SETTINGS.some((name) => WARNS_OF_ANY.test(withText(index, posix.join(folder, name)))),
  ),
);

/** What the project's settings for mypy ask of a function: nothing, that its types fit, or also that it has annotations. */
export const mypyDemands = defineQuery("python-mypy-demands", (index, path: string) => {
  const settings = foldersFromRoot(path)
    .flatMap((folder) => MYPY_SETTINGS.map((name) => withText(index, posix.join(folder, name))))
    .flatMap((text) => MYPY_SECTION.exec(text)?.[0] ?? []);
  if (settings.length === 0) return "nothing";
  return settings.some((text) => NEEDS_ANNOTATIONS.test(text)) ? "annotations" : "types";
});

/** Whether the file read one of its module's names before any edit of this run. */
export const wasReadAtFirst = defineQuery("python-was-read", ({ tree }, path: string, name: string) => {
  const original = tree.original(path);
  if (!(original instanceof Document) || original === tree.document(path)) return false;
  const source = tree.parse(path, original);
  return (
    source instanceof PythonSource && scopesOf(source).module.bindings.get(name)?.references[0] !== undefined
  );
});
