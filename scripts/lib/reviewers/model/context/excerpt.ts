import { createPatch, OMIT_HEADERS } from "diff";
import { functionAround } from "../../../languages/outline.ts";
import { isFullyRead } from "../../../languages/registry.ts";
import type { Source } from "../../../languages/source.ts";
import type { Lines } from "../../../languages/text.ts";
import { withLineFeeds } from "../../../languages/text.ts";
import { blocks, fenced } from "../../../reports/markup.ts";
import { isCode } from "../../../workspace/paths.ts";
import type { Tree } from "../../../workspace/tree.ts";
import { SURROUNDING_LINES } from "../admission.ts";
import { fileHeading } from "../prompts.ts";
import { type FileChange, MAX_DIFF_EDITS, touchedLines } from "./file-change.ts";
import { GAP, listingOf } from "./listing.ts";
import {
  FENCE,
  linesBetween,
  linesOf,
  openersOf,
  outlineOf,
  passageAround,
  signatureOf,
  windowAround,
} from "./passages.ts";

/** A file this short goes as it is: cutting it would save little, and a model can count its lines. */
const SHORT_FILE = { lines: 30, characters: 1500 };
const LONGEST_PASSAGE = 100;
/** For a change in a function that is too long to show. */
const WIDE_WINDOW = 10;
const MOST_OUTLINE_LINES = 30;
const REMOVED_LINES_SHOWN = { code: 8, other: 2 };
const OLD_LINE_WIDTH = 240;
const SMALLEST_GAP = 3;
const MARKDOWN = /\.mdx?$/;
const LONG_DOCUMENT = { lines: 100, shown: 40 };

const REMARKS = { whole: "review all of it", new: "new file", changed: "changed" };

/** A changed file as a reviewer sees it. */
export interface Excerpt {
  change: FileChange;
  text: string;
  /** The lines that it can quote. */
  shown: ReadonlySet<number>;
  outline: ReadonlySet<number>;
}

function withoutSmallGaps(shown: Set<number>): Set<number> {
  const sorted = [...shown].sort((a, b) => a - b);
  return new Set(
    sorted.flatMap((line, index) => {
      const next = sorted[index + 1] ?? Infinity;
      return next - line <= SMALLEST_GAP ? linesBetween(line, next - 1) : [line];
    }),
  );
}

/** The Markdown headings at or above a line. */
function headingsUpTo(lines: Lines, line: number): number[] {
  const headings: number[] = [];
  let isInFence = false;
  for (const one of linesBetween(1, line)) {
    if (FENCE.test(lines.textOf(one))) isInFence = !isInFence;
    else if (!isInFence && /^#+ /.test(lines.textOf(one))) headings.push(one);
  }
  return headings;
}

function codeAround(source: Source, line: number): number[] {
  const passage = passageAround(source, line, LONGEST_PASSAGE);
  const owner = functionAround(source.outline(), source.lines.spanOf(line));
  const body = owner ? linesOf(source.lines, owner) : [];
  if (!owner || body.length <= LONGEST_PASSAGE) return passage;
  const nearby = windowAround(source.lines, line, WIDE_WINDOW).filter((one) => body.includes(one));
  return [...signatureOf(source, owner), ...passage, ...nearby];
}

function selectionIn(tree: Tree, change: FileChange): Pick<Excerpt, "shown" | "outline"> {
  const { path } = change.file;
  const [lines, source, touched] = [change.document.lines(), tree.parsed(path), touchedLines(change)];
  const shown = withoutSmallGaps(
    new Set(
      touched.flatMap((line) => [
        ...windowAround(lines, line, SURROUNDING_LINES),
        ...(source && !lines.isBlank(line) ? codeAround(source, line) : []),
      ]),
    ),
  );
  const starts = [...shown].filter((line) => !shown.has(line - 1));
  const firstTouched = [
    ...new Set(
      starts.flatMap((start) => touched.find((line) => line >= start && !lines.isBlank(line)) ?? []),
    ),
  ];
  const openers = firstTouched.flatMap((line) =>
    MARKDOWN.test(path) ? headingsUpTo(lines, line).slice(-1) : openersOf(lines, line, source),
  );
  const distanceOf = (line: number): number =>
    Math.min(lines.count, ...firstTouched.map((one) => Math.abs(one - line)));
  const nearest = (source ? outlineOf(source) : [])
    .filter((line) => !shown.has(line))
    .sort((a, b) => distanceOf(a) - distanceOf(b))
    .slice(0, MOST_OUTLINE_LINES);
  return { shown, outline: new Set([...openers, ...nearest]) };
}

/** Removed lines only say what was there, so the start of a long run is enough. */
function shortenedRemovals({ file, removed }: FileChange): Map<number, string[]> {
  const most = isCode(file.path) ? REMOVED_LINES_SHOWN.code : REMOVED_LINES_SHOWN.other;
  const shortened = (texts: string[]): string[] =>
    texts.length > most + 1
      ? [...texts.slice(0, most), `${GAP} and ${texts.length - most} more lines`]
      : texts;
  return new Map([...removed].map(([line, texts]) => [line, shortened(texts.filter((text) => text.trim()))]));
}

function verbatim({ file, before, document }: FileChange): string {
  const text = withLineFeeds(document.text);
  const options = { context: 1, maxEditLength: MAX_DIFF_EDITS, headerOptions: OMIT_HEADERS };
  const diff = before !== undefined && createPatch(file.path, withLineFeeds(before), text, "", "", options);
  return blocks(fenced(text), diff && ["Its diff:", fenced(diff, "diff")]);
}

const isShort = (text: string): boolean =>
  text.length <= SHORT_FILE.characters && text.split("\n").length <= SHORT_FILE.lines;

/** The start and the headings are enough to see that a document repeats another, or is a diary of the work. */
function openingOf(lines: Lines): Pick<Excerpt, "shown" | "outline"> {
  const headings = headingsUpTo(lines, lines.count).filter((line) => line > LONG_DOCUMENT.shown);
  return {
    shown: new Set(linesBetween(1, LONG_DOCUMENT.shown)),
    outline: new Set(headings.slice(0, MOST_OUTLINE_LINES)),
  };
}

/** A large file that was there before is cut to its changed functions, with an outline of the rest. */
export function excerptOf(tree: Tree, change: FileChange, keepsDocumentsWhole: boolean): Excerpt {
  const { file, kind, document, before = "", added } = change;
  const lines = document.lines();
  const whole = { shown: new Set(linesBetween(1, lines.count)), outline: new Set<number>() };
  const headed = (body: string): string => blocks(fileHeading(file.path, REMARKS[kind]), body);
  const isLongDocument = MARKDOWN.test(file.path) && lines.count > LONG_DOCUMENT.lines;
  if (kind === "new" && isLongDocument && !keepsDocumentsWhole) {
    const opening = openingOf(lines);
    return { change, ...opening, text: headed(fenced(listingOf(lines, opening))) };
  }
  const needsNoNumbers = kind !== "changed" && !isFullyRead(file.path);
  if (needsNoNumbers || [document.text, before].map(withLineFeeds).every(isShort))
    return { change, ...whole, text: headed(verbatim(change)) };
  if (kind !== "changed") return { change, ...whole, text: headed(fenced(listingOf(lines, whole))) };
  const selection = selectionIn(tree, change);
  const listing = listingOf(lines, {
    ...selection,
    added,
    removed: shortenedRemovals(change),
    width: OLD_LINE_WIDTH,
  });
  return { change, ...selection, text: headed(fenced(listing)) };
}
