import { type Place, repeatedBlocks, similarFunctions } from "../../../graph/clones/search.ts";
import type { Source } from "../../../languages/source.ts";
import type { Routine } from "../../../languages/symbols.ts";
import { bodyTokens, duplicateLocationsOf, keysOf } from "../../../rules/reuse/locations.ts";
import { toRanges } from "../../../workspace/git/changed-lines.ts";
import type { CrossFileIndex } from "../../../workspace/index/cross-file.ts";
import { kindOf } from "../../../workspace/paths.ts";
import { linesOf, type Quote } from "./passages.ts";

const LONGEST_QUOTE = 20;
const LEAST_SHARED_WORDS = 0.4;

const topLevelFunctionsIn = (source: Source): Routine[] =>
  source.symbols().routines.filter(({ variable }) => variable?.isTopLevel);

const wordsOf = (source: Source, { construct }: Routine): Set<string> =>
  new Set(bodyTokens(source, construct).flatMap(({ kind, text }) => (kind === "symbol" ? [] : text)));

function shareOf(own: ReadonlySet<string>, other: ReadonlySet<string>): number {
  const shared = [...own].filter((word) => other.has(word)).length;
  return shared / Math.max(own.size, other.size, 1);
}

/** Another file's function with the same wording, or with the same name or skeleton and many of the same words. */
function helperLike(index: CrossFileIndex, source: Source, routine: Routine): Place | undefined {
  const [keys, words] = [keysOf(source, routine.construct), wordsOf(source, routine)];
  const paths = new Set(
    Object.values(keys).flatMap((key) => duplicateLocationsOf.answer(index, source.path, key)),
  );
  for (const home of [...paths].flatMap((path) => index.tree.parsed(path) ?? [])) {
    const helper = topLevelFunctionsIn(home).find((other) => {
      const { wording, skeleton, name } = keysOf(home, other.construct);
      const mayBeAlike = name === keys.name || skeleton === keys.skeleton;
      return (
        wording === keys.wording || (mayBeAlike && shareOf(words, wordsOf(home, other)) >= LEAST_SHARED_WORDS)
      );
    });
    if (helper) return { path: home.path, start: helper.start, end: helper.end };
  }
  return undefined;
}

/** Code elsewhere that resembles the functions and blocks that begin on these lines. */
export function lookalikesOf(index: CrossFileIndex, source: Source, lines: ReadonlySet<number>): Quote[] {
  if (kindOf(source.path) === "test") return [];
  const beginsThere = ({ start }: { start: number }): boolean => lines.has(source.lines.lineAt(start));
  const within = toRanges([...lines].sort((a, b) => a - b)).map(([first, last]) =>
    source.lines.spanOf(first, last),
  );
  const helpers = topLevelFunctionsIn(source)
    .filter(beginsThere)
    .flatMap((routine) => helperLike(index, source, routine) ?? []);
  const clones = [similarFunctions, repeatedBlocks]
    .flatMap(({ answer }) => answer(index, source.path, { anyMayBeOriginal: true, within }))
    .filter(beginsThere)
    .flatMap(({ originals }) => originals.slice(0, 1));
  return [...helpers, ...clones].flatMap((place) => {
    const text = index.tree.document(place.path)?.lines();
    return text ? { path: place.path, lines: linesOf(text, place).slice(0, LONGEST_QUOTE) } : [];
  });
}
