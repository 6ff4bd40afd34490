import assert from "node:assert/strict";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, it } from "node:test";
import { consentTo } from "../../scripts/lib/gate/consent.ts";
import { passThroughGate } from "../../scripts/lib/gate/pass.ts";
import { typesOnlyChanges } from "../../scripts/lib/gate/rails/types/between.ts";
import { isRunning } from "../../scripts/lib/system/processes.ts";
import { loadConfig } from "../../scripts/lib/workspace/config/load-config.ts";
import { Document } from "../../scripts/lib/workspace/document.ts";
import { viewOf } from "../../scripts/lib/workspace/project.ts";
import { withVersions } from "../../scripts/lib/workspace/snapshot.ts";
import { noStore } from "../../state/store.ts";
import { edit, fromJsonl, newFolder, repository, succeeded, toJsonl } from "../support/project.ts";

const config = (options = {}, more = {}) => ({
  "tsconfig.json": JSON.stringify({
    compilerOptions: { strict: true, lib: ["es2020"], ...options },
    ...more,
  }),
});

const TYPED = "export function f(n: number): number {\n  const x: number = n;\n  return x + x;\n}\n";
const GOOD = edit("a.ts", "x: number", "x");
const BAD = edit("a.ts", "x: number", "x: string");

/** A needless `else`, whose removal is right. */
const fixable = (name) =>
  `export function ${name}(n: number): number {\n  if (n > 0) {\n    return 1;\n  } else {\n    console.log(n);\n    return 2;\n  }\n}\n`;

/** Removing the unused variable leaves the parameter unused. */
const harmful = (name) =>
  `export function ${name}(${name}Input: string): number {\n  const unused = ${name}Input;\n  return 1;\n}\n`;

const FUSSY = config({ noUnusedParameters: true });

/** Runs Tidyline, and gives the ids of the checkers that it started too. */
function spied(project, args, records = [], instead = undefined) {
  const log = join(newFolder(), "log");
  const env = {
    NODE_OPTIONS: `--require "${join(import.meta.dirname, "../support/checker-spy.cjs")}"`,
    CHECKER_SPY: JSON.stringify({ log, instead }),
  };
  const result = succeeded(project.run(args, { env, input: toJsonl(records) }));
  return { ...result, started: existsSync(log) ? fromJsonl(readFileSync(log, "utf8")) : [] };
}

const verdicts = (findings) => findings.map(({ held, evidence }) => held ?? evidence);

const open = async ({ root }) => viewOf({ root, config: await loadConfig(root), cache: noStore });

