import { type FileRecord, type Finding, hasEdits } from "../../../../schemas/records.ts";
import { dedup } from "../../engine/dedup.ts";
import { reviewWithRules } from "../../engine/review.ts";
import type { Gate } from "../../gate/gate.ts";
import { rules } from "../../rules/catalogue.ts";
import { CATEGORY, hasTrait } from "../../rules/traits.ts";
import type { Project } from "../../workspace/project.ts";

/** When a diff adds both copies of some code, each names the other. One note is enough. */
function withoutMirrors(notes: Finding[]): Finding[] {
  const told = new Set<string>();
  return notes.filter(({ cat, file, line, related }) => {
    const [other] = related ?? [];
    if (cat !== CATEGORY.duplicate || !other) return true;
    told.add(JSON.stringify([file, line, other.file, other.line]));
    return !told.has(JSON.stringify([other.file, other.line, file, line]));
  });
}

/** What is left once the fixes have settled: findings without a fix, and fixes that the gate holds. */
export async function notesOn(
  files: readonly FileRecord[],
  project: Project,
  gate: Gate,
  isDryRun: boolean,
): Promise<Finding[]> {
  const noting = rules.filter((rule) => rule.fixes || hasTrait(rule, "notedByClean"));
  const notes: Finding[] = [];
  for (const file of files) {
    const { findings } = reviewWithRules(project, file, noting, { isDryRun });
    for (const note of await gate.preview(
      findings.filter((one) => hasEdits(one) || hasTrait(one, "notedByClean")),
    ))
      notes.push(note);
  }
  return withoutMirrors(
    dedup(notes.map((note) => (hasEdits(note) && !note.held ? unmade(note) : note))).findings,
  );
}

const unmade = (note: Finding): Finding => ({
  ...note,
  held: "unsettled",
  reason: "the rounds ran out; run the command again",
});
