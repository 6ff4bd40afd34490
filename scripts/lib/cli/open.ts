import { CONFIG_FILE } from "../project/config.ts";
import { openProject, type Project, warnOfUntrustedSettings } from "../project/project.ts";
import { rules } from "../rules/catalogue.ts";
import { categories } from "../rules/rubric.ts";
import { warn } from "../system/terminal.ts";

/** Opens the project for a command that runs the rules, and says what in its configuration has no effect. */
export function openForReview(flags: { cache: boolean }): Project {
  const project = openProject(flags);
  warnOfUntrustedSettings(project.config);
  const known = new Set([...rules.map(({ name }) => name), ...Object.keys(categories())]);
  for (const name of Object.keys(project.config.rules).filter((configured) => !known.has(configured))) {
    warn(`${CONFIG_FILE} sets ${name}, which is no rule. \`tidyline explain\` lists the rules.`);
  }
  return project;
}
