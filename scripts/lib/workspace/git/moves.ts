import { join, posix } from "node:path";
import { readIfPresent, statIfPresent } from "../../system/files.ts";
import type { Document } from "../document.ts";

const EXECUTABLE = 0o111;

interface Text {
  path: string;
  lines: ReadonlySet<string>;
  isScript: boolean;
}

const textOf = (path: string, text: string): Text => ({
  path,
  lines: new Set(text.split("\n").flatMap((line) => line.trim() || [])),
  isScript: text.startsWith("#!"),
});

/** The lines that two files share. Their names break a tie. */
const likeness = (one: Text, other: Text): number =>
  [...one.lines].filter((line) => other.lines.has(line)).length +
  (posix.basename(one.path) === posix.basename(other.path) ? 0.5 : 0);

/**
 * The modes of the files that some new versions create, where undefined deletes a file. Each takes that of the
 * deleted file which it is most like. Of the parts of a script, only the one with the `#!` can be run.
 */
export function modesOfMoved(
  root: string,
  versions: Iterable<readonly [string, Document | undefined]>,
): Map<string, number> {
  const created: Text[] = [];
  const deleted: (Text & { mode: number })[] = [];
  for (const [path, document] of versions) {
    const stats = statIfPresent(join(root, path));
    if (document && !stats) created.push(textOf(path, document.text));
    if (!document && stats?.isFile())
      deleted.push({ ...textOf(path, String(readIfPresent(join(root, path)))), mode: stats.mode });
  }
  const isOneMove = created.length === 1 && deleted.length === 1;
  const modes = new Map<string, number>();
  for (const file of created) {
    const [best] = deleted
      .map((origin) => ({ ...origin, score: likeness(file, origin) }))
      .sort((a, b) => b.score - a.score);
    if (!best || (best.score === 0 && !isOneMove)) continue;
    const isMerePart = best.isScript && !file.isScript && !isOneMove;
    modes.set(file.path, isMerePart ? best.mode & ~EXECUTABLE : best.mode);
  }
  return modes;
}
