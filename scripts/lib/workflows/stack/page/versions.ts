// What a page says of the versions before it.
import type { Version } from "../../../../../schemas/stack.ts";
import type { Comparison, Trace } from "../../../web/review-shared/data.ts";
import { changesBetween } from "../../../workspace/git/changes.ts";
import type { History } from "../git/history.ts";
import { withRenames } from "../git/renames.ts";
import { replay } from "../git/replay.ts";
import type { Diffs } from "./diffs.ts";

type Ends = Pick<Version, "number" | "base" | "tip">;

/** After a rebase, the earlier version is rebased too, so that what the base gained is on both sides. */
export async function changesSince(
  history: History,
  diffs: Diffs,
  earlier: Ends,
  current: Ends,
): Promise<Comparison> {
  const version = earlier.number;
  if (earlier.base === current.base) return { version, files: await diffs.between(earlier.tip, current.tip) };
  const { tree, conflicts } = await replay(history, earlier, current.base);
  return { version, files: await diffs.between(tree, current.tip), rebase: { conflicts } };
}

/** For each file that an earlier version showed and that has changed since. The versions come newest first. */
export async function tracesFrom(
  history: History,
  diffs: Diffs,
  earlier: readonly Ends[],
  current: Ends,
): Promise<Trace[]> {
  const traces = new Map<string, Trace>();
  for (const version of earlier) {
    const shown = new Set(changesBetween(history.root, version.base, version.tip).map(({ path }) => path));
    for (const [side, end] of [
      ["new", "tip"],
      ["old", "base"],
    ] as const) {
      if (version[end] === current[end]) continue;
      const changes = changesBetween(history.root, version[end], current[end]);
      for (const { origin, path, before, after } of await withRenames(history, changes, (one) =>
        shown.has(one),
      )) {
        const key = `${side} ${before?.id} ${origin.path} ${path}`;
        if (!before || !after || traces.has(key)) continue;
        diffs.addText(after);
        traces.set(key, {
          version: version.number,
          side,
          from: { path: origin.path, blob: before.id },
          to: { path, blob: after.id },
          // Code that was only indented differently is still the same code.
          edits: history.editsOf({ before, after }, { ignoresSpaces: true }),
        });
      }
    }
  }
  return [...traces.values()];
}
