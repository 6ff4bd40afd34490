// Grades for a report. Each file's fixes are first judged with no other file edited, so that the result can be cached.
// Nothing is written on these: `clean` and `apply` always grade afresh.

import { DEFAULT_MIN_EVIDENCE } from "../../../schemas/primitives.ts";
import { type Finding, hasEdits } from "../../../schemas/records.ts";
import { Gate } from "../gate/gate.ts";
import { holdTypeErrors, replacementsOf } from "../gate/rails/types/graded-fixes.ts";
import { findingOf, type RuleFix } from "../gate/rule-fix.ts";
import { loadParserFor } from "../languages/registry.ts";
import { CATEGORY } from "../rules/traits.ts";
import { groupBy } from "../system/collections.ts";
import { hashOf } from "../system/hash.ts";
import { stillHolds, type Trace } from "../workspace/index/cross-file.ts";
import type { Project } from "../workspace/project.ts";
import { draftOf } from "../workspace/tree.ts";

type Verdict = Pick<Finding, "evidence" | "held" | "reason">;

export interface FileGrades {
  /** Of the edits that were judged, in their order. */
  hash: string;
  verdicts: Verdict[];
  /** What the file asked about others. Kept only if a fix deletes code. */
  trace?: Trace;
}

const hashOfEdits = (findings: readonly Finding[]): string => hashOf(findings.map(({ edits }) => edits));

const verdictOf = ({ evidence, held, reason }: Finding): Verdict => ({
  ...(evidence && { evidence }),
  ...(held && { held }),
  ...(reason && { reason }),
});

/** The tree must have no edits, and is left so. */
export async function gradeFile(
  project: Project,
  fixes: readonly (Finding | RuleFix)[],
): Promise<FileGrades> {
  const judged = await new Gate(project, { minEvidence: DEFAULT_MIN_EVIDENCE }).judge(fixes);
  project.tree.reset();
  return { hash: hashOfEdits(fixes.map(findingOf)), verdicts: judged.map(verdictOf) };
}

/**
 * Fixes in different files can depend on each other only through deletions: an import may go because another
 * file has it too, and then that one must stay.
 */
export const deletesCode = (findings: readonly Finding[]): boolean =>
  findings.some((finding) => hasEdits(finding) && finding.cat === CATEGORY.deadCode);

/** A file's earlier verdicts, if its fixes are the same and the deletions in other files have not outdated them. */
function stillValid(
  { index, tree }: Project,
  fixes: readonly Finding[],
  grades: FileGrades | undefined,
): Verdict[] | undefined {
  if (grades?.hash !== hashOfEdits(fixes)) return undefined;
  const isCurrent = !tree.hasEdits || !grades.trace || stillHolds(index, grades.trace);
  return isCurrent ? grades.verdicts : undefined;
}

/** The rules' findings with their grades, which hold for all of the fixes together. */
export async function withGrades(
  findings: readonly Finding[],
  known: ReadonlyMap<string, FileGrades>,
  project: Project,
): Promise<Finding[]> {
  const { tree } = project;
  const gate = new Gate(project, { minEvidence: DEFAULT_MIN_EVIDENCE });
  const verdicts = new Map<Finding, Verdict | undefined>();
  for (const [path, fixes] of groupBy(findings.filter(hasEdits), ({ file }) => file)) {
    await loadParserFor(path);
    const earlier = stillValid(project, fixes, known.get(path));
    const own = earlier ?? (await gate.judge(fixes)).map(verdictOf);
    for (const [index, fix] of fixes.entries()) verdicts.set(fix, own[index]);
    const accepted = earlier ? fixes.filter((_, index) => !earlier[index]?.held) : [];
    if (deletesCode(accepted))
      tree.accept(draftOf(path, tree.document(path), accepted.flatMap(replacementsOf)));
  }
  tree.reset();
  return holdTypeErrors(
    project,
    findings.map((finding) => ({ ...finding, ...verdicts.get(finding) })),
  );
}
