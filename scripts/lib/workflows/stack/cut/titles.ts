import { posix } from "node:path";
import type { Slice } from "../../../../../schemas/stack.ts";
import { groupBy } from "../../../system/collections.ts";
import { listSome } from "../../../system/words.ts";
import type { Commit } from "../../../workspace/git/changes.ts";
import { isCode } from "../../../workspace/paths.ts";
import { type Branch, type File, linesIn } from "./branch.ts";

const SLUG_WORDS = 5;
const MOST_NAMES = 3;
const TRAILER = /^\w+(-\w+)+: /;
/** How a squash merge lists the subject of each commit, and ends the list. */
const SQUASHED = /^(\* [^\n]*|-{3,})$/;
const FILLER = new Set("a an and the of to in for with that its as".split(" "));
/** A group with this share of a commit's lines takes that commit's words. */
const MOST_OF_A_COMMIT = 0.6;

export function slugFor(title: string, taken: ReadonlySet<string>): string {
  const words =
    title
      .replace(/ and \d+ more/, "")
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
  return /^(index|__init__|mod)$/.test(name) && dir ? posix.basename(dir) : name || base;
}

/** The last two folders that tell something. */
const areaOf = ({ path }: File): string =>
  path
    .split("/")
    .slice(0, -1)
    .filter((name) => !["src", "lib"].includes(name))
    .slice(-2)
    .join("/");

/** `Add cart and tax in shop`, or for many files `Extend shop and billing: cart, tax and 7 more`. */
export function describeFiles(files: readonly File[], verb?: string): string {
  const bySize = files.toSorted((a, b) => linesIn([b]) - linesIn([a]));
  const code = bySize.filter(({ path }) => isCode(path));
  const names = [...new Set([...code, ...bySize].map(nameOf))];
  const areas = [...groupBy(code.length > 0 ? code : bySize, areaOf)]
    .sort(([, a], [, b]) => linesIn(b) - linesIn(a))
    .map(([area]) => area);
  const isNew =
    linesIn(files.filter(({ before }) => !before)) * 2 >= linesIn(files) &&
    files.some(({ before }) => !before);
  const [area] = areas;
  const place = areas.length === 1 && area && !names.includes(area) ? ` in ${area}` : "";
  const chief = areas.filter(Boolean).slice(0, 2);
  const title =
    names.length > MOST_NAMES && chief.length > 0
      ? `${verb ?? (isNew ? "Extend" : "Change")} ${listSome(chief)}: ${listSome(names, 2)}`
      : `${verb ?? (isNew ? "Add" : "Change")} ${listSome(names)}${place}`;
  return title.replace(/\p{Cc}/gu, " ");
}

function commitBehind(
  { commits }: Branch,
  code: readonly File[],
  allCode: readonly File[],
): Commit | undefined {
  const owedTo = (files: readonly File[], index: number) =>
    linesIn(files.filter((file) => file.origin === index));
  const touchedIn = (files: readonly File[], index: number) =>
    linesIn(files.filter((file) => file.commits.includes(index)));
  return commits.find((_, index) => {
    const own = owedTo(code, index);
    // A commit that was mostly about other files does not describe one that it added in passing.
    const isAboutThem = 3 * touchedIn(code, index) >= touchedIn(allCode, index);
    return (
      isAboutThem && own > 0 && own >= MOST_OF_A_COMMIT * Math.max(linesIn(code), owedTo(allCode, index))
    );
  });
}

/** The first paragraph of a commit's body that says more than its subject. */
function rationaleOf({ subject, body }: Commit): string | undefined {
  const wordsIn = (line: string) =>
    line
      .replace(/\(#\d+\)/g, "")
      .toLowerCase()
      .match(/[\p{L}\p{N}]+/gu)
      ?.join(" ");
  const lines = body.split(/\r?\n/).filter((line) => wordsIn(line) !== wordsIn(subject));
  return lines
    .join("\n")
    .split(/\n{2,}/)
    .map((paragraph) => paragraph.trim())
    .find((paragraph) => paragraph && !TRAILER.test(paragraph) && !SQUASHED.test(paragraph))
    ?.replaceAll("\n", " ");
}

/** A title and a body for a group of code: a commit's own, where the two are much the same change. */
export function wordsFor(
  branch: Branch,
  code: readonly File[],
  allCode: readonly File[],
): Pick<Slice, "title" | "body" | "rationale"> {
  const commit = commitBehind(branch, code, allCode);
  const isWorded =
    commit &&
    /\w\s+\S/.test(commit.subject) &&
    !/^(wip|fixup!|squash!|squashed commit)/i.test(commit.subject);
  if (!isWorded) return { title: describeFiles(code), body: "" };
  return { title: commit.subject, body: commit.body, rationale: rationaleOf(commit) };
}
