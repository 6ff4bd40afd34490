// Grades for a report. Each file's fixes are judged with no other file edited, so the result can be cached.
// Nothing is written on these: `clean` and `apply` always grade afresh.
import { DEFAULT_MIN_EVIDENCE } from "../../../schemas/primitives.ts";
import { type Finding, hasEdits } from "../../../schemas/records.ts";
import { Gate } from "../gate/gate.ts";
import { holdTypeErrors } from "../gate/rails/types/graded-fixes.ts";
import { findingOf, type RuleFix } from "../gate/rule-fix.ts";
import { groupBy } from "../system/collections.ts";
import { hashOf } from "../system/hash.ts";
import type { Project } from "../workspace/project.ts";

type Verdict = Pick<Finding, "evidence" | "held" | "reason">;

export interface FileGrades {
  /** Of the edits that were judged, in their order. */
  hash: string;
  verdicts: Verdict[];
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

/** The rules' findings with their grades. A file is judged again only if its fixes are not those that `known` has. */
export async function withGrades(
  findings: readonly Finding[],
  known: ReadonlyMap<string, FileGrades>,
  project: Project,
): Promise<Finding[]> {
  const verdicts = new Map<Finding, Verdict | undefined>();
  for (const [path, fixes] of groupBy(findings.filter(hasEdits), ({ file }) => file)) {
    const earlier = known.get(path);
    const grades = earlier?.hash === hashOfEdits(fixes) ? earlier : await gradeFile(project, fixes);
    for (const [index, fix] of fixes.entries()) verdicts.set(fix, grades.verdicts[index]);
  }
  return holdTypeErrors(
    project,
    findings.map((finding) => ({ ...finding, ...verdicts.get(finding) })),
  );
}
