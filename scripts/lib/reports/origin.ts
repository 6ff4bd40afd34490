// What a report is about, so that it can still be understood when it is found a month later.
import { basename } from "node:path";
import { languageOf } from "../languages/registry.ts";
import { memoizeBy } from "../system/collections.ts";
import { listSome, today } from "../system/words.ts";
import type { DiffScope } from "../workspace/git/scope.ts";
import { currentCommit, NO_COMMIT, NO_VCS, uncommittedFiles } from "../workspace/git/uncommitted.ts";
import { findRoot } from "../workspace/root.ts";
import { gapsIn } from "./gaps.ts";
import type { ReportContext, ReportScope } from "./report.ts";

const SHORT_HASH = 10;
const PATHS_NAMED = 5;

const CHANGES = { changed: "Uncommitted changes", staged: "Staged changes", branch: "This branch's changes" };

function describeLines(lines: DiffScope | undefined): string {
  if (!lines) return "All code";
  return lines.kind === "base" ? `Changes since ${lines.ref}` : CHANGES[lines.kind];
}

function describeScope({ paths, lines, newSince, only, skip }: ReportScope): string {
  const isEverywhere = paths.length === 0 || paths.includes("");
  return [
    `${describeLines(lines)} in ${isEverywhere ? "the project" : listSome(paths, PATHS_NAMED)}`,
    newSince && `findings new since ${newSince.slice(0, SHORT_HASH)}`,
    only && `only ${only.join(", ")}`,
    skip && `without ${skip.join(", ")}`,
  ]
    .filter(Boolean)
    .join("; ");
}

/** Git is asked only once, although an audit renders two reports. */
const describeCommit = memoizeBy((root): string => {
  const commit = currentCommit(root);
  if (commit === NO_VCS) return "none, as this is not a git repository";
  if (commit === NO_COMMIT) return "none yet";
  const hasChanges = uncommittedFiles(root).some(({ path, isTracked }) => isTracked || languageOf(path));
  return `${commit.slice(0, SHORT_HASH)}${hasChanges ? ", with uncommitted changes" : ""}`;
});

export const originOf = ({ scope }: ReportContext) => ({
  scope: scope ? describeScope(scope) : "The findings given to tidyline render",
  commit: describeCommit(findRoot()),
  date: today(),
});

/**
 * For a terminal. A whole project is named and no more, so that a pipe, which is not told its scope, prints the
 * same text as `audit`.
 */
export function originLine(context: ReportContext): string {
  const { scope, commit, date } = originOf(context);
  const isNarrowed = context.scope && scope !== describeScope({ paths: [] });
  return `Project: ${basename(findRoot())}. ${isNarrowed ? `Scope: ${scope}. ` : ""}Commit: ${commit}. Date: ${date}.`;
}

/** No findings means tidy code only if some code was read. */
export function whyEmpty({ scope, coverage }: ReportContext): string {
  if (!coverage) return "No findings were given to this report.";
  const hasGaps = gapsIn(coverage).length > 0;
  if (coverage.files_reviewed > 0) {
    const where = hasGaps ? "the files that were reviewed" : "this scope";
    return scope?.newSince ? `There is no new finding in ${where}.` : `There is nothing to tidy in ${where}.`;
  }
  if (hasGaps) return "Nothing was reviewed: none of the files in scope could be read.";
  return scope?.lines
    ? "Nothing was reviewed: no code in scope has changed. `--branch` takes all the work on this branch, and `--all` takes every file."
    : "Nothing was reviewed: there is no code in scope.";
}
