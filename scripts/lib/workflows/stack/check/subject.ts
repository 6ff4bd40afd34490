import type { MetaSlice } from "../../../../../schemas/stack.ts";
import { isFullyRead } from "../../../languages/registry.ts";
import { Skipped, type Source } from "../../../languages/source.ts";
import type { Remark } from "../../../web/review-shared/data.ts";
import { changesBetween, type GitChange } from "../../../workspace/git/changes.ts";
import type { Project } from "../../../workspace/project.ts";
import type { History, Line } from "../git/history.ts";
import { commitNamed } from "../git/refs.ts";

export interface SliceFile extends GitChange {
  slice: string;
  added: Line[];
  removed: Line[];
  /** The project as its slice leaves it. */
  view: Project;
}

/** A file that the built-in rules can read, with the numbers of its new lines. */
export interface Code extends SliceFile {
  source: Source;
  isAdded(offset: number): boolean;
}

/** A stack as its branches are now, which may not be as they were built. */
export interface Subject {
  history: History;
  base: string;
  tip: Project;
  slicesFile: string;
  /** In the order of the slices. */
  files: SliceFile[];
  /** The slices in the `refactor` lane, with the commits at their ends. */
  refactorings: { slug: string; base: string; head: string }[];
}

export type Found = Omit<Remark, "check">;

/** `skipped` is the reason why the check could not run. */
type Outcome = Found[] | { skipped: string };

export type Check = (subject: Subject) => Outcome | Promise<Outcome>;

export async function readSubject(
  history: History,
  slices: readonly MetaSlice[],
  slicesFile: string,
): Promise<Subject> {
  const { root } = history;
  const ends = slices.map(({ slug, lane, base, head }) => ({
    slug,
    lane,
    base: commitNamed(root, base),
    head: commitNamed(root, head),
  }));
  const files: SliceFile[] = [];
  for (const { slug, base, head } of ends) {
    const changes = changesBetween(root, base, head);
    await history.prepare(changes);
    for (const change of changes)
      files.push({ ...change, ...history.linesChangedBy(change), slice: slug, view: history.at(head) });
  }
  return {
    history,
    base: ends[0]?.base ?? "",
    tip: history.at(ends.at(-1)?.head ?? ""),
    slicesFile,
    files,
    refactorings: ends.filter(({ lane }) => lane === "refactor"),
  };
}

/** Lines that only moved are not the author's new work. */
export function* codeIn({ files }: Subject): Generator<Code> {
  const gone = new Set(files.flatMap(({ after, before }) => (after ? [] : (before?.id ?? []))));
  for (const file of files) {
    const { path, added, view, after } = file;
    if (
      added.length === 0 ||
      !isFullyRead(path) ||
      gone.has(after?.id ?? "") ||
      view.eligibility.whyIneligible(path)
    )
      continue;
    const source = view.tree.source(path);
    const numbers = new Set(added.map(({ number }) => number));
    if (!(source instanceof Skipped))
      yield { ...file, source, isAdded: (offset) => numbers.has(source.lines.lineAt(offset)) };
  }
}

export const foundAt = ({ slice, path, source }: Code, offset: number, message: string): Found => ({
  slice,
  path,
  line: source.lines.lineAt(offset),
  message,
});
