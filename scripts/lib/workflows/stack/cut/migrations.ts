import { diffArrays } from "diff";
import { groupBy } from "../../../system/collections.ts";
import type { Branch, File } from "./branch.ts";

const FEWEST_FILES = 3;
const MOST_TOKENS_CHANGED = 400;
const TOKEN = /[\p{L}\p{N}_$]+|\S/gu;
const IMPORT = /^\s*(import\b|from \S+ import\b|(const|let|var) .*\brequire\()/;

export interface Migration {
  from: string;
  to: string;
  files: File[];
}

/** The distinct replacements in a file, each as `old\nnew`. Imports only follow from them. */
function replacementsIn({ added, removed }: File): string[] {
  const tokensOf = (lines: File["added"]): string[] =>
    lines.flatMap(({ text }) => (IMPORT.test(text) ? [] : (text.match(TOKEN) ?? [])));
  const parts = diffArrays(tokensOf(removed), tokensOf(added), { maxEditLength: MOST_TOKENS_CHANGED }) ?? [];
  const replacements = parts.flatMap((part, index) => {
    const [previous, next] = [parts[index - 1], parts[index + 1]];
    if (part.removed) return `${part.value.join("")}\n${next?.added ? next.value.join("") : ""}`;
    return part.added && !previous?.removed ? `\n${part.value.join("")}` : [];
  });
  return [...new Set(replacements)];
}

/** Files that get nothing but edits which several others get too. */
export function migrationsAmong({ history }: Branch, candidates: readonly File[]): Migration[] {
  const edited = candidates
    .filter((file) => file.before && file.after && history.editsOf(file).length > 0)
    .map((file) => ({ file, replacements: replacementsIn(file) }));
  const uses = groupBy(
    edited.flatMap(({ replacements }) => replacements),
    (replacement) => replacement,
  );
  const countOf = (replacement: string): number => uses.get(replacement)?.length ?? 0;
  const mechanical = edited.filter(({ replacements }) =>
    replacements.every((one) => countOf(one) >= FEWEST_FILES),
  );
  const byCommonest = groupBy(
    mechanical,
    ({ replacements }) =>
      replacements.toSorted().sort((a, b) => countOf(b) - countOf(a) || b.length - a.length)[0],
  );
  return [...byCommonest].flatMap(([replacement, members]) => {
    const [from = "", to = ""] = replacement?.split("\n") ?? [];
    return replacement && members.length >= FEWEST_FILES
      ? { from, to, files: members.map(({ file }) => file) }
      : [];
  });
}
