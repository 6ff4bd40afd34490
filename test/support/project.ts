import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import {
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  realpathSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, relative } from "node:path";

export const CHECKOUT = join(import.meta.dirname, "../..");
export const ENTRY = join(CHECKOUT, "dist/tidyline.js");

const scratch = realpathSync(mkdtempSync(join(tmpdir(), "tidyline-test-")));
process.on("exit", () => rmSync(scratch, { recursive: true, force: true }));

export const newFolder = () => mkdtempSync(join(scratch, "p-"));

const bin = newFolder();
writeFileSync(join(bin, "tidyline"), `#!/bin/sh\nexec "${process.execPath}" "${ENTRY}" "$@"\n`, {
  mode: 0o755,
});

/** All that a child process sees: nothing of the user's reaches it but the PATH. */
export const ENV = {
  PATH: `${bin}:${process.env.PATH}`,
  HOME: newFolder(),
  LANG: "C.UTF-8",
  PYTHONDONTWRITEBYTECODE: "1",
  GIT_CONFIG_NOSYSTEM: "1",
  GIT_AUTHOR_NAME: "test",
  GIT_AUTHOR_EMAIL: "test@example.test",
  GIT_COMMITTER_NAME: "test",
  GIT_COMMITTER_EMAIL: "test@example.test",
};

export const toJsonl = (records) => records.map((record) => `${JSON.stringify(record)}\n`).join("");

export const fromJsonl = (text) =>
  text
    .split("\n")
    .filter(Boolean)
    .map((line) => JSON.parse(line));

/** A real folder in which the real command runs. */
export class Project {
  root = newFolder();

  constructor(files = {}) {
    this.write(files);
  }

  path(name) {
    return join(this.root, name);
  }

  write(files) {
    for (const [name, contents] of Object.entries(files)) {
      mkdirSync(dirname(this.path(name)), { recursive: true });
      writeFileSync(this.path(name), contents);
    }
    return this;
  }

  read(name) {
    return readFileSync(this.path(name), "utf8");
  }

  /** The bytes of every file but git's and Tidyline's own. */
  snapshot() {
    const files = readdirSync(this.root, { recursive: true, withFileTypes: true })
      .filter((entry) => entry.isFile())
      .map((entry) => relative(this.root, join(entry.parentPath, entry.name)))
      .filter((name) => !/^\.(git|agents)\//.test(name));
    return Object.fromEntries(files.sort().map((name) => [name, readFileSync(this.path(name), "latin1")]));
  }

  exec(program, args, { input = "", cwd = "", env = {} } = {}) {
    // Not execa, which takes a third of a second to load in each test file.
    const { status, signal, stdout, stderr } = spawnSync(program, args, {
      cwd: this.path(cwd),
      env: { ...ENV, ...env },
      input: Buffer.from(input),
      encoding: "utf8",
      maxBuffer: 2 ** 28,
      timeout: 240_000,
    });
    return {
      code: status ?? undefined,
      signal: signal ?? undefined,
      stdout: stdout ?? "",
      stderr: stderr ?? "",
    };
  }

  /** Runs Tidyline, whatever it exits with. */
  run(args, options) {
    return this.exec(process.execPath, [ENTRY, ...args], options);
  }

  /** Runs Tidyline, which must succeed. */
  ok(...args) {
    return succeeded(this.run(args));
  }

  /** Runs a shell line with `tidyline` on the PATH. */
  shell(line, options) {
    return this.exec("bash", ["-o", "pipefail", "-c", line], options);
  }

  stage(args, records) {
    return fromJsonl(succeeded(this.run(args, { input: toJsonl(records) })).stdout);
  }

  /** What the rules find. The arguments go to `enumerate`. */
  findings(...args) {
    return this.stage(["review-wave"], fromJsonl(this.ok("enumerate", ...args).stdout));
  }

  git(...args) {
    return succeeded(this.exec("git", args)).stdout.trim();
  }

  commit(message = "commit") {
    this.git("add", "--all");
    this.git("commit", "--quiet", "--allow-empty", "--message", message);
    return this;
  }
}

export function succeeded(result) {
  assert.equal(result.code, 0, `exit ${result.code}\n${result.stdout}${result.stderr}`);
  return result;
}

/** A git repository with nothing committed. */
export function emptyRepository(files) {
  const project = new Project(files);
  project.git("init", "--quiet", "--initial-branch", "main");
  return project;
}

/** A git repository with these files committed. */
export const repository = (files) => emptyRepository(files).commit();

/** The same files always give the same commit, which reports name. */
export function reproducibleRepository(files) {
  const project = emptyRepository(files);
  const date = "2026-01-01T00:00:00Z";
  const env = { GIT_AUTHOR_DATE: date, GIT_COMMITTER_DATE: date };
  succeeded(project.shell("git add --all && git commit --quiet --message commit", { env }));
  return project;
}

/** A finding with only the required fields. */
export const finding = (fields = {}) => ({
  cat: "tc-23",
  file: "a.js",
  line: 1,
  sev: "low",
  falsifiable: false,
  grep: null,
  smell: "smell",
  principle: "principle",
  refactoring: "refactoring",
  suggested: "suggested",
  ...fields,
});

export const edit = (file, old_string, new_string, more = {}) =>
  finding({ file, edits: [{ file, old_string, new_string, ...more }] });

/** Options for `run` that inject a fault; see fault.cjs. */
export const withFault = (fault, more = {}) => ({
  ...more,
  env: {
    NODE_OPTIONS: `--require "${join(import.meta.dirname, "fault.cjs")}"`,
    FAULT: JSON.stringify(fault),
  },
});

/** An error is a line or two that says what is wrong, with no stack trace. */
export function assertFails(result, code, message) {
  assert.equal(result.code, code, result.stderr);
  assert.match(result.stderr, message);
  assert.doesNotMatch(result.stderr, /\n\s+at |TIDYLINE_DEBUG/);
}
