import assert from "node:assert/strict";
import { chmodSync, mkdirSync, readFileSync, rmSync } from "node:fs";
import { describe, it } from "node:test";
import { cachedIn, packsOf } from "../support/cache.ts";
import { assertFails, fromJsonl, repository, succeeded } from "../support/project.ts";
import { manyMessy, messyJs, messyPy, SWALLOWING } from "../support/samples.ts";

const rounding = (name) =>
  `export function ${name}(amount) {\n  return Math.round((amount + Number.EPSILON) * 100) / 100;\n}\n`;

const FILES = {
  ...manyMessy(3),
  "a.js": rounding("first"),
  "b.js": rounding("second"),
  "save.js": SWALLOWING,
  "users.py": `${messyPy}\n\ndef _spare():\n    return 1\n`,
};

function audited(project, flags = [], env = {}) {
  const { stderr } = succeeded(project.run(["audit", "--fresh", "--format", "pretty", ...flags], { env }));
  assert.doesNotMatch(stderr, /a thread failed/);
  const run = project.ok("runs", "path").stdout.trim();
  return fromJsonl(readFileSync(`${run}/findings-verified.jsonl`, "utf8"));
}

describe("an audit on several threads", () => {
  it("finds and grades what one thread does, and a file that crashes the parser costs only itself", () => {
    const slow = Array.from({ length: 40 }, (_, file) => [
      `many/m${file}.js`,
      Array.from({ length: 60 }, (_, index) => messyJs(`p${file}x${index}`)).join(""),
    ]);
    const deep = `x = ${"[".repeat(20_000)}\n${"]\n".repeat(20_000)};`;
    const project = repository({ ...FILES, ...Object.fromEntries(slow), "deep1.js": deep, "deep2.js": deep });
    const [one, three] = ["1", "3"].map((count) =>
      audited(project, ["--no-cache"], { TIDYLINE_THREADS: count }),
    );
    assert.ok(one.some(({ cat }) => cat === "tc-12") && one.some(({ evidence }) => evidence === "proven"));
    assert.deepEqual(three, one);
  });

  it("notices a change to an ignored file that only another thread had read", () => {
    const folders = Array.from({ length: 30 }, (_, index) => `p${index}`);
    const inEach = (name, text) => Object.fromEntries(folders.map((folder) => [`${folder}/${name}`, text]));
    const work = Array.from({ length: 60 }, (_, index) => messyJs(`p${index}`)).join("");
    const project = repository({
      ".gitignore": "dist\n",
      ...inEach("a.mjs", `import { size } from "./dist/settings.mjs";\n${work}`),
      ...inEach("dist/settings.mjs", "export const size = 1;\n"),
    });
    const removals = () =>
      audited(project, [], { TIDYLINE_THREADS: "3" }).filter(
        ({ rule, evidence }) => rule === "unused-import" && evidence === "proven",
      );
    assert.equal(removals().length, folders.length);
    const pack = packsOf(project)
      .map((path) => project.read(path))
      .join("");
    const reads = pack.slice(pack.indexOf('"reads":')).split('"result":')[0];
    assert.deepEqual(
      folders.filter((folder) => !reads.includes(`"${folder}/dist/settings.mjs"`)),
      [],
    );
    project.write(inEach("dist/settings.mjs", 'console.log("loaded");\nexport const size = 1;\n'));
    assert.deepEqual(removals(), []);
  });

  it("refuses a count that is no number", () => {
    assertFails(
      repository(FILES).run(["audit"], { env: { TIDYLINE_THREADS: "all" } }),
      2,
      /TIDYLINE_THREADS/,
    );
  });
});

it("offers no two deletions that are each safe only without the other", () => {
  const importing = (name) => `import { JWT } from "fastify-jwt";\nexport const ${name} = 1;\n`;
  const project = repository({
    "package.json": '{ "private": true, "dependencies": { "fastify-jwt": "1" } }',
    "tsconfig.json": '{ "compilerOptions": { "module": "esnext" } }',
    "src/a.ts": importing("a"),
    "src/b.ts": importing("b"),
  });
  const offered = audited(project).filter(({ edits, held }) => edits && !held);
  assert.deepEqual(
    offered.map(({ file }) => file),
    ["src/a.ts"],
  );
});

describe("an audit after a change", () => {
  const project = repository(FILES);
  const changes = {
    "another file names a comment": () => project.write({ "cut.sh": "sed '/# Sort the users/d'\n" }),
    "another file uses a dead function": () => project.write({ "use.py": "from users import _spare\n" }),
    "a clone's original is gone": () => project.write({ "a.js": "export {};\n" }),
    "a file is read-only": () => chmodSync(project.path("src/f000.js"), 0o444),
  };
  for (const [name, change] of Object.entries(changes))
    it(`is not misled by the cache when ${name}`, () => {
      const before = audited(project);
      change();
      const after = audited(project);
      assert.notDeepEqual(after, before);
      assert.deepEqual(after, audited(project, ["--no-cache"]));
    });

  it("summarises only the file that changed", () => {
    const added = [3, 30].map((count) => {
      const own = repository(manyMessy(count));
      audited(own);
      const before = cachedIn(own);
      audited(own.write({ "src/f001.js": messyJs("other") }));
      return cachedIn(own) - before;
    });
    assert.equal(added[1], added[0]);
  });

  it("goes on when the pack cannot be read", () => {
    const own = repository(FILES);
    const whole = audited(own);
    const [pack] = packsOf(own);
    rmSync(own.path(pack));
    mkdirSync(own.path(pack));
    assert.deepEqual(audited(own), whole);
  });

  it("survives a pack that was cut short", () => {
    const own = repository(FILES);
    const whole = audited(own);
    const [pack] = packsOf(own);
    own.write({ [pack]: own.read(pack).slice(0, own.read(pack).length / 3) });
    assert.deepEqual(audited(own), whole);
    assert.deepEqual(audited(own), whole);
  });
});
