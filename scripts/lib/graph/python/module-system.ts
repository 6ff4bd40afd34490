import { posix } from "node:path";
import type { Source } from "../../languages/source.ts";
import type { Variable } from "../../languages/symbols.ts";
import { contains } from "../../languages/text.ts";
import type { ModuleSystem } from "../module-system.ts";
import { entryModulesAround, initsAbove, isInLibrary, moduleOf, topPackageOf } from "./packages.ts";
import { guess, resolve } from "./resolve.ts";
import { scan, submoduleOf } from "./scan.ts";

/** Frameworks read variables and subclasses by convention, and `__all__` is there for outside users. */
function mayBeFound(source: Source, { kind, head }: Variable): boolean {
  const isSubclass = source.symbols().classes.some((one) => contains(one.head, head) && one.bases.length > 0);
  return kind === "variable" || isSubclass || source.text.includes("__all__");
}

export const pythonModules: ModuleSystem = {
  resolve,
  guess,
  submoduleOf,
  parentsOf: initsAbove,
  scan,
  namesOf: (_, path) => [posix.basename(moduleOf(`./${path}`))],
  mayReexport: (path, text) => /__init__\.pyi?$/.test(path) || /\bimport \*/.test(text),
  isInLibrary,
  isEntryPoint: (index, path) =>
    isInLibrary(index, path) ||
    entryModulesAround(index, path).some((module) =>
      `/${moduleOf(path)}`.endsWith(`/${module.replaceAll(".", "/")}`),
    ),
  isPrivate: (path) => /(^|\/)_(?!_init__)/.test(path),
  mayBeFound,
  exposesAllNames: true,
  offersImports: (path) => path.endsWith("__init__.py"),
  shippedFolderOf: (index, path) => topPackageOf.answer(index, path) ?? posix.dirname(path),
};
