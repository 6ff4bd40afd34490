import { filesImportedBy } from "../../../graph/imports.ts";
import { appendTo } from "../../../system/collections.ts";
import { type Commit, changesBetween, commitsIn, type GitChange } from "../../../workspace/git/changes.ts";
import { kindOf } from "../../../workspace/paths.ts";
import type { Project } from "../../../workspace/project.ts";
import type { History, Line } from "../git/history.ts";
import type { Range } from "../git/refs.ts";
import { originOf, type Step } from "./origins.ts";

const DOCUMENT =
  /^(docs?|documentation)\/|(^|\/)(readme|changelog|contributing|licen[cs]e|notice)[^/]*$|^[^/]+\.(md|rst|adoc)$/i;

/** A changed file, with what the cut needs to know of it. */
export interface File extends GitChange {
  added: Line[];
  removed: Line[];
  isTest: boolean;
  /** The paths that it imports at the tip, and that it did at the base. */
  imports: string[];
  imported: string[];
  /** The places, in the branch's commits, of those that touched it. */
  commits: number[];
  /** The place of the one that most of its change is owed to. */
  origin: number | undefined;
}

export interface Branch {
  history: History;
  range: Range;
  base: Project;
  tip: Project;
  commits: Commit[];
  files: File[];
  byPath: Map<string, File>;
}

export async function readBranch(history: History, range: Range): Promise<Branch> {
  const changes = changesBetween(history.root, range.base, range.tip);
  await history.prepare(changes);
  const [base, tip] = [history.at(range.base), history.at(range.tip)];
  const commits = commitsIn(history.root, "--no-merges", `${range.base}..${range.tip}`);
  const steps = new Map<string, Step[]>();
  for (const [commit, { changes }] of commits.entries())
    for (const change of changes) appendTo(steps, change.path, { commit, change });
  const reworked = changes.flatMap(({ path, before }) => (before && steps.get(path)) || []);
  await history.prepare(reworked.map(({ change }) => change));
  const files = changes.map((change) => ({
    ...change,
    ...history.linesChangedBy(change),
    isTest: kindOf(change.path) === "test",
    imports: filesImportedBy(tip.index, change.path),
    imported: filesImportedBy(base.index, change.path),
    commits: steps.get(change.path)?.map(({ commit }) => commit) ?? [commits.length],
    origin: originOf(history, change, steps.get(change.path) ?? []),
  }));
  return {
    history,
    range,
    base,
    tip,
    commits,
    files,
    byPath: new Map(files.map((file) => [file.path, file])),
  };
}

export const changedAmong = ({ byPath }: Branch, paths: Iterable<string>): File[] =>
  [...paths].flatMap((path) => byPath.get(path) ?? []);

export const linesIn = (files: readonly File[]): number =>
  files.reduce((sum, { added, removed }) => sum + added.length + removed.length, 0);

export const isDocument = (path: string): boolean => DOCUMENT.test(path);
