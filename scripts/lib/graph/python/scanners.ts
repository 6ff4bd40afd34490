import { posix } from "node:path";
import type { CrossFileIndex } from "../../workspace/index/cross-file.ts";
import { kindOf } from "../../workspace/paths.ts";
import { FROM_IMPORT, filesWith, WORD, withText } from "./words.ts";

const LOADERS = [
  "iter_modules",
  "walk_packages",
  "spec_from_file_location",
  "run_path",
  "import_module",
  "__import__",
];
export const LOADS_COMPUTED_NAME =
  /\b(iter_modules|walk_packages|spec_from_file_location)\(|\b(run_path|import_module|__import__)\((?!\s*["'][\w./-]+["']\s*[,)])/;

function scannersIn(index: CrossFileIndex, folder: string): string[] {
  const word = folder.match(WORD)?.at(-1) ?? "";
  return [...new Set(LOADERS.flatMap((loader) => filesWith(index, "", loader)))].filter((path) => {
    const text = withText(index, path);
    if (!path.endsWith(".py") || kindOf(path) === "test" || !LOADS_COMPUTED_NAME.test(text)) return false;
    // Taking a name from one of the folder's modules is no sign of a search in it.
    return posix.dirname(path) === folder || text.replace(FROM_IMPORT, "$2").match(WORD)?.includes(word);
  });
}

/** The files that load modules by computed names, and are in this module's folder or name it. */
export const scannersOf = (index: CrossFileIndex, path: string): string[] =>
  index.remember(scannersIn, posix.dirname(path)).filter((other) => other !== path);
