import { type FileRecord, type Finding, hasEdits } from "../../../../schemas/records.ts";
import { onceForEachClone } from "../../engine/copies.ts";
import { dedup } from "../../engine/dedup.ts";
import { reviewWithRules } from "../../engine/review.ts";
import type { Rule } from "../../rules/rule.ts";
import { isNotedByClean } from "../../rules/selection.ts";
import type { Project } from "../../workspace/project.ts";
import type { Cleaning } from "./cleaning.ts";
import { originalLine } from "./originals.ts";

/** What is left once the fixes have settled: findings without a fix, and fixes that the gate holds. */
export async function notesOn(
  files: readonly FileRecord[],
  rules: readonly Rule[],
  project: Project,
  { gate, guard }: Cleaning,
  isDryRun: boolean,
): Promise<Finding[]> {
  const noting = rules.filter((rule) => rule.fixes || isNotedByClean(rule));
  const withoutFix = new Set<string | undefined>(rules.filter(isNotedByClean).map(({ name }) => name));
  const cite = isDryRun ? (path: string, line: number) => originalLine(project.tree, path, line) : undefined;
  const notes: Finding[] = [];
  for (const file of files) {
    const { findings } = reviewWithRules(project, file, noting, { cite });
    for (const note of await gate.preview(
      findings.filter((one) => hasEdits(one) || withoutFix.has(one.rule)),
    ))
      notes.push(note.held ? note : guard.explained(note));
  }
  return onceForEachClone(
    dedup(notes.map((note) => (hasEdits(note) && !note.held ? unmade(note) : note))).findings,
  );
}

const unmade = (note: Finding): Finding => ({
  ...note,
  held: "unsettled",
  reason: "`clean` reached --max-iterations; run it again",
});
