import { posix } from "node:path";
import { groupBy } from "../../../system/collections.ts";
import { listSome } from "../../../system/words.ts";
import type { Commit } from "../git/changes.ts";
import { type Branch, type File, linesIn } from "./branch.ts";

const SLUG_WORDS = 5;
const FILLER = new Set("a an and the of to in for with that its as more".split(" "));
/** A group with this share of a commit's lines takes that commit's words. */
const MOST_OF_A_COMMIT = 0.6;

export function slugFor(title: string, taken: ReadonlySet<string>): string {
  const words =
    title
      .toLowerCase()
      .normalize("NFKD")
      .replace(/\p{M}|['’]/gu, "")
      .match(/[a-z0-9]+/g) ?? [];
  const stem =
    words
      .filter((word) => !FILLER.has(word))
      .slice(0, SLUG_WORDS)
      .join("-")
      .slice(0, 48)
      .replace(/-$/, "") || "slice";
  let slug = stem;
  for (let number = 2; taken.has(slug); number += 1) slug = `${stem}-${number}`;
  return slug;
}

function nameOf({ path }: File): string {
  const { name, dir, base } = posix.parse(path);
  return (/^(index|__init__|mod)$/.test(name) && dir ? posix.basename(dir) : name || base).replace(
    /\p{Cc}/gu,
    " ",
  );
}

/** `Add cart, tax and 2 more in shop`, the largest files first. */
export function describeFiles(files: readonly File[], verb?: string): string {
  const bySize = files.toSorted((a, b) => linesIn([b]) - linesIn([a]));
  const [folder = "."] =
    [...groupBy(bySize, ({ path }) => posix.dirname(path))].find(
      ([, group]) => linesIn(group) * 2 > linesIn(files),
    ) ?? [];
  const isNew =
    linesIn(files.filter(({ before }) => !before)) * 2 >= linesIn(files) &&
    files.some(({ before }) => !before);
  const names = [...new Set(bySize.map(nameOf))];
  const place = posix.basename(folder).replace(/\p{Cc}/gu, " ");
  const isTelling = ![".", "src", "lib", ...names].includes(place);
  return `${verb ?? (isNew ? "Add" : "Change")} ${listSome(names)}${isTelling ? ` in ${place}` : ""}`;
}

function commitBehind(
  { commits }: Branch,
  code: readonly File[],
  allCode: readonly File[],
): Commit | undefined {
  const startedIn = (files: readonly File[], index: number) =>
    linesIn(files.filter((file) => file.commits[0] === index));
  return commits.find((_, index) => {
    const own = startedIn(code, index);
    return own > 0 && own >= MOST_OF_A_COMMIT * Math.max(linesIn(code), startedIn(allCode, index));
  });
}

/** A title and a body for a group of code: a commit's own, where the two are much the same change. */
export function wordsFor(
  branch: Branch,
  code: readonly File[],
  allCode: readonly File[],
): { title: string; body: string } {
  const commit = commitBehind(branch, code, allCode);
  const isWorded = commit && /\w\s+\S/.test(commit.subject) && !/^(wip|fixup!|squash!)/i.test(commit.subject);
  return isWorded ? { title: commit.subject, body: commit.body } : { title: describeFiles(code), body: "" };
}
