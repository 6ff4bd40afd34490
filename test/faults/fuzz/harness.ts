import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { cpSync, readdirSync, rmSync, symlinkSync } from "node:fs";
import { it } from "node:test";
import fc from "fast-check";
import { Problem } from "../../../scripts/lib/system/errors.ts";
import { openProject } from "../../../scripts/lib/workspace/project.ts";
import { pathWith } from "../../models/isolated.ts";
import { ENTRY, ENV, newFolder, Project } from "../../support/project.ts";
import { messyJs, messyPy } from "../../support/samples.ts";
import { IS_LONG, SEED } from "../settings.ts";

const LONG_FACTOR = 20;
/** Of fewer inputs than this, all may be refused by chance. */
const SAMPLE_SIZE = 30;
/** Not a measure of speed: linear work on these inputs takes a second or two, and quadratic work many minutes. */
const HANG_MS = 60_000;
const PATH = pathWith();

// Code that runs in this process must not read the user's trust either.
process.env.XDG_CONFIG_HOME = newFolder();

export const SOURCE = `${messyJs()}export const face = "😀";\n`;
const OUTSIDE = { "outside.js": SOURCE };

/** A repository inside a folder that must stay as it is, with links that lead out of it and nowhere. */
export class Arena extends Project {
  #outer = new Project(OUTSIDE);
  #saved: string;
  #gitConfig: string;

  constructor(files = {}) {
    super();
    this.root = this.#outer.path("repository");
    this.write({ "src/a.js": SOURCE, "src/b.py": messyPy, "notes.txt": "\ufeffone\r\ntwo\r\n", ...files });
    for (const [name, target] of Object.entries({ link: "..", dangling: "missing", loop: "loop" }))
      symlinkSync(target, this.path(name));
    this.git("init", "--quiet", "--initial-branch", "main", "--template=");
    this.#gitConfig = this.commit().read(".git/config");
  }

  assertContained() {
    assert.deepEqual(readdirSync(this.#outer.root).sort(), ["outside.js", "repository"]);
    assert.equal(this.#outer.read("outside.js"), SOURCE);
    assert.equal(this.read(".git/config"), this.#gitConfig);
  }

  /** For stages that run in this process. */
  open() {
    process.chdir(this.root);
    return openProject({ cache: false });
  }

  save() {
    this.#saved = newFolder();
    cpSync(this.root, this.#saved, { recursive: true, verbatimSymlinks: true });
    return this;
  }

  restore() {
    for (const name of readdirSync(this.root)) rmSync(this.path(name), { recursive: true });
    cpSync(this.#saved, this.root, { recursive: true, verbatimSymlinks: true });
    return this;
  }

  /** Runs the real command, which has to give a result or a clear error, and keep to the repository. */
  attempt(args, input = "") {
    const { status, signal, stdout, stderr } = spawnSync(process.execPath, [ENTRY, ...args], {
      cwd: this.root,
      env: { ...ENV, PATH },
      input,
      encoding: "utf8",
      timeout: HANG_MS,
      killSignal: "SIGKILL",
      maxBuffer: 2 ** 30,
    });
    const said = `tidyline ${args.join(" ")}: ${signal ?? status}\n${stderr.slice(0, 1000)}`;
    assert.ok([0, 1, 2].includes(status), said);
    assert.doesNotMatch(stdout + stderr, /\n\s+at .*:\d+:\d+|TIDYLINE_DEBUG|Maximum call stack/, said);
    if (status !== 0) assert.match(stdout + stderr, /\w/, said);
    assert.ok(!stderr.split("\n").some((line) => line.length > 2000), `a line too long to read\n${said}`);
    this.assertContained();
    return { code: status, stdout, stderr };
  }
}

/** Whether `work` gave a result. Only a `Problem` is a clear error; any other is thrown on. */
export async function givesResult(work) {
  const { write } = process.stderr;
  process.stderr.write = () => true;
  try {
    await work();
    return true;
  } catch (error) {
    if (error instanceof Problem) return false;
    throw error;
  } finally {
    process.stderr.write = write;
  }
}

/** `check` says whether an input was accepted. Inputs that are nearly all refused would test only the schema. */
export function fuzz(name, runs, inputs, check) {
  it(`${name} (seed ${SEED})`, async (test) => {
    const numRuns = runs * (IS_LONG ? LONG_FACTOR : 1);
    let accepted = 0;
    const property = fc.asyncProperty(inputs, async (input) => {
      accepted += Number(await check(input));
    });
    const { failed, counterexample, errorInstance } = await fc.check(property, {
      seed: SEED,
      numRuns,
      unbiased: true,
    });
    if (failed) {
      const shown = JSON.stringify(counterexample[0], function (key, value) {
        return Buffer.isBuffer(this[key]) ? String(this[key]) : value;
      });
      assert.fail(`${errorInstance.stack}\nfor the input ${shown}`);
    }
    test.diagnostic(`${numRuns} inputs, ${accepted} accepted`);
    if (numRuns >= SAMPLE_SIZE)
      assert.ok(accepted >= numRuns / 20, `only ${accepted} of ${numRuns} inputs were accepted`);
  });
}
