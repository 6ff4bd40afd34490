import { scannedImportsOf } from "../../../../graph/importers.ts";
import { isInLoadedFolder } from "../../../../graph/javascript/entry-points.ts";
import { literalPattern } from "../../../../system/words.ts";
import type { CrossFileIndex } from "../../../../workspace/index/cross-file.ts";
import type { Statement } from "../module.ts";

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

export const whyUnwelcome = (index: CrossFileIndex, path: string): string | undefined =>
  isInLoadedFolder(index, path) ? `some code may load every file in the folder of ${path}` : undefined;

export const whyLocated = (index: CrossFileIndex, path: string, { defines }: Statement): string | undefined =>
  defines.map((name) => whyNamed(index, path, name)).find(Boolean);
