import type { Coverage, Gap } from "../../../schemas/verdicts.ts";
import { otherLanguageOf, scriptLanguageOf } from "../languages/others.ts";
import { NO_GRAMMAR } from "../languages/source.ts";
import { compareText, groupBy } from "../system/collections.ts";
import { warn } from "../system/terminal.ts";
import { count, figure, listSome } from "../system/words.ts";
import type { Tree } from "../workspace/tree.ts";

const LANGUAGES_NAMED = 10;
export const PATHS_NAMED = 2;

/** A file that was not read, with its language when that is the reason. */
export function gapFor(path: string, reason: string, tree: Tree): Gap {
  const language =
    reason === NO_GRAMMAR.reason &&
    (otherLanguageOf(path) ?? scriptLanguageOf(path, () => tree.document(path)?.text));
  return { path, reason, ...(language && { language }) };
}

/** Nobody expects the rules to read docs or data, so those are no gap. */
const isWorthTelling = ({ path, reason, language }: Gap): boolean =>
  reason !== NO_GRAMMAR.reason || (language ?? otherLanguageOf(path)) !== undefined;

/** The files that were not read, or not by every reviewer. */
export const gapsIn = (coverage: Coverage | undefined): Gap[] => [
  ...(coverage?.files_skipped ?? []).filter(isWorthTelling),
  ...(coverage?.files_unreviewed ?? []).map(({ path, reason }) => ({
    path,
    reason: `only the rules read it; ${reason}`,
  })),
];

/** The paths in each other language, the commonest first. */
export const byLanguage = (gaps: readonly Gap[]): [language: string, paths: string[]][] =>
  [...groupBy(gaps, ({ language }) => language)]
    .flatMap(([language, own]): [string, string[]][] =>
      language ? [[language, own.map(({ path }) => path)]] : [],
    )
    .sort((a, b) => b[1].length - a[1].length || compareText(a[0], b[0]));

/** `4 files in other languages: 3 Ruby and 1 C`, with up to `pathsShown` paths after each. */
export function describeOtherLanguages(gaps: readonly Gap[], pathsShown = 0): string | undefined {
  const groups = byLanguage(gaps);
  const total = groups.reduce((sum, [, paths]) => sum + paths.length, 0);
  const parts = groups.map(([language, paths]) => {
    const examples = `${paths.slice(0, pathsShown).join(", ")}${paths.length > pathsShown ? ", …" : ""}`;
    return `${figure(paths.length)} ${language}${pathsShown > 0 ? ` (${examples})` : ""}`;
  });
  return total > 0
    ? `${count(total, "file")} in other languages: ${listSome(parts, LANGUAGES_NAMED)}`
    : undefined;
}

export function warnOfOtherLanguages(gaps: readonly Gap[]): void {
  const others = describeOtherLanguages(gaps, PATHS_NAMED);
  if (others) warn(`did not review ${others}`);
}

export function warnOfSkipped(gaps: readonly Gap[]): void {
  for (const { path, reason } of gaps) if (reason !== NO_GRAMMAR.reason) warn(`skipped ${path}: ${reason}`);
  warnOfOtherLanguages(gaps);
}
