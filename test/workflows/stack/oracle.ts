// Where each line of a file belongs after a commit. It shares no code with the page, and uses another diff algorithm.
import { diffArrays, diffChars } from "diff";

const hasWords = (line) => /\w/.test(line);

/** For each old line, its new number if it is kept, and otherwise the new lines of its hunk. */
function align(old, current, joinsHunks) {
  const fates = [];
  let [done, hunk] = [0, undefined];
  for (const { added, removed, count, value } of diffArrays(old, current)) {
    const isInHunk = added || removed || (hunk && joinsHunks(value));
    hunk = isInHunk ? (hunk ?? { start: done + 1, end: done }) : undefined;
    if (!added)
      for (let step = 1; step <= count; step += 1) fates.push(hunk ? { hunk } : { kept: done + step });
    if (!removed) done += count;
    if (added) hunk.end = done;
  }
  return fates;
}

export const exactFates = ({ old, current }) => align(old, current, () => false);

/** The number of each passage of `size` lines that a file has only once. */
function uniquePassages(lines, size) {
  const places = new Map();
  for (let index = 0; index + size <= lines.length; index += 1) {
    const passage = lines.slice(index, index + size).join("\n");
    places.set(passage, places.has(passage) || !hasWords(passage) ? undefined : index);
  }
  return places;
}

/** By old index, the new number of each line that is unique in both versions, or amid five lines that are. */
function survivors(old, current) {
  const found = new Map();
  for (const size of [5, 1]) {
    const now = uniquePassages(current, size);
    const middle = (size - 1) / 2;
    for (const [passage, index] of uniquePassages(old, size))
      if (index !== undefined && now.get(passage) !== undefined)
        found.set(index + middle, now.get(passage) + middle + 1);
  }
  return found;
}

/**
 * For each old line, the ranges that a reader would accept: its hunk, and the place that it moved to. Indentation
 * is ignored, and brackets or blank lines alone do not part two hunks, as a diff pairs those by chance.
 */
export function rightPlaces(file) {
  const [old, current] = [file.old, file.current].map((lines) => lines.map((line) => line.trim()));
  const moved = survivors(old, current);
  const only = (line) => ({ start: line, end: line });
  return align(old, current, (between) => !between.some(hasWords)).map(({ hunk, kept }, index) => [
    hunk ?? only(kept),
    ...(moved.has(index) ? [only(moved.get(index))] : []),
  ]);
}

/** The only line of a hunk that shares four fifths of its characters with an old line of 20 or more. */
export function rewriteOf(text, { start, end }, current) {
  const old = text.trim();
  if (old.length < 20) return undefined;
  const isClose = (other) => {
    const maxEditLength = Math.floor((old.length + other.length) / 5);
    return Math.abs(old.length - other.length) <= maxEditLength && diffChars(old, other, { maxEditLength });
  };
  const close = current
    .slice(start - 1, end)
    .flatMap((line, step) => (isClose(line.trim()) ? start + step : []));
  return close.length === 1 ? { start: close[0], end: close[0] } : undefined;
}
