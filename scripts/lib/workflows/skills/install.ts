import { mkdirSync, readdirSync, rmdirSync, rmSync } from "node:fs";
import { homedir } from "node:os";
import { dirname, join, relative } from "node:path";
import { tidylineCommand, tidylineCommandIn } from "../../diagnostics/command-line.ts";
import { Problem } from "../../system/errors.ts";
import { readIfPresent, statIfPresent, whyOutOfBounds, writeAtomically } from "../../system/files.ts";
import { listSome } from "../../system/words.ts";
import { AGENTS, type AgentName } from "../hook/agents.ts";
import { isUnedited, mainFileIn, type Skill, standaloneSkills } from "./skill.ts";

interface Outcome {
  lines: string[];
  /** False when a skill had to be left alone. */
  isComplete: boolean;
}

/** A skill, and the folder in which an agent would find it. */
class Copy {
  readonly name: string;
  readonly #folder: string;
  readonly #files: [path: string, text: string][];

  constructor({ name, files }: Skill, home: string, root: string | undefined) {
    this.name = name;
    this.#folder = join(home, name);
    this.#files = Object.entries(files).map(([path, text]) => [join(this.#folder, path), text]);
    for (const [path] of this.#files) {
      const outside = root !== undefined && whyOutOfBounds(root, relative(root, path));
      if (outside) throw new Problem(`${path} is ${outside}, so nothing was changed. Try --user.`);
    }
  }

  get state(): "absent" | "ours" | "users" {
    const text = readIfPresent(mainFileIn(this.#folder))?.toString();
    if (text === undefined) return "absent";
    return isUnedited(text) ? "ours" : "users";
  }

  write(): void {
    for (const [path, text] of this.#files) {
      mkdirSync(dirname(path), { recursive: true });
      writeAtomically(path, text);
    }
  }

  /** A file that the user added stays, and so does its folder. */
  remove(): void {
    for (const [path] of this.#files) rmSync(path, { force: true });
    const folders = this.#files.map(([path]) => dirname(path)).sort((a, b) => b.length - a.length);
    for (const folder of folders)
      if (statIfPresent(folder)?.isDirectory() && readdirSync(folder).length === 0) rmdirSync(folder);
  }
}

/** With no root, the user's own. */
function copiesFor(name: AgentName, root: string | undefined): { home: string; copies: Copy[] } {
  const { skillsFolder, movedUserSkills } = AGENTS[name];
  const home = root ? join(root, skillsFolder) : (movedUserSkills?.() ?? join(homedir(), skillsFolder));
  const skills = standaloneSkills(root ? tidylineCommandIn(root) : tidylineCommand(), name === "claude");
  return { home, copies: skills.map((skill) => new Copy(skill, home, root)) };
}

const namesOf = (copies: Copy[]): string =>
  listSome(
    copies.map(({ name }) => name),
    copies.length,
  );

/** A skill of the same name that the user wrote or edited is never replaced. */
export function installSkills(name: AgentName, root: string | undefined): Outcome {
  const { title, howToAddServer } = AGENTS[name];
  const { home, copies } = copiesFor(name, root);
  const users = copies.filter(({ state }) => state === "users");
  const written = copies.filter((copy) => !users.includes(copy));
  for (const copy of written) copy.write();
  const lines = [
    written.length > 0 && `Installed ${namesOf(written)} for ${title} in ${home}.`,
    users.length > 0 &&
      `Left ${namesOf(users)} in ${home} alone, as you wrote or edited that. Move it away, and install again.`,
    "The skills work through the shell. With the MCP server, they need fewer permissions:",
    `  ${howToAddServer(`${tidylineCommand()} mcp`)}`,
  ];
  return { lines: lines.filter((line) => line !== false), isComplete: users.length === 0 };
}

export function uninstallSkills(name: AgentName, root: string | undefined): Outcome {
  const { home, copies } = copiesFor(name, root);
  const ours = copies.filter(({ state }) => state === "ours");
  const users = copies.filter(({ state }) => state === "users");
  for (const copy of ours) copy.remove();
  const lines = [
    ours.length > 0
      ? `Removed ${namesOf(ours)} from ${home}.`
      : `Tidyline has no skill to remove in ${home}.`,
    ...(users.length > 0 ? [`Left ${namesOf(users)} alone, as you wrote or edited that.`] : []),
  ];
  return { lines, isComplete: true };
}
