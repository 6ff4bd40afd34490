import { posix } from "node:path";
import { scannedImportsOf } from "../../../../graph/importers.ts";
import { isInLoadedFolder } from "../../../../graph/javascript/entry-points.ts";
import { filesMentioning, WORD } from "../../../../graph/mentions.ts";
import { areOfOneFamily } from "../../../../languages/registry.ts";
import { literalPattern } from "../../../../system/words.ts";
import type { CrossFileIndex } from "../../../../workspace/index/cross-file.ts";
import type { Statement } from "../module.ts";

const LISTS_FILES = /readdir|opendir|glob|\bwalk/i;
const LOADS_COMPUTED_PATH = /\b(import|require)\((?!\s*["'][^"']*["']\s*[,)])/;
const LOADS_FOLDER =
  /import\.meta\.glob|require\.context|autoload|require-?(all|dir)|commandDir|\*\.\{?[cm]?[jt]s\b|\*\.\w+\{\.[jt]s/i;

/** A file that replaces one of a module's exports, which reaches only the code that takes it from that module. */
function filePatching(index: CrossFileIndex, path: string, name: string): string | undefined {
  const word = literalPattern(name);
  const patch = new RegExp(
    `\\b(spyOn|spy|stub|method|replace|replaceProperty|defineProperty)\\(\\s*[^,]+,\\s*["'\`]${word}["'\`]` +
      `|(?<!\\b(this|exports|prototype))\\.${word}\\s*=(?![=>])`,
  );
  return scannedImportsOf(index, path).find((row) => patch.test(index.searchable(row.path)?.text ?? ""))
    ?.path;
}

export function whyNamed(index: CrossFileIndex, path: string, name: string): string | undefined {
  const patcher = filePatching(index, path, name);
  return (
    patcher && `${patcher} may replace \`${name}\` in the exports of ${path}, and relies on its being there`
  );
}

/** Naming a folder is not enough: to find a new file in it, some code must list files and load what it finds. */
export function whyUnwelcome(index: CrossFileIndex, path: string): string | undefined {
  if (!isInLoadedFolder(index, path)) return undefined;
  const loader = index.tree.paths().find((other) => {
    const text = areOfOneFamily(other, path) ? (index.searchable(other)?.text ?? "") : "";
    return LOADS_FOLDER.test(text) || (LISTS_FILES.test(text) && LOADS_COMPUTED_PATH.test(text));
  });
  return loader && `${loader} may load every file in the folder of ${path}`;
}

/** With a query, as in `import("./store.js?2")`, a module is loaded afresh. What it imports is not. */
function fileReloading(index: CrossFileIndex, path: string): string | undefined {
  const name = posix.basename(path);
  const reload = new RegExp(`\\bimport\\(.*\\b${literalPattern(posix.parse(path).name)}(\\.\\w+)?\\?`);
  const words = ["import", ...(name.match(WORD)?.slice(0, 1) ?? [])];
  const suspects = filesMentioning.answer(index, path, words) ?? index.tree.paths();
  return suspects.find(
    (other) => areOfOneFamily(other, path) && reload.test(index.searchable(other)?.text ?? ""),
  );
}

export function whyLocated(index: CrossFileIndex, path: string, { defines }: Statement): string | undefined {
  const reloader = index.remember(fileReloading, path);
  if (reloader) return `${reloader} may reload ${path}, which would not reload the moved code`;
  return defines.map((name) => whyNamed(index, path, name)).find(Boolean);
}
