import { type Finding, hasEdits, withoutGrade } from "../../../schemas/records.ts";
import type { GateOptions } from "../gate/gate.ts";
import type { Project } from "../project/project.ts";

/** Grades every edit, and leaves the accepted ones laid over the project's tree. Nothing is written. */
export async function verify(
  findings: readonly Finding[],
  project: Project,
  options: GateOptions,
): Promise<Finding[]> {
  if (!findings.some(hasEdits)) return findings.map(withoutGrade);
  const { Gate } = await import("../gate/gate.ts");
  return new Gate(project, options).judge(findings);
}
