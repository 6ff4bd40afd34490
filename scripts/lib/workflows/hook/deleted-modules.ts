import { posix } from "node:path";
import type { Diagnostic } from "../../../../schemas/hook.ts";
import { onlyNew } from "../../diagnostics/novelty.ts";
import { groupBy } from "../../system/collections.ts";
import { addedLines } from "../../workspace/git/changed-lines.ts";
import type { TurnChange } from "./change.ts";

// Pyright resolves imports on the disk alone, so even in the past it misses a module that has been
// deleted or moved since. That past has errors that were not there, and lacks those that need the
// module's types.

const UNRESOLVED =
  /^(?:Import )?"([\w.]+)" (could not be resolved|is unknown import symbol|is not a known attribute of module)/;

function missTest(change: TurnChange): (diagnostic: Diagnostic) => boolean {
  const deleted = [...change.versions.keys()].filter((path) => change.hasDeleted(path));
  const names = new Set(deleted.map((path) => posix.basename(path.replace(/(\/__init__)?\.pyi?$/, ""))));
  return ({ message }) => (UNRESOLVED.exec(message)?.[1]?.split(".") ?? []).some((name) => names.has(name));
}

/** What a server's two answers show to be new, and the files with problems that could be old or new. */
export function compareAnswers(
  { before, now }: { before: Diagnostic[]; now: Diagnostic[] },
  change: TurnChange,
): { fresh: Diagnostic[]; undecided: string[] } {
  const missesDeleted = missTest(change);
  const unexcused = onlyNew(
    before.filter((one) => !missesDeleted(one)),
    now,
    change,
  );
  const missing = before.filter(missesDeleted).map(({ file }) => file);
  const byFile = groupBy(unexcused, ({ file }) => file);
  const blind = new Set([...missing, ...change.importersOf(missing, (path) => byFile.has(path))]);
  const doubtful = new Set(
    [...byFile].flatMap(([file, own]) => {
      const origin = change.originOf(file);
      if (!blind.has(file) && !blind.has(origin)) return [];
      const added = new Set(addedLines(change.textBefore(origin), change.textNow(file)));
      return own.filter(({ line, message }) => !added.has(line) && !UNRESOLVED.test(message));
    }),
  );
  return {
    fresh: unexcused.filter((one) => !doubtful.has(one)),
    undecided: [...new Set([...doubtful].map(({ file }) => file))],
  };
}
