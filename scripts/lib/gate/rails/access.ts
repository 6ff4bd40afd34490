import { readerOf } from "../../graph/read-as-data.ts";
import { languageOf } from "../../languages/registry.ts";
import { Skipped } from "../../languages/source.ts";
import { gitAnswer } from "../../system/git.ts";
import { Document } from "../../workspace/document.ts";
import { defineQuery } from "../../workspace/index/cross-file.ts";
import type { Project } from "../../workspace/project.ts";
import { isRepository } from "../../workspace/root.ts";
import { Hold } from "../hold.ts";

function isIgnoredByGit(root: string, path: string): boolean {
  // check-ignore takes plain paths, and refuses the flag that makes other commands do so.
  return (
    isRepository(root) &&
    gitAnswer(root, ["--no-literal-pathspecs", "check-ignore", "--", `./${path}`]) !== undefined
  );
}

const whyUnwritable = defineQuery("unwritable", ({ tree }, path: string) =>
  tree.snapshot.whyUnwritable(path),
);

/** The first rail: whether any edit to a file could be written. */
export function checkAccess(
  project: Project,
  path: string,
  scope: ReadonlySet<string> | undefined,
): Hold | undefined {
  const { root, tree, eligibility } = project;
  const ineligible = eligibility.whyIneligible(path);
  if (ineligible) return new Hold("ineligible", `${path} is ${ineligible}`);
  if (scope && !scope.has(path)) return new Hold("out-of-scope", `${path} is outside the scope`);

  const original = tree.original(path);
  if (!original && isIgnoredByGit(root, path))
    return new Hold("ineligible", `${path} would be ignored by git`);
  if (original instanceof Document && !original.isUtf8) return new Hold("unwritable", `${path} is not UTF-8`);
  const unwritable = project.index.ask(whyUnwritable, path);
  if (unwritable) return new Hold("unwritable", `${path} is ${unwritable}`);

  const reader = project.index.ask(readerOf, path);
  if (reader) return new Hold("ineligible", `${path} is read as data, by way of ${reader}`);

  const source = languageOf(path) && tree.document(path) && tree.source(path);
  return source instanceof Skipped
    ? new Hold("ineligible", `${path} is skipped: ${source.reason}`)
    : undefined;
}
