import { posix } from "node:path";
import type { ModuleSystem } from "../module-system.ts";
import { entriesAround, initsAbove, isInLibrary, moduleOf, topPackageOf } from "./packages.ts";
import { guess, resolve } from "./resolve.ts";
import { scan, submoduleOf } from "./scan.ts";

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
    entriesAround(index, path).some(({ module }) =>
      `/${moduleOf(path)}`.endsWith(`/${module.replaceAll(".", "/")}`),
    ),
  isPrivate: (path) => /(^|\/)_(?!_init__)/.test(path),
  exposesAllNames: true,
  offersImports: (path) => path.endsWith("__init__.py"),
  shippedFolderOf: (index, path) => topPackageOf.answer(index, path) ?? posix.dirname(path),
};
