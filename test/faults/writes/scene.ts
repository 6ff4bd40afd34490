import assert from "node:assert/strict";
import { chmodSync, cpSync, lstatSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { edit, finding, Project, repository, succeeded, toJsonl } from "../../support/project.ts";
import { messyJs, tidied } from "../../support/samples.ts";
import { diceFor } from "./dice.ts";
import { kill, stepThrough } from "./stepping.ts";

const FORMS = [
  (text) => text,
  (text) => text.replaceAll("\n", "\r\n"),
  (text) => `\ufeff${text}`,
  (text) => `\ufeff${text.replaceAll("\n", "\r\n").trimEnd()}`,
];
const MODES = [0o644, 0o755, 0o600, 0o664];
const FOLDERS = ["", "src/", "src/deep/", "with space/"];

export const [DELETED, CREATED] = ["notes/old.txt", "made/here/new.txt"];
export const UNDO = { args: ["undo"] };
export const CLEAN = { args: ["clean", "--all"] };

/** An `apply` that makes one replacement in each file. */
export const applying = (paths, from, to, ...more) => ({
  args: ["apply", "--min-evidence", "unproven"],
  input: toJsonl([...paths.map((path) => edit(path, from, to)), ...more]),
});

/** Every file, with its mode and bytes, and every folder. */
function contentsOf(project, isWanted) {
  const names = readdirSync(project.root, { recursive: true }).filter(isWanted).sort();
  return Object.fromEntries(
    names.map((name) => {
      const stats = lstatSync(project.path(name));
      if (stats.isDirectory()) return [name, "folder"];
      return [name, `${(stats.mode & 0o7777).toString(8)} ${readFileSync(project.path(name), "latin1")}`];
    }),
  );
}

export const treeOf = (project) => contentsOf(project, (name) => !/^\.(git|agents)(\/|$)/.test(name));
export const gitOf = (project) => contentsOf(project, (name) => name.startsWith(".git/"));

/** Committed, staged, modified and untracked files of every form, and a stash. */
function workInProgress(dice) {
  const project = repository({ [DELETED]: "old\r\n", "README.md": "# Shop\n" });
  project.write({ "README.md": "# Stashed\n" }).git("stash");
  rmSync(project.path(".git/hooks"), { recursive: true });
  const paths = Array.from({ length: 4 + dice.below(4) }, (_, index) => `${dice.pick(FOLDERS)}f${index}.js`);
  const [form, mode] = [dice.below(4), dice.below(4)];
  for (const [index, path] of paths.entries()) {
    const padding = `export const sign${index} = "${"é".repeat(dice.below(200))}";\n`;
    const write = (text) => project.write({ [path]: FORMS[(form + index) % 4](text + padding) });
    const text = messyJs(`price${index}`);
    const standing = ["committed", "modified", "staged", "untracked"][index % 4];
    write(standing === "modified" ? "" : text);
    chmodSync(project.path(path), MODES[(mode + index) % 4]);
    if (standing !== "untracked") project.git("add", path);
    if (standing === "committed" || standing === "modified") project.git("commit", "-m", "work", path);
    write(text);
  }
  return { project, paths };
}

const mapped = (tree, paths, change) => ({
  ...tree,
  ...Object.fromEntries(paths.map((path) => [path, change(tree[path])])),
});

/** A repository, a command that writes to it, and what the files are before and after. */
class Scene {
  constructor(fields) {
    Object.assign(this, fields);
  }

  /** A copy to run in. */
  open(root) {
    const project = new Project();
    if (root) project.root = root;
    cpSync(this.template.root, project.root, { recursive: true });
    return project;
  }

  /** One run with no fault, which shows the steps to choose from. */
  async rehearse() {
    const project = this.open();
    this.steps = succeeded(await stepThrough(project, this.command)).steps;
    assert.deepEqual(treeOf(project), this.after);
    return project;
  }

  momentIn(phase, dice) {
    const steps = this.steps.filter((step) => step.phase === phase);
    assert.ok(steps.length > 0, `${this.name} has no step of ${phase}`);
    return dice.pick(steps);
  }
}

async function scenesOf(dice) {
  const { project: template, paths } = workInProgress(dice);
  const original = treeOf(template);
  const shared = { template, paths, original, before: original, git: gitOf(template) };
  const move = finding({
    file: DELETED,
    edits: [...edit(CREATED, null, "new\n").edits, ...edit(DELETED, "old\r\n", null).edits],
  });
  const { [DELETED]: _, ...edited } = mapped(original, paths, (text) => text.replace("sum = 0", "sum =0 "));
  const after = { ...edited, made: "folder", "made/here": "folder", [CREATED]: "644 new\n" };
  const command = applying(paths, "sum = 0", "sum =0 ", move);

  const apply = new Scene({ ...shared, name: "apply", command, after });
  const clean = new Scene({
    ...shared,
    name: "clean",
    command: CLEAN,
    after: mapped(original, paths, tidied),
  });
  await clean.rehearse();
  const undoing = { ...shared, command: UNDO, before: after, after: original };
  const undo = new Scene({ ...undoing, name: "undo", template: await apply.rehearse() });
  await undo.rehearse();

  const killed = apply.open();
  await stepThrough(killed, command, ({ to }, child) => to?.endsWith("/journal.json") && kill(child));
  const recovery = new Scene({ ...undoing, name: "recovery", template: killed });
  await recovery.rehearse();
  return { apply, clean, undo, recovery };
}

const known = new Map();

/** `apply`, `clean`, `undo` after that `apply`, and `undo` after it was killed: the `recovery`. */
export function scenesFor(repositoryNumber) {
  if (!known.has(repositoryNumber))
    known.set(repositoryNumber, scenesOf(diceFor(`repository ${repositoryNumber}`)));
  return known.get(repositoryNumber);
}

export const temporaryFilesIn = (project) =>
  readdirSync(project.root, { recursive: true }).filter((name) => name.endsWith(".tmp"));
