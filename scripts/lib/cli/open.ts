import { categories } from "../rules/rubric.ts";
import { warn } from "../system/terminal.ts";
import { CONFIG_FILE } from "../workspace/config/config.ts";
import { openProject, type Project, warnOfUntrustedSettings } from "../workspace/project.ts";

/** Opens the project for a command that runs the rules, and says what in its configuration has no effect. */
export async function openForReview(flags: { cache: boolean }): Promise<Project> {
  const project = await openProject(flags);
  warnOfUntrustedSettings(project.config);
  if (Object.keys(project.config.rules).length === 0) return project;
  const { rules } = await import("../rules/catalogue.ts");
  const known = new Set([...rules.map(({ name }) => name), ...Object.keys(categories())]);
  for (const name of Object.keys(project.config.rules).filter((configured) => !known.has(configured))) {
    warn(`${CONFIG_FILE} sets ${name}, which is not a rule. \`tidyline explain\` lists the rules.`);
  }
  return project;
}
