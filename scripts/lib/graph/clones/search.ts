import type { FileRecord } from "../../../../schemas/records.ts";
import { languageOf } from "../../languages/registry.ts";
import { type Span, touches } from "../../languages/text.ts";
import { compareText, tabulate } from "../../system/collections.ts";
import { type CrossFileIndex, defineQuery, type TableKind } from "../../workspace/index/cross-file.ts";
import type { Prefilter } from "../../workspace/index/table.ts";
import { isAudited, isBenchmark, kindOf } from "../../workspace/paths.ts";
import {
  areOfLikeSize,
  type CloneFacts,
  cloneFacts,
  type FunctionFacts,
  MIN_SIMILARITY,
  mayBeReported,
  similarity,
} from "./facts.ts";
import { type PieceKind, type Place, piecesOf, placeAt, repeatedPieces } from "./pieces.ts";
import { mayHaveRun, mayHaveSimilar, mayHaveStatement, mayHaveValue, mayRepeat } from "./prefilters.ts";

/** Without a limit, the time would grow with the square of the number of copies. */
const CANDIDATES_TRIED = 6;
/** With no more files than this still to parse, the whole repository is indexed at once. */
const FEW_FILES = 8;
/** Each language keeps its own copy, so that its translators can change it. */
const TRANSLATION = /(^|\/)(locales?|translations)\//;
/** Each of Cargo's examples is a whole program, to be read by itself. */
const STANDALONE = /(^|\/)examples\/.*\.rs$/;

export type { Place };

/** A piece of the file that was asked about, and the places that may be its original, best first. */
export interface Lookalikes {
  start: number;
  end: number;
  originals: Place[];
}

type FunctionRow = FunctionFacts & { path: string };

const byPlace = (a: Place, b: Place): number => compareText(a.path, b.path) || a.start - b.start;

/** Of several copies, the original is an exported one, and then the first. */
const byRank = (a: FunctionRow, b: FunctionRow): number =>
  Number(b.isExported) - Number(a.isExported) || byPlace(a, b);

const areApart = (a: Place, b: Place): boolean => a.path !== b.path || a.end <= b.start || b.end <= a.start;

const placeOf = ({ path, start, end }: Place): Place => ({ path, start, end });

const isCompared = (index: CrossFileIndex, family: string | undefined, path: string): boolean =>
  languageOf(path)?.family === family &&
  kindOf(path) === "app" &&
  isAudited(path) &&
  !isBenchmark(path) &&
  !STANDALONE.test(path) &&
  !TRANSLATION.test(path) &&
  !index.eligibility.whyIneligible(path);

function tablesFor(family: string | undefined): {
  functions: TableKind<number, FunctionRow>;
  pieces: TableKind<number, Place>;
} {
  const factsOf = (index: CrossFileIndex, path: string) =>
    isCompared(index, family, path) ? index.facts(cloneFacts, path) : null;
  const isParsed = (index: CrossFileIndex, path: string): boolean =>
    !isCompared(index, family, path) || index.hasFactsAtHand(cloneFacts, path);
  return {
    functions: {
      rowsOf: (index, path) =>
        factsOf(index, path)?.functions.flatMap((facts) => {
          const row = { path, ...facts };
          return facts.keys.map((key): [number, FunctionRow] => [key, row]);
        }) ?? [],
      compare: byRank,
      isParsed,
    },
    pieces: {
      rowsOf(index, path) {
        const facts = factsOf(index, path);
        return facts ? piecesOf(path, facts) : [];
      },
      compare: byPlace,
      isParsed,
    },
  };
}

const tables = new Map<string | undefined, ReturnType<typeof tablesFor>>();

function tablesOf(path: string): ReturnType<typeof tablesFor> {
  const family = languageOf(path)?.family;
  const known = tables.get(family) ?? tablesFor(family);
  tables.set(family, known);
  return known;
}

export interface CloneSearch {
  /** When false, a copy is matched only to those that rank before it, so each pair is reported once. */
  anyMayBeOriginal: boolean;
  /** In order. Only what overlaps one of these is looked for. */
  within?: readonly Span[] | undefined;
}

export const searchIn = ({ changed }: FileRecord, within?: readonly Span[]): CloneSearch => ({
  anyMayBeOriginal: changed !== undefined,
  within,
});

const wantedBy = <Item extends Span>({ within }: CloneSearch, items: Item[] = []): Item[] =>
  items.filter((item) => touches(within, item));

