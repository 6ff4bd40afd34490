import assert from "node:assert/strict";
import { it } from "node:test";
import fc from "fast-check";
import { emptyRepository, succeeded } from "../../support/project.ts";
import { dataIn } from "../../support/stack.ts";

const RUNS = Number(process.env.STACK_HISTORIES ?? 8);

// A character for each byte. Few names, so that a file often becomes a folder and the reverse.
const utf8 = (text) => Buffer.from(text).toString("latin1");
const NAMES = [
  "a",
  "A",
  "a.js",
  "b.py",
  "test",
  "docs",
  "[id].ts",
  "*",
  "a?",
  "a\\*",
  "-rf",
  " x ",
  "new\nline",
  "q\"'",
  ":(top)",
  "$(x)",
  "caf\xe9",
  "caf\\xe9",
  utf8("日本"),
  "__proto__",
];
const CONTENTS = [
  "",
  "one\n",
  "one\r\ntwo",
  "\0\xff\x89PNG",
  "\xe9\n",
  'import "./a.js";\n',
  "import b\n",
  "f( 1 )\n",
  "f(1)\n",
  "syntax ( error",
];

const entry = fc.record({
  path: fc.array(fc.constantFrom(...NAMES), { minLength: 1, maxLength: 2 }).map((names) => names.join("/")),
  mode: fc.constantFrom("100644", "100644", "100755", "120000", "160000"),
  contents: fc.constantFrom(...CONTENTS),
});
const step = fc.record({
  written: fc.array(entry, { minLength: 3, maxLength: 12 }),
  rewritten: fc.array(fc.tuple(fc.nat(), entry), { maxLength: 5 }),
  deleted: fc.array(fc.nat(), { maxLength: 4 }),
});

const stepWith = (...paths) => ({
  written: paths.map((path) => ({ path, mode: "100644", contents: "one\n" })),
  rewritten: [],
  deleted: [],
});
const LOOK_ALIKES = [stepWith(utf8("日本")), stepWith("caf\xe9", "caf\\xe9", `${utf8("日本")}/caf\xe9`)];
const MOVED_ONTO_A_FILE = [
  { ...stepWith("a"), written: [...stepWith("a").written, { path: "b", mode: "100755", contents: "" }] },
  { ...stepWith("b/a"), deleted: [0] },
];

const quoted = (path) =>
  `"${path.replace(/./gs, (byte) => `\\${byte.charCodeAt(0).toString(8).padStart(3, "0")}`)}"`;

/** For `git fast-import`, which can write what no file system could check out. */
function streamOf(steps) {
  const paths = [];
  const write = ({ path, mode, contents }) => {
    paths.push(path);
    return mode === "160000"
      ? `M ${mode} ${String(1 + (contents.length % 9)).repeat(40)} ${quoted(path)}\n`
      : `M ${mode} inline ${quoted(path)}\ndata ${contents.length}\n${contents}\n`;
  };
  const commits = steps.map(({ written, rewritten, deleted }, index) =>
    [
      `commit refs/heads/${index === 0 ? "base" : "work"}\ncommitter test <test@example.test> ${index} +0000\ndata 6\nStep ${index}\n`,
      index === 1 ? "from refs/heads/base\n" : "",
      ...written.map(write),
      ...rewritten.map(([pick, file]) => write({ ...file, path: paths[pick % paths.length] })),
      ...deleted.map((pick) => `D ${quoted(paths[pick % paths.length])}\n`),
      write({ path: "step", mode: "100644", contents: `${index}\n` }),
    ].join(""),
  );
  return Buffer.from(commits.join("\n"), "latin1");
}

it("ends on the tip's tree, and shows each changed path once, for any history", () => {
  fc.assert(
    fc.property(fc.array(step, { minLength: 2, maxLength: 4 }), (steps) => {
      const project = emptyRepository();
      succeeded(project.exec("git", ["fast-import", "--quiet"], { input: streamOf(steps) }));
      const { stdout, stderr } = project.run([
        "stack",
        "run",
        "base",
        "work",
        "--json",
        "--out",
        "page.html",
      ]);
      assert.equal(stderr, "");
      const { slices } = JSON.parse(stdout);
      const last = slices.at(-1).branch;
      assert.equal(project.git("rev-parse", `${last}^{tree}`), project.git("rev-parse", "work^{tree}"));
      assert.equal(project.git("rev-list", "--count", `base..${last}`), String(slices.length));
      const changed = project.git("diff-tree", "-r", "--raw", "base", "work").split("\n");
      const shown = dataIn(project.read("page.html")).page.slices.flatMap(({ files }) => files);
      assert.equal(new Set(shown.map(({ path }) => path)).size, changed.length);
      assert.equal(shown.length, changed.length);
    }),
    { numRuns: RUNS, endOnFailure: true, examples: [[LOOK_ALIKES], [MOVED_ONTO_A_FILE]] },
  );
});
