import { diffArrays } from "diff";
import type { Diagnostic } from "../../../schemas/hook.ts";
import { groupBy } from "../system/collections.ts";
import { trimmedLines } from "../workspace/git/changed-lines.ts";

/** Past this many differences, a file counts as rewritten. */
const MAX_EDIT_LENGTH = 2000;

/** The two versions of the project that diagnostics were taken from. */
export interface Comparison {
  textBefore(path: string): string;
  textNow(path: string): string;
  /** Where a file was before it was moved, or else the same path. */
  originOf(path: string): string;
}

/** For each line of two versions, a name that is equal for the same line, or for the same rewritten stretch. */
function align(before: string[], now: string[]): { before: string[]; now: string[] } {
  const places = { before: [] as string[], now: [] as string[] };
  let kept = 0;
  for (const { added, removed, count } of diffArrays(before, now, { maxEditLength: MAX_EDIT_LENGTH }) ?? []) {
    for (let line = 0; line < count; line += 1) {
      const place = added || removed ? `after ${kept}` : `line ${++kept}`;
      if (!added) places.before.push(place);
      if (!removed) places.now.push(place);
    }
  }
  return places;
}

interface Placed {
  diagnostic: Diagnostic;
  file: string;
  place: string;
  text: string;
  wording: string;
}

/** Messages may cite lines, which move. */
export const wordingOf = ({ message }: Diagnostic): string => message.replace(/(\blines? |:)\d+/g, "$1");

/** What must be equal, besides the code, for two diagnostics to be the same one. The surest test is first. */
const LIKENESSES: ((placed: Placed) => string[])[] = [
  ({ file, place, text, wording }) => [file, place, text, wording],
  // Its line moved, perhaps to another file.
  ({ text, wording }) => [text, wording],
  // Its line was edited, and the fault is still there.
  ({ file, place, wording }) => [file, place, wording],
  // A type that its message spells out has changed.
  ({ file, place, text, diagnostic }) => [file, place, text, String(diagnostic.column)],
];

function place(
  before: readonly Diagnostic[],
  now: readonly Diagnostic[],
  versions: Comparison,
): [Placed[], Placed[]] {
  const [old, current]: [Placed[], Placed[]] = [[], []];
  const placed = (diagnostic: Diagnostic, file: string, lines: string[], places: string[]): Placed => ({
    diagnostic,
    file,
    place: places[diagnostic.line - 1] ?? "end",
    text: lines[diagnostic.line - 1] ?? "",
    wording: wordingOf(diagnostic),
  });
  const unpaired = groupBy(before, ({ file }) => file);
  for (const [file, diagnostics] of groupBy(now, ({ file }) => file)) {
    const origin = versions.originOf(file);
    const [linesBefore, linesNow] = [
      trimmedLines(versions.textBefore(origin)),
      trimmedLines(versions.textNow(file)),
    ];
    const places = align(linesBefore, linesNow);
    current.push(...diagnostics.map((one) => placed(one, file, linesNow, places.now)));
    old.push(...(unpaired.get(origin) ?? []).map((one) => placed(one, file, linesBefore, places.before)));
    unpaired.delete(origin);
  }
  for (const [file, diagnostics] of unpaired) {
    const lines = trimmedLines(versions.textBefore(file));
    old.push(...diagnostics.map((one) => placed(one, file, lines, [])));
  }
  return [old, current];
}

/** The diagnostics of `now` that `before` did not have. Each old one excuses one at most. */
export function onlyNew<Item extends Diagnostic>(
  before: readonly Diagnostic[],
  now: readonly Item[],
  versions: Comparison,
): Item[] {
  if (before.length === 0) return [...now];
  let [old, current] = place(before, now, versions);
  for (const likeness of LIKENESSES) {
    const keyOf = (placed: Placed): string => JSON.stringify([placed.diagnostic.code, ...likeness(placed)]);
    const excuses = groupBy(old, keyOf);
    current = current.filter((placed) => !excuses.get(keyOf(placed))?.pop());
    old = [...excuses.values()].flat();
  }
  const fresh = new Set(current.map(({ diagnostic }) => diagnostic));
  return now.filter((diagnostic) => fresh.has(diagnostic));
}
