import { groupBy } from "../../../system/collections.ts";
import { count } from "../../../system/words.ts";
import type { Line } from "../git/history.ts";
import { passagesIn } from "../moved-lines.ts";
import type { Check, Found, SliceFile } from "./subject.ts";

function inCommon(lines: readonly Line[], others: readonly Line[]): Line[] {
  const texts = new Set(others.map(({ text }) => text));
  return lines.filter(({ text }) => /\w/.test(text) && texts.has(text));
}

function undoneInPlace(earlier: SliceFile, { slice, path, added, removed }: SliceFile): Found[] {
  const [takenOut, putBack] = [inCommon(removed, earlier.added), inCommon(added, earlier.removed)];
  if (takenOut.length > 0)
    return [
      { slice, path, message: `removes ${count(takenOut.length, "line")} that ${earlier.slice} added` },
    ];
  const message = `puts back ${count(putBack.length, "line")} that ${earlier.slice} removed`;
  return putBack.length > 0 ? [{ slice, path, line: putBack[0]?.number, message }] : [];
}

/** A build gives each path to one slice, so there it is code that leaves one file and later turns up in another. */
export const checkUndoing: Check = ({ files }) => {
  const found: Found[] = [];
  const gone = new Map<string, SliceFile>();
  const seen = new Set<string>();
  const byPath = groupBy(files, ({ path }) => path);
  for (const own of groupBy(files, ({ slice }) => slice).values()) {
    for (const file of own) {
      const versions = byPath.get(file.path) ?? [];
      const inPlace = versions
        .slice(0, versions.indexOf(file))
        .flatMap((earlier) => undoneInPlace(earlier, file));
      const back =
        inPlace.length === 0 ? passagesIn(file.added).find(({ passage }) => gone.has(passage)) : undefined;
      const origin = back && gone.get(back.passage);
      const message = `puts back code that ${origin?.slice} removed from ${origin?.path}`;
      found.push(
        ...inPlace,
        ...(back ? [{ slice: file.slice, path: file.path, line: back.line, message }] : []),
      );
    }
    // What a slice removes after it, or an earlier one, has added it elsewhere has only moved.
    for (const file of own) for (const { passage } of passagesIn(file.added)) seen.add(passage);
    for (const file of own)
      for (const { passage } of passagesIn(file.removed)) if (!seen.has(passage)) gone.set(passage, file);
  }
  return found;
};
