// Copies that may lie in several files of a change.
import { areOfOneFamily } from "../../../languages/registry.ts";
import type { Source } from "../../../languages/source.ts";
import { memoize } from "../../../system/collections.ts";
import { listSome } from "../../../system/words.ts";
import { defineQuery } from "../../../workspace/index/cross-file.ts";
import { fileRecord } from "../../../workspace/paths.ts";
import type { Excerpt } from "../../clones/comparison.ts";
import type { Match, RuleContext } from "../../rule.ts";
import { CATEGORY } from "../../traits.ts";
import { citeLines } from "./added.ts";

/** Each file is compared with every other, so a larger change is left to the clone hashes. */
const MOST_FILES = 30;
const MOST_PLACES_CITED = 6;

const otherPathsOf = memoize(({ source, past }: RuleContext): string[] => {
  const paths = (past()?.paths ?? []).filter(
    (path) => path !== source.path && areOfOneFamily(path, source.path) && fileRecord(path).kind === "app",
  );
  return paths.length > MOST_FILES ? [] : paths.sort();
});

const filesWithText = defineQuery("files-with-text", ({ tree }, paths: string[], text: string) =>
  paths.filter((path) => tree.document(path)?.text.includes(text)),
);

/** The change's other files of application code, in this language, that have some text. Only those are parsed. */
export function changedFilesWith(context: RuleContext, text: string): Source[] {
  const others = otherPathsOf(context);
  const paths = others.length > 0 ? context.ask(filesWithText, others, text) : [];
  return paths.flatMap((path) => context.sourceOf(path) ?? []);
}

/** Whether the line on which some code of another changed file starts was not there before. */
export function isNewThere(
  { past }: RuleContext,
  { source: { path, lines }, span: { start } }: Excerpt,
): boolean {
  return !past()
    ?.documentOf(path)
    ?.text.includes(lines.textOf(lines.lineAt(start)).trim());
}

/** Of the files that have a new copy, the first one reports them all. */
export const isToldEarlier = (context: RuleContext, copies: readonly Excerpt[]): boolean =>
  copies.some((copy) => copy.source.path < context.source.path && isNewThere(context, copy));

const lineOf = ({ source, span }: Excerpt): number => source.lines.lineAt(span.start);

/** `lines 4 and 9 and in b.js:12`. */
export function citePlaces(context: RuleContext, places: readonly Excerpt[]): string {
  const here = places.filter(({ source }) => source === context.source).map(({ span }) => span);
  const elsewhere = places
    .filter(({ source }) => source !== context.source)
    .map((place) => `${place.source.path}:${context.cite(place.source.path, lineOf(place))}`);
  return [here.length > 0 && citeLines(context, here), listSome(elsewhere, MOST_PLACES_CITED)]
    .filter(Boolean)
    .join(" and in ");
}

export const relatedTo = (places: readonly Excerpt[]): NonNullable<Match["related"]> =>
  places.map((place) => ({ file: place.source.path, line: lineOf(place), cat: CATEGORY.duplicate }));
