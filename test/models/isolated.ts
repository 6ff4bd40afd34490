import { existsSync, readdirSync, readFileSync, symlinkSync } from "node:fs";
import { delimiter, join } from "node:path";
import { execa } from "execa";
import { ENTRY, ENV, newFolder, Project, repository } from "../support/project.ts";

const BASICS = ["git", "sh", "bash", "env", "cat"];

/** The PATH of whoever runs the tests may hold a real agent, logged in to a real account. This one cannot. */
export function pathWith(programs = {}) {
  const bin = newFolder();
  const basics = BASICS.map((name) => [
    name,
    process.env.PATH.split(delimiter)
      .map((folder) => join(folder, name))
      .find(existsSync),
  ]);
  for (const [name, target] of [...basics, ["node", process.execPath], ...Object.entries(programs)])
    symlinkSync(target, join(bin, name));
  return bin;
}

const BARE_PATH = pathWith();

/** Runs Tidyline with an empty HOME and that PATH, and without blocking a mock server in this process. */
export async function runIsolated(project, args, env = {}) {
  const { exitCode, stdout, stderr } = await execa(process.execPath, [ENTRY, ...args], {
    cwd: project.root,
    env: { ...ENV, PATH: BARE_PATH, HOME: newFolder(), ...env },
    extendEnv: false,
    stdin: "ignore",
    reject: false,
  });
  return { code: exitCode, stdout, stderr };
}

/** The same for `clean`, with the verdict parsed. */
export async function cleanIsolated(project, flags, env?) {
  const result = await runIsolated(project, ["clean", "--json", ...flags], env);
  return { ...result, verdict: result.stdout && JSON.parse(result.stdout) };
}

/** It has an `@` alone and one after a backslash, since Gemini's prompt is escaped. */
export const sample = (name = "d") =>
  `export function handle(user) {\n  const ${name} = user.replace(/\\@/, "");\n  return "@" + ${name} + ${name}.length;\n}\n`;

/** An answer whose edit the gate can prove. It has every field, since Claude Code checks it against the schema. */
export const RENAME = JSON.stringify({
  mechanical_edits: [
    {
      file: "a.js",
      old_string: sample(),
      new_string: sample("name"),
      rationale: "Clearer",
      cat: null,
      group: null,
    },
  ],
  operations: [],
  structural_notes: [],
});

export const changedProject = (files = {}) => repository().write({ "a.js": sample(), ...files });

/** Quicker to make than a repository. `clean --all` works in it. */
export const plainProject = () => new Project({ "a.js": sample() });

/** All that Tidyline has stored in a project, as one text. */
export const storedText = (project) =>
  readdirSync(project.path(".agents"), { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => readFileSync(join(entry.parentPath, entry.name), "latin1"))
    .join("\n");
