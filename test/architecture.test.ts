import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join, posix } from "node:path";
import { it } from "node:test";
import { generatedFiles } from "../scripts/dev/generated.ts";
import { CHECKOUT } from "./support/project.ts";

const LAYERS =
  "scripts cli workflows web stages reviewers operations reports engine gate models diagnostics rules graph workspace languages state system schemas".split(
    " ",
  );

const layerOf = (path) => LAYERS.indexOf(path.replace(/^scripts\/lib\//, "").split("/")[0]);

const sources = ["scripts", "state", "schemas"].flatMap((folder) =>
  readdirSync(join(CHECKOUT, folder), { recursive: true })
    .filter((name) => /\.tsx?$/.test(name))
    .map((name) => `${folder}/${name}`),
);

it("has imports that only point down the layers", () => {
  const imports = sources.flatMap((from) =>
    [...readFileSync(join(CHECKOUT, from), "utf8").matchAll(/(?:from |import\()"(\.[^"]+\.tsx?)"/g)].map(
      ([, path]) => ({
        from,
        to: posix.join(posix.dirname(from), path),
      }),
    ),
  );
  assert.ok(imports.length > sources.length);
  assert.deepEqual(
    sources.filter((path) => layerOf(path) < 0),
    [],
  );
  assert.deepEqual(
    imports.filter(({ from, to }) => layerOf(to) < layerOf(from)),
    [],
  );
});

it("asks which language a file is in only in code that is about that language", () => {
  const isAboutOne = /languages\/|javascript|python|\/(erasure|exported-literal|jsx)\.ts$/;
  const asks = /instanceof (JavaScript|Python)Source|family [!=]== "|endsWith\("\.py"\)/;
  assert.deepEqual(
    sources
      .filter((path) => !isAboutOne.test(path) && asks.test(readFileSync(join(CHECKOUT, path), "utf8")))
      .map((path) => posix.basename(path))
      .sort(),
    // In turn: npm's test scripts and Python's cached bytecode.
    ["map.ts", "scratch.ts"],
  );
});

it("has generated files that are up to date", () => {
  for (const [path, text] of generatedFiles()) {
    assert.equal(
      readFileSync(join(CHECKOUT, path), "utf8"),
      text,
      `${path} is out of date: run npm run generate`,
    );
  }
});

it("has no test that the npm scripts would pass over", () => {
  const tests = readdirSync(join(CHECKOUT, "test"), { recursive: true }).filter(
    (name) =>
      name.endsWith(".ts") &&
      !/^support\/|\/fixtures\//.test(name) &&
      /^(describe|it|test)\(/m.test(readFileSync(join(CHECKOUT, "test", name), "utf8")),
  );
  assert.ok(tests.includes("architecture.test.ts"));
  assert.deepEqual(
    tests.filter((name) => !/\.(test|slow)\.ts$/.test(name)),
    [],
  );
});

it("has a prover and a comparer that know nothing of the rules, since they check the rules' fixes", () => {
  const judges = sources.filter((path) => /\/gate\/(proven\/(lockstep|provers)|compared)\b/.test(path));
  assert.notEqual(judges.length, 0);
  assert.deepEqual(
    judges.filter((path) =>
      /(from |import\()"[^"]*\/(rules\/|proof\.ts)/.test(readFileSync(join(CHECKOUT, path), "utf8")),
    ),
    [],
  );
});
