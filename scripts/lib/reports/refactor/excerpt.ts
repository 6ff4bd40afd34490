import { diffArrays, parsePatch, type StructuredPatch } from "diff";
import { missingFrom } from "../../system/collections.ts";
import { count } from "../../system/words.ts";

const LINES_SHOWN = 30;
const FILES_SHOWN = 6;
/** Of a longer run of lines that only go, the middle says nothing new. */
const DELETED = { most: 10, head: 5, tail: 2 };

/** An operation adds none but the licence that a new file copies. */
const ADDED_COMMENT = /^\+(# |\/\/|\/\*| \*)/;

const GAP = "⋮";
export const CUT = "…";

const isChange = (line: string | undefined): boolean => /^[-+]/.test(line ?? "");

const side = (lines: readonly string[], other: string): string[] =>
  lines
    .filter((line) => /^[-+ ]/.test(line) && !line.startsWith(other))
    .map((line) => line.slice(1).trimEnd());

export type Hidden = "moved lines" | "re-indenting" | undefined;

/** If a line that only moves sideways is context, flattening shows as the few lines that it is. */
function realigned(lines: readonly string[], hidesReindenting: boolean): string[] {
  const parts = diffArrays(side(lines, "+"), side(lines, "-"), {
    comparator: (a, b) => (hidesReindenting ? a.trim() === b.trim() : a === b),
  });
  const marked = parts.flatMap(({ added, removed, value }) =>
    value.map((line) => (added ? "+" : (removed && "-") || " ") + line),
  );
  // A function goes with its own doc comment, not with the opening of the next one's.
  for (const [at, line] of marked.entries()) {
    if (line.trim() !== "/**" || !marked[at + 1]?.startsWith("-")) continue;
    const last = marked.findIndex((_, index) => index > at && !marked[index + 1]?.startsWith("-"));
    if (marked[last]?.slice(1) === line.slice(1)) [marked[at], marked[last]] = [marked[last] as string, line];
  }
  return marked;
}

function withLittleContext(lines: readonly string[]): string[] {
  const isShown = (at: number): boolean => {
    const [above, own, below] = [at - 1, at, at + 1].map((other) => isChange(lines[other]));
    return Boolean(own || (lines[at]?.trim() ? above || below : above && below));
  };
  const marked = lines.flatMap((line, at) => {
    if (isShown(at)) return line;
    return isShown(at - 1) ? GAP : [];
  });
  return marked.slice(
    marked.findIndex((line) => line !== GAP),
    marked.findLastIndex((line) => line !== GAP) + 1,
  );
}

function withDeletionsFolded(lines: readonly string[]): string[] {
  const start = lines.findIndex((line) => line.startsWith("-"));
  if (start < 0) return [...lines];
  const end = lines.findIndex((_, at) => at >= start && !lines[at + 1]?.startsWith("-")) + 1;
  const hidden = end - start - DELETED.head - DELETED.tail;
  const run = lines.slice(start, end);
  if (run.length > DELETED.most && !lines[end]?.startsWith("+"))
    run.splice(DELETED.head, hidden, `${CUT} ${count(hidden, "more deleted line")}`);
  return [...lines.slice(0, start), ...run, ...withDeletionsFolded(lines.slice(end))];
}

const linesOf = ({ hunks }: StructuredPatch): string[] => hunks.flatMap(({ lines }) => lines);

const pathOf = ({ oldFileName, newFileName }: StructuredPatch): string =>
  ((newFileName === "/dev/null" ? oldFileName : newFileName) ?? "").replace(/^[ab]\//, "");

const changesIn = ({ hunks }: StructuredPatch, hidesReindenting: boolean): string[] =>
  withDeletionsFolded(
    hunks.flatMap(({ lines }, index) => [
      ...(index > 0 ? [GAP] : []),
      ...withLittleContext(realigned(lines, hidesReindenting)),
    ]),
  );

const OPENS_BRACKET = /[{([]\s*$/;
const CLOSES_BRACKET = /^.\s*[})\]]/;

const depthOf = (line: string): number => line.slice(1).search(/\S/);

/** Where the bracket that ends a changed line is closed, going by indentation. -1 if the lines do not show it. */
function closingOf(lines: readonly string[], at: number): number {
  const opening = lines[at] ?? "";
  if (!OPENS_BRACKET.test(opening)) return -1;
  const isInSameVersion = (line: string): boolean => line[0] === opening[0] || line[0] === " ";
  const end = lines.findIndex(
    (line, index) =>
      index > at && isInSameVersion(line) && depthOf(line) >= 0 && depthOf(line) <= depthOf(opening),
  );
  return CLOSES_BRACKET.test(lines[end] ?? "") ? end : -1;
}

/** The wanted lines and those that close their brackets, with a mark wherever code is left out. */
function selection(lines: readonly string[], isWanted: (line: string) => boolean): string[] {
  const shown = new Set(lines.flatMap((line, at) => (isWanted(line) ? at : [])));
  for (const at of shown) shown.add(closingOf(lines, at));
  const places = [...shown].filter((at) => at >= 0).sort((a, b) => a - b);
  const result: string[] = [];
  for (let index = 0; index < places.length; index += 1) {
    let at = places[index] as number;
    let line = (lines[at] as string).trimEnd();
    // A block of which nothing is shown takes one line.
    while (closingOf(lines, at) === places[index + 1] && closingOf(lines, at) > at + 1) {
      index += 1;
      at = places[index] as number;
      line += ` ${CUT} ${lines[at]?.slice(1).trim()}`;
    }
    const next = places[index + 1];
    const skipped = lines.slice(at + 1, next).filter((one) => depthOf(one) >= 0);
    const isCutShort = skipped.some(isChange) || depthOf(skipped[0] ?? "") > depthOf(line);
    result.push(line, ...((next === undefined ? isCutShort : skipped.length > 0) ? [GAP] : []));
  }
  return result;
}

/** For each file, the lines with words in them that are new or gone, and have not just changed places. */
function novelties(files: readonly StructuredPatch[]): string[][] {
  const textOf = (line: string): string => line.slice(1).trim();
  const all = files.flatMap(linesOf);
  const marked = (sign: string): string[] => all.filter((line) => line.startsWith(sign)).map(textOf);
  const [removed, added] = [marked("-"), marked("+")];
  const fresh = missingFrom(removed, added);
  // A declaration that gains a keyword such as `export` is shown once, as it will be.
  const gone = missingFrom(added, removed).filter((text) => !fresh.some((one) => one.endsWith(` ${text}`)));
  const isNovel = (line: string): boolean =>
    isChange(line) &&
    /[\p{L}\p{N}]/u.test(line) &&
    !ADDED_COMMENT.test(line) &&
    (line.startsWith("+") ? fresh : gone).includes(textOf(line));
  return files.map((file) => withDeletionsFolded(selection(linesOf(file), isNovel)));
}

const cutTo = (most: number, lines: readonly string[]): string[] =>
  lines.length <= most + DELETED.head
    ? [...lines]
    : [...lines.slice(0, most), `${CUT} ${count(lines.length - most, "more line")}`];

/** Whether a patch is too long to read, so that the code which it only moves is better left out. */
export const isLong = (patch: string): boolean =>
  parsePatch(patch).flatMap(linesOf).filter(isChange).length > LINES_SHOWN;

/** What a reader needs of a patch. A line that starts with `CUT` stands for changes that are left out. */
export function excerptOf(patch: string, hidden: Hidden): string[] {
  const files = parsePatch(patch);
  const excerpts =
    hidden === "moved lines"
      ? novelties(files)
      : files.map((file) => changesIn(file, hidden === "re-indenting"));
  if (files.length === 1) return cutTo(LINES_SHOWN, excerpts[0] ?? []);
  const shown = files.slice(0, FILES_SHOWN);
  const share = Math.floor(LINES_SHOWN / shown.length);
  return [
    ...shown.flatMap((file, index) => {
      const lines = cutTo(share, excerpts[index] ?? []);
      return lines.length > 0 ? [`in ${pathOf(file)}:`, ...lines] : [];
    }),
    ...(files.length > shown.length ? [`${CUT} ${count(files.length - shown.length, "more file")}`] : []),
  ];
}

export const reindents = (patch: string): boolean =>
  parsePatch(patch)
    .flatMap((file) => file.hunks)
    .some(({ lines }) => realigned(lines, true).filter(isChange).length < lines.filter(isChange).length);