describe("the type checker in a run", () => {
  it("holds only the bad ones among many built-in fixes, with one process that then ends", () => {
    const text = (index) =>
      ["a", "b", "c", "d", "e"]
        .map((name) => (index % 7 === 0 && "bd".includes(name) ? harmful : fixable)(name))
        .join("\n");
    const files = Array.from({ length: 20 }, (_, index) => [`f${index}.ts`, text(index)]);
    const project = repository({ ...FUSSY, ...Object.fromEntries(files) });
    const notes = join(newFolder(), "notes.jsonl");
    const { started } = spied(project, ["clean", "--all", "--notes", notes]);
    for (const [index, [path]] of files.entries()) {
      assert.doesNotMatch(project.read(path), /else/);
      assert.equal(project.read(path).split("unused").length - 1, index % 7 === 0 ? 2 : 0);
    }
    assert.match(readFileSync(notes, "utf8"), /type error to f14.ts: 'dInput' is declared/);
    assert.deepEqual(started.map(isRunning), [false]);
    const promised = project.stage(["verify"], project.findings("--all")).filter(({ edits }) => edits);
    assert.deepEqual(verdicts(promised), Array(6).fill("types"));
  });

  it("is not started for comments, for unchecked JavaScript or for a built-in fix with no tsconfig", () => {
    const comment = edit("a.ts", "  const x", "  // A copy, because callers reuse n.\n  const x");
    const withConfig = repository({
      ...config({ allowJs: true }),
      "a.ts": TYPED,
      "b.js": "export const b = !!1;\n",
    });
    const inert = spied(
      withConfig,
      ["verify", "--min-evidence", "unproven"],
      [comment, edit("b.js", "!!1", "true")],
    );
    assert.deepEqual(
      fromJsonl(inert.stdout).map(({ held }) => held),
      [undefined, undefined],
    );
    const untidy = "export function f(n: number): number {\n  const unused = 1;\n  return n;\n}\n";
    const bare = spied(repository({ "a.ts": untidy }), ["clean", "--all", "--json"], []);
    assert.equal(JSON.parse(bare.stdout).applied_edits_count, 1);
    assert.deepEqual([...inert.started, ...bare.started], []);
  });

  it("checks JavaScript under `checkJs`", () => {
    const project = repository({ ...config({ checkJs: true }), "a.js": "export const v = Math.abs(1);\n" });
    const judged = project.stage(
      ["verify", "--min-evidence", "unproven"],
      [edit("a.js", "abs(1)", "abs(1, 2)")],
    );
    assert.deepEqual(verdicts(judged), ["types"]);
  });

  it("lets a later edit remove what an earlier one left unused", () => {
    const text = `type N = number;\n${TYPED.replace("x: number", "x: N")}`;
    const project = repository({ ...config({ noUnusedLocals: true }), "a.ts": text });
    const edits = [edit("a.ts", "x: N", "x"), edit("a.ts", "type N = number;\n", "")];
    assert.deepEqual(verdicts(project.stage(["verify"], edits)), ["inert", "proven"]);
    assert.deepEqual(verdicts(project.stage(["verify"], edits.slice(0, 1))), ["types"]);
  });

  it("leaves an edit `differs` when it also adds a type error", () => {
    const project = repository({ ...config(), "a.ts": TYPED });
    assert.deepEqual(verdicts(project.stage(["verify"], [edit("a.ts", "x + x", "[x]")])), ["differs"]);
  });

  it("checks the index, not the working tree, in `clean --staged --check`", () => {
    const exitWith = (staged, working) => {
      const project = repository(staged).write({ "a.ts": harmful("g") });
      project.git("add", "a.ts");
      return project.write(working).run(["clean", "--staged", "--check"]).code;
    };
    assert.equal(exitWith(FUSSY, config()), 0);
    assert.equal(exitWith(config(), FUSSY), 1);
  });

  it("holds an edit before any test runs it", () => {
    const mark = join(newFolder(), "ran");
    const project = repository({ ...config(), "a.ts": TYPED });
    assert.deepEqual(verdicts(project.stage(["verify", "--test", `touch ${mark}`], [BAD])), ["types"]);
    assert.ok(!existsSync(mark));
  });

  it("runs no plugin of the project's, and writes nothing", () => {
    const mark = join(newFolder(), "ran");
    const project = repository({
      ...config(
        { plugins: [{ name: "plugin" }], incremental: true, declaration: true },
        { contentMappers: [{ package: "plugin", extensions: [".x"] }] },
      ),
      "node_modules/plugin/package.json": JSON.stringify({
        name: "plugin",
        version: "1.0.0",
        typescript: { contentMapper: { exec: ["node", "index.js"] } },
      }),
      "node_modules/plugin/index.js": `require("fs").writeFileSync(${JSON.stringify(mark)}, "");`,
      "a.ts": TYPED,
      "b.x": "text\n",
    });
    const files = project.snapshot();
    assert.deepEqual(verdicts(project.stage(["verify"], [GOOD])), ["inert"]);
    assert.ok(!existsSync(mark));
    assert.deepEqual(project.snapshot(), files);
  });

  for (const [name, instead, message] of [
    [
      "crashes",
      ["sh", "-c", "echo 'panic: out of luck' >&2; exit 2"],
      /it crashed \(exit 2: panic: out of luck\)/,
    ],
    ["hangs", ["sleep", "100"], /no answer in 300 s/],
  ]) {
    it(`holds edits to code when it ${name}, and says so`, () => {
      const project = repository({ ...config(), "a.ts": TYPED, "b.ts": fixable("b"), "c.py": "x = 1\n" });
      const edits = [
        ...project.findings("--all").filter(({ edits }) => edits),
        GOOD,
        edit("c.py", "x = 1", "x  = 1"),
      ];
      const { stdout, stderr, started } = spied(project, ["verify"], edits, instead);
      assert.deepEqual(verdicts(fromJsonl(stdout)), ["types", "types", "inert"]);
      assert.match(stderr, message);
      assert.deepEqual(started.map(isRunning), [false]);
    });
  }
});

describe("with an approved card", () => {
  const files = (use) => ({
    "lib/tsconfig.json": config({ composite: true })["tsconfig.json"],
    "lib/a.ts": "export const v = [1] as const;\nexport const w = [2] as const;\n",
    "app/tsconfig.json": config({}, { references: [{ path: "../lib" }] })["tsconfig.json"],
    "app/b.ts": `import { v } from "../lib/a";\nexport const first: ${use} = v[0];\n`,
  });
  const judge = async (use, proposal) => {
    const consent = consentTo([{ file: "lib/a.ts", surface: "export", name: "v" }], []);
    const project = await open(repository(files(use)));
    return (
      await passThroughGate(project, { minEvidence: "unproven", consent }, (gate) => gate.judge([proposal]))
    )[0];
  };
  const widen = (number) => edit("lib/a.ts", `[${number}] as const`, `[${number}]`);

  it("allows a new type for the export that it names, and no other", async () => {
    assert.equal((await judge("number", widen(1))).held, undefined);
    assert.match((await judge("number", widen(2))).reason, /export `w`/);
  });

  it("still holds an edit that breaks an importer in another project", async () => {
    assert.match((await judge("1", widen(1))).reason, /type error to app\/b.ts/);
  });
});

it("tells which files changed in types alone between two views", async () => {
  const versions = { "good.ts": "x", "bad.ts": "x: string", "code.ts": "x = 1, y" };
  const paths = Object.keys(versions);
  const before = await open(
    repository({ ...config(), ...Object.fromEntries(paths.map((path) => [path, TYPED])) }),
  );
  const edited = paths.map((path) => [path, new Document(TYPED.replace("x: number", versions[path]))]);
  const after = viewOf(before, withVersions(before.tree.snapshot, new Map(edited)));
  assert.deepEqual([...(await typesOnlyChanges(before, after, paths))], ["good.ts"]);
});
