import type { FileRecord } from "../../../schemas/records.ts";
import { languageOf } from "../languages/registry.ts";
import { compareText } from "../system/collections.ts";
import { type BlockFacts, cloneFacts, type FunctionFacts, similarity } from "./clone-facts.ts";
import { type CrossFileIndex, defineQuery, type TableKind } from "./cross-file.ts";
import { isAudited, isBenchmark, kindOf } from "./paths.ts";

/** Looking further would make many copies of one file cost their square. */
const CANDIDATES_TRIED = 6;
const MIN_SIMILARITY = 0.85;
/** Each language keeps its own copy, so that its translators can change it. */
const TRANSLATION = /(^|\/)(locales?|translations)\//;
/** Each of Cargo's examples is a whole program, to be read by itself. */
const STANDALONE = /(^|\/)examples\/.*\.rs$/;

export interface Place {
  path: string;
  start: number;
  end: number;
}

/** A piece of the file that was asked about, and the places that may be its original, best first. */
export interface Lookalikes {
  start: number;
  end: number;
  originals: Place[];
}

type FunctionRow = FunctionFacts & { path: string };
type BlockRow = BlockFacts & { path: string };

const byPlace = (a: Place, b: Place): number => compareText(a.path, b.path) || a.start - b.start;

/** Of several copies, the original is an exported one, and then the first. */
const byRank = (a: FunctionRow, b: FunctionRow): number =>
  Number(b.isExported) - Number(a.isExported) || byPlace(a, b);

const areApart = (a: Place, b: Place): boolean => a.path !== b.path || a.end <= b.start || b.end <= a.start;

const placeOf = ({ path, start, end }: Place): Place => ({ path, start, end });

function tablesFor(family: string): {
  functions: TableKind<number, FunctionRow>;
  blocks: TableKind<number, BlockRow>;
} {
  const factsOf = (index: CrossFileIndex, path: string) => {
    const counts =
      languageOf(path)?.family === family &&
      kindOf(path) === "app" &&
      isAudited(path) &&
      !isBenchmark(path) &&
      !STANDALONE.test(path) &&
      !TRANSLATION.test(path);
    return counts && !index.eligibility.whyIneligible(path) ? index.facts(cloneFacts, path) : null;
  };
  return {
    functions: {
      rowsOf: (index, path) =>
        factsOf(index, path)?.functions.flatMap((facts) => {
          const row = { path, ...facts };
          return facts.keys.map((key): [number, FunctionRow] => [key, row]);
        }) ?? [],
      compare: byRank,
    },
    blocks: {
      rowsOf: (index, path) =>
        factsOf(index, path)?.blocks.map((facts) => [facts.shape, { path, ...facts }]) ?? [],
      compare: byPlace,
    },
  };
}

const tables = new Map<string, ReturnType<typeof tablesFor>>();

function tablesOf(path: string): ReturnType<typeof tablesFor> {
  const family = languageOf(path)?.family ?? "";
  const known = tables.get(family) ?? tablesFor(family);
  tables.set(family, known);
  return known;
}

/** With `anyMayBeOriginal` false, a copy is matched only to those that rank before it, so each pair counts once. */
export const similarFunctions = defineQuery(
  "similar-functions",
  (index, path: string, anyMayBeOriginal: boolean) =>
    (index.facts(cloneFacts, path)?.functions ?? []).flatMap((facts): Lookalikes[] => {
      const own = { path, ...facts };
      const candidates = facts.keys
        .flatMap((key) => index.lookUp(tablesOf(path).functions, key).slice(0, CANDIDATES_TRIED))
        .filter((other) => areApart(own, other) && (anyMayBeOriginal || byRank(other, own) < 0))
        .map((other) => ({ other, score: similarity(own, other) }))
        .filter(({ score }) => score >= MIN_SIMILARITY)
        .sort((a, b) => b.score - a.score || byRank(a.other, b.other));
      const originals = new Map(
        candidates.map(({ other }) => [`${other.path}:${other.start}`, placeOf(other)]),
      );
      return originals.size > 0
        ? [{ start: own.start, end: own.end, originals: [...originals.values()] }]
        : [];
    }),
);

export const repeatedBlocks = defineQuery(
  "repeated-blocks",
  (index, path: string, anyMayBeOriginal: boolean) =>
    (index.facts(cloneFacts, path)?.blocks ?? []).flatMap(({ shape, start, end }): Lookalikes[] => {
      const own = { path, start, end };
      const originals = index
        .lookUp(tablesOf(path).blocks, shape)
        .slice(0, CANDIDATES_TRIED)
        .filter((other) => areApart(own, other) && (anyMayBeOriginal || byPlace(other, own) < 0))
        .map(placeOf);
      return originals.length > 0 ? [{ start, end, originals }] : [];
    }),
);

export const hasLookalikes = (index: CrossFileIndex, { path, changed }: FileRecord): boolean =>
  [similarFunctions, repeatedBlocks].some(
    ({ answer }) => answer(index, path, changed !== undefined).length > 0,
  );
