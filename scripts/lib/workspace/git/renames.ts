import { appendTo } from "../../system/collections.ts";
import { trimmedLines } from "./changed-lines.ts";

const MIN_SHARED = 0.5;
/** A line that many files have, such as `}`, says nothing about which one moved. */
const MAX_FILES_A_LINE = 20;

const tellingLines = (text: string): Set<string> =>
  new Set(trimmedLines(text).filter((line) => /\w/.test(line)));

/**
 * For each new file, the deleted one that it mostly repeats. Git does not look for these among
 * untracked files, so after a plain `mv` every old comment would count as new.
 */
export function findRenames(
  deleted: ReadonlyMap<string, string>,
  added: ReadonlyMap<string, string>,
): Map<string, string> {
  const holders = new Map<string, string[]>();
  const sizes = new Map<string, number>();
  const byText = new Map([...deleted].map(([path, text]) => [text, path]));
  for (const [path, text] of deleted) {
    const lines = tellingLines(text);
    sizes.set(path, lines.size);
    for (const line of lines) appendTo(holders, line, path);
  }

  const renames = new Map<string, string>();
  for (const [path, text] of deleted.size > 0 ? added : []) {
    const lines = tellingLines(text);
    const shared = new Map<string, number>();
    for (const line of lines) {
      const paths = holders.get(line) ?? [];
      for (const old of paths.length > MAX_FILES_A_LINE ? [] : paths)
        shared.set(old, (shared.get(old) ?? 0) + 1);
    }
    const [best, count = 0] = [...shared].sort((a, b) => b[1] - a[1])[0] ?? [];
    const isAlike = best !== undefined && count >= MIN_SHARED * Math.min(lines.size, sizes.get(best) ?? 0);
    const origin = byText.get(text) ?? (isAlike ? best : undefined);
    if (origin !== undefined) renames.set(path, origin);
  }
  return renames;
}
