import type { Source } from "../../../languages/source.ts";
import { contains, overlapping, type Span } from "../../../languages/text.ts";
import { memoize } from "../../../system/collections.ts";
import { listSome } from "../../../system/words.ts";
import type { Match, Rule, RuleContext } from "../../rule.ts";
import { Coverage } from "./coverage.ts";

/** Whether the diff wrote all of a piece of code. */
export const isAdded = ({ focus = [] }: RuleContext, span: Span): boolean =>
  overlapping(focus, span).some((run) => contains(run, span));

/** Without what a formatter may change. */
const squeezed = (code: string): string => code.replace(/[\s,;()'"]+/g, "");

const squeezedVersions = memoize(({ source, past }: RuleContext): string[] =>
  [past()?.documentOf(source.path)?.text ?? "", source.text].map(squeezed),
);

/** Whether the file had this code as often before the diff, which then only formatted or moved it. */
export function wasOnlyReformatted(context: RuleContext, { start, end }: Span): boolean {
  const code = squeezed(context.source.text.slice(start, end));
  const [before = 0, now = 0] = squeezedVersions(context).map((text) => text.split(code).length);
  return before >= now;
}

/** The first character of some code, to cite it or to ask whether it is new. */
export const openingOf = ({ start }: Pick<Span, "start">): Span => ({ start, end: start + 1 });

const linesOf = ({ lines }: Source, spans: readonly Span[]): number[] => [
  ...new Set(spans.map(({ start }) => lines.lineAt(start))),
];

/** Each is a place to edit, so a message names many. The finding's `related` has them all. */
const MOST_LINES_CITED = 30;

/** `line 4`, or `lines 4, 9 and 12`. */
export function citeLines({ source, cite }: RuleContext, spans: readonly Span[]): string {
  const lines = linesOf(source, spans).map((line) => String(cite(source.path, line)));
  return `${lines.length > 1 ? "lines" : "line"} ${listSome(lines, MOST_LINES_CITED)}`;
}

/** The spans that these rules, which can fix what they find, do not report already. */
export function leftBy<Found extends Span>(
  context: RuleContext,
  rules: readonly Rule[],
  spans: Found[],
): Found[] {
  if (spans.length === 0) return spans;
  const reported = rules.flatMap((rule) => rule.check(context).map(({ span }) => span));
  const coverage = new Coverage(context.source.text, reported);
  return spans.filter((span) => coverage.isFree(span));
}

/** One match for several places in a file, so that a habit costs its reader one note. */
export function oneMatchFor(
  { source }: RuleContext,
  cat: string,
  [first, ...others]: readonly Span[],
  wording: () => Pick<Match, "message" | "advice">,
): Match[] {
  if (!first) return [];
  const related = linesOf(source, others).map((line) => ({ file: source.path, line, cat }));
  return [{ span: first, related, ...wording() }];
}
