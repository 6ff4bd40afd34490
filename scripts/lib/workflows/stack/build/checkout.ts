import { appendFileSync, mkdirSync } from "node:fs";
import { join, resolve } from "node:path";
import type { TestResult } from "../../../../../schemas/stack.ts";
import { environmentIn, withoutGitVariables } from "../../../gate/tested/environment.ts";
import { Inventory } from "../../../gate/tested/inventory.ts";
import { RunnerOutput } from "../../../gate/tested/runner-output.ts";
import { Scratch } from "../../../gate/tested/scratch.ts";
import type { TestCommand } from "../../../gate/tested/suite.ts";
import { git, gitFields } from "../../../system/git.ts";
import { runShell, type ShellEnd } from "../../../system/shell.ts";
import { removeAll } from "../../../system/temporary.ts";
import { count } from "../../../system/words.ts";
import { SUBMODULE } from "../../../workspace/git/changes.ts";
import { isRepository } from "../../../workspace/root.ts";

/** `{}`, which needs no quotes but may have them. */
const FILES = /"\{\}"|'\{\}'|\{\}/g;

export const takesFiles = (command: string): boolean => command.includes("{}");

export const noTests = (why: string): TestResult => ({
  status: "none",
  summary: `no tests ran: ${why}`,
  files: [],
  lastLines: [],
});

/** The files outside git that a checkout gets: all, or only packages, since build output would be the tip's. */
type Borrowed = "ignored files" | "packages";

function inventoryOf(root: string, borrowed: Borrowed): Inventory {
  const inventory = new Inventory(root);
  const { entries } = inventory;
  const submodules = gitFields(root, "ls-files", ["--stage"]).flatMap((entry) =>
    entry.startsWith(SUBMODULE) ? entry.slice(entry.indexOf("\t") + 1) : [],
  );
  const environments = [...entries.keys()].flatMap((path) => /^(.+)\/pyvenv\.cfg$/.exec(path)?.[1] ?? []);
  const installed = [...submodules, ...environments, "vendor", ".venv"];
  const isPackage = (path: string): boolean =>
    /(^|\/)node_modules(\/|$)/.test(path) || installed.some((folder) => `${path}/`.startsWith(`${folder}/`));
  const links = new Set(gitFields(root, "ls-files", ["--cached", "--others", "--exclude-standard"]));
  const folders = new Set<string>();
  // Backwards, so that a folder is reached after all that is in it.
  for (const [path, { kind, isListed }] of [...entries].reverse()) {
    const isIgnored = !isListed && !links.has(path);
    const isWanted = isPackage(path) ? !isListed : isIgnored && borrowed === "ignored files";
    if (kind === "folder" ? folders.has(path) : isWanted)
      folders.add(path.slice(0, Math.max(0, path.lastIndexOf("/"))));
    else entries.delete(path);
  }
  return inventory;
}

function verdictOf(end: ShellEnd, output: ReturnType<RunnerOutput["finish"]>, seconds: number) {
  const { passed, failedTest } = output;
  if (end.timedOut)
    return { status: "failed", summary: `did not end within ${count(seconds, "second")}` } as const;
  if (end.exitCode !== 0) {
    const how = end.exitCode === null ? "ended by a signal" : `exit ${end.exitCode}`;
    return { status: "failed", summary: failedTest ? `${how}: ${failedTest}` : how } as const;
  }
  if (passed === 0) return { status: "none", summary: "no tests ran: the command found none" } as const;
  return {
    status: "passed",
    summary: passed ? `${count(passed, "test")} passed` : "exit 0, with no count of tests",
  } as const;
}

/** A scratch worktree with a repository of its own, so that tests have no way back to the user's. */
export class Checkout {
  readonly #scratch: Scratch;

  constructor(root: string, borrowed: Borrowed) {
    this.#scratch = new Scratch(inventoryOf(root, borrowed));
    if (!isRepository(this.#scratch.root)) this.#git("init", "--quiet");
    // The clone of a shallow repository borrows nothing by itself.
    const objects = resolve(root, git(root, ["rev-parse", "--git-path", "objects"]).toString().trim());
    const info = join(this.#scratch.root, ".git/objects/info");
    mkdirSync(info, { recursive: true });
    appendFileSync(join(info, "alternates"), `${objects}\n`);
  }

  async test(commit: string, { command, seconds }: TestCommand, files: string[]): Promise<TestResult> {
    const scratch = this.#scratch;
    await scratch.prepare(new Map());
    removeAll(scratch.bytecodeFolder);
    this.#git("checkout", "--quiet", "--force", "--detach", commit);
    const output = new RunnerOutput();
    const fromRoot = (text: string): string => text.replaceAll(`${scratch.root}/`, "");
    const end = await runShell(
      scratch.relocate(command).replace(FILES, () => '"$@"'),
      {
        cwd: scratch.root,
        env: environmentIn(scratch),
        parameters: files.map((path) => (path.startsWith("-") ? `./${path}` : path)),
        seconds,
        onOutput: (text, stream) => output.add(fromRoot(text), stream),
      },
    );
    const said = output.finish();
    const verdict = verdictOf(end, said, seconds);
    const lastLines = verdict.status === "failed" ? said.lastLines : [];
    return {
      ...verdict,
      command,
      files,
      lastLines: lastLines.map(fromRoot),
    };
  }

  remove(): Promise<void> {
    return this.#scratch.remove();
  }

  #git(...args: string[]): void {
    git(this.#scratch.root, args, {
      env: withoutGitVariables(process.env),
      settings: ["core.hooksPath=/dev/null"],
    });
  }
}
