import { resultKey } from "../../../../state/store.ts";
import type { Grading } from "../../gate/grading.ts";
import { KnownFixes } from "../../gate/known-fixes.ts";
import { checkHostsAt } from "../../gate/rails/hosts/check.ts";
import { checkSurfaces } from "../../gate/rails/surfaces.ts";
import { type Vouched, vouchAt } from "../../gate/vouch.ts";
import { languageOf } from "../../languages/registry.ts";
import { Skipped } from "../../languages/source.ts";
import { type GitChange, isRegular } from "../../workspace/git/changes.ts";
import type { Project } from "../../workspace/project.ts";
import type { History } from "./git/history.ts";

async function gradeIn(old: Project, current: Project, path: string): Promise<Vouched | undefined> {
  const [oldText, newText] = [old.tree.document(path), current.tree.document(path)];
  if (!oldText?.isUtf8 || !newText?.isUtf8 || oldText.hasBom !== newText.hasBom) return undefined;
  const [before, after] = [old.tree.source(path), current.tree.source(path)];
  if (before instanceof Skipped || after instanceof Skipped) return undefined;
  if (checkSurfaces({ path, before, after, isBuiltIn: false })) return undefined;
  const ends = [old, current].map(
    (project): Grading => ({
      project,
      skipsTypes: true,
      fixesIn: (source) => new KnownFixes(project, source),
    }),
  );
  const vouched = vouchAt(ends, before, after);
  return vouched && !(await checkHostsAt([old, current], { path, before, after })) ? vouched : undefined;
}

/** The gate's grade for a file that one commit and another both have, if it needs no reader. */
export async function vouchFor(
  history: History,
  from: string,
  to: string,
  change: GitChange,
): Promise<Vouched | undefined> {
  const { path, before, after } = change;
  if (!isRegular(before) || before.mode !== after?.mode || !languageOf(path)) return undefined;
  // Only a refusal is remembered: it costs the most to reach, and is never unsafe.
  const key = resultKey("stack-unproven", path, before.id, after.id, from);
  if (history.project.cache.get(key)) return undefined;
  const vouched = await gradeIn(history.at(from), history.at(to), path);
  if (!vouched) history.project.cache.put(key, true);
  return vouched;
}
