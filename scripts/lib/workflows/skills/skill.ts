import { readdirSync } from "node:fs";
import { join, relative } from "node:path";
import { sha256 } from "../../system/hash.ts";
import { packageRoot, readReferenceText } from "../../system/installation.ts";

const SKILLS = "plugin/skills";
const MAIN_FILE = "SKILL.md";
const ARGUMENTS = "Arguments: $ARGUMENTS";
const STAMP = /\n<!-- Installed by Tidyline: (\w+) -->\n$/;

export interface Skill {
  name: string;
  /** By path in the skill's folder. */
  files: Record<string, string>;
}

const digestOf = (text: string): string => sha256(text).slice(0, 12);

const stamped = (text: string): string => `${text}\n<!-- Installed by Tidyline: ${digestOf(text)} -->\n`;

/** Whether a skill's main file is as some release of Tidyline wrote it. Git may have changed its line ends. */
export function isUnedited(mainText: string): boolean {
  const text = mainText.replaceAll("\r\n", "\n");
  return STAMP.exec(text)?.[1] === digestOf(text.replace(STAMP, ""));
}

export const mainFileIn = (folder: string): string => join(folder, MAIN_FILE);

/** Outside the plugin there may be no MCP server, and only Claude Code fills in the arguments. */
function standalone(text: string, command: string, fillsArguments: boolean): string {
  const body = fillsArguments
    ? text
    : text.replace(ARGUMENTS, "The arguments are the words that came with the user's request.");
  const shell = readReferenceText("skills-without-mcp.md").replace("{command}", () => command);
  return stamped(`${body}\n\n${shell}\n`);
}

/** The plugin's skills, made to work without it. `command` starts Tidyline in a shell. */
export function standaloneSkills(command: string, fillsArguments: boolean): Skill[] {
  const home = join(packageRoot, "references", SKILLS);
  return readdirSync(home).map((name) => {
    const paths = readdirSync(join(home, name), { recursive: true, withFileTypes: true })
      .filter((entry) => entry.isFile())
      .map((entry) => relative(join(home, name), join(entry.parentPath, entry.name)));
    const files = paths.map((path) => {
      const text = readReferenceText(`${SKILLS}/${name}/${path}`);
      return [path, path === MAIN_FILE ? standalone(text, command, fillsArguments) : `${text}\n`];
    });
    return { name, files: Object.fromEntries(files) };
  });
}
