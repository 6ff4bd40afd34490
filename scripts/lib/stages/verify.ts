import type { Finding } from "../../../schemas/records.ts";
import { Gate, type GateOptions } from "../gate/gate.ts";
import type { Project } from "../project/project.ts";

/** Grades every edit, and leaves the accepted ones laid over the project's tree. Nothing is written. */
export const verify = (
  findings: readonly Finding[],
  project: Project,
  options: GateOptions,
): Promise<Finding[]> => new Gate(project, options).judge(findings);