function originalsOf(index: CrossFileIndex, own: FunctionRow, { anyMayBeOriginal }: CloneSearch): Place[] {
  const scoreOf = tabulate((other: FunctionRow) => (areOfLikeSize(own, other) ? similarity(own, other) : 0));
  const similarUnder = (key: number, prefilter: Prefilter) =>
    index
      .lookUp(tablesOf(own.path).functions, key, prefilter)
      .slice(0, CANDIDATES_TRIED)
      .filter((other) => areApart(own, other) && (anyMayBeOriginal || byRank(other, own) < 0))
      .map((other) => ({ other, score: scoreOf(other) }))
      .filter(({ score }) => score >= MIN_SIMILARITY);
  const prefilter = mayHaveSimilar(index, own.path, own);
  const candidates = own.keys
    .flatMap((key) => {
      const found = similarUnder(key, prefilter);
      // A near-clone counts only if it is among the first functions that have this statement, so every file
      // that may have the statement must be indexed. An exact copy is found by its shape in any case.
      const areCopies = found.every(({ other }) => other.shape === own.shape);
      return areCopies ? found : similarUnder(key, mayHaveStatement(index, own.path, key));
    })
    .sort((a, b) => b.score - a.score || byRank(a.other, b.other));
  return [...new Set(candidates.map(({ other }) => other))]
    .filter((other) => mayBeReported(own, other))
    .map(placeOf);
}

export const similarFunctions = defineQuery("similar-functions", (index, path: string, search: CloneSearch) =>
  wantedBy(search, index.facts(cloneFacts, path)?.functions).flatMap((facts): Lookalikes[] => {
    const originals = originalsOf(index, { path, ...facts }, search);
    return originals.length > 0 ? [{ start: facts.start, end: facts.end, originals }] : [];
  }),
);

/** An audit has every file's hashes at hand, and needs no table of them all. */
function allRepeatedPieces(index: CrossFileIndex, family: string): Map<number, Place[]> | undefined {
  const paths = index.tree.paths().filter((path) => isCompared(index, family, path));
  if (paths.filter((path) => !index.hasFactsAtHand(cloneFacts, path)).length > FEW_FILES) return undefined;
  const repeated = repeatedPieces(
    paths.flatMap((path): [string, CloneFacts][] => {
      const facts = index.facts(cloneFacts, path);
      return facts ? [[path, facts]] : [];
    }),
  );
  for (const places of repeated.values()) places.sort(byPlace);
  return repeated;
}

function piecesLike(
  index: CrossFileIndex,
  path: string,
  search: CloneSearch,
  kind: PieceKind,
  prefilterFor: (own: Place) => Prefilter,
): Lookalikes[] {
  const packed = index.facts(cloneFacts, path)?.[kind] ?? [];
  const isAudit = !search.anyMayBeOriginal && !index.tree.hasEdits;
  const repeated = isAudit ? index.remember(allRepeatedPieces, languageOf(path)?.family ?? "") : undefined;
  const isIndexed = repeated && isCompared(index, languageOf(path)?.family, path);
  const found: Lookalikes[] = [];
  for (let at = 0; at < packed.length; at += 3) {
    const hash = packed[at] as number;
    if (isIndexed && !repeated.has(hash)) continue;
    const own = placeAt(path, packed, at);
    if (!touches(search.within, own)) continue;
    const rows =
      (isIndexed && repeated.get(hash)) || index.lookUp(tablesOf(path).pieces, hash, prefilterFor(own));
    const originals = rows
      .slice(0, CANDIDATES_TRIED)
      .filter((other) => areApart(own, other) && (search.anyMayBeOriginal || byPlace(other, own) < 0));
    if (originals.length > 0) found.push({ start: own.start, end: own.end, originals });
  }
  return found;
}

/** Long runs of statements, whose literals may differ, and short runs of lines, whose literals may not. */
export const repeatedBlocks = defineQuery("repeated-blocks", (index, path: string, search: CloneSearch) => {
  const forRuns = mayHaveRun(index, path, search.within);
  return [
    ...piecesLike(index, path, search, "blocks", (own) => mayRepeat(index, path, own)),
    ...piecesLike(index, path, search, "runs", () => forRuns),
  ];
});

export const repeatedValues = defineQuery("repeated-values", (index, path: string, search: CloneSearch) =>
  piecesLike(index, path, search, "values", (own) => mayHaveValue(index, path, own)),
);

export const hasLookalikes = (index: CrossFileIndex, path: string, search: CloneSearch): boolean =>
  [similarFunctions, repeatedBlocks, repeatedValues].some(
    ({ answer }) => answer(index, path, search).length > 0,
  );
