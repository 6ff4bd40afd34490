import assert from "node:assert/strict";
import { join } from "node:path";
import { describe, it } from "node:test";
import { repository, succeeded } from "../support/project.ts";
import { installEslint, installRuff } from "./install.ts";
import { compareWithRuff } from "./ruff.ts";

const THROUGH_GATE = "| tidyline import | tidyline apply";

describe("real Ruff", () => {
  const ruff = installRuff();

  it("breaks programs by itself, and none through the gate", () => {
    const rows = compareWithRuff(ruff, join(import.meta.dirname, "fixtures"));
    assert.deepEqual(
      rows.filter((row) => row.brokenThroughGate),
      [],
    );
    assert.ok(rows.filter((row) => row.brokenByRuff).length > rows.length / 2);
    assert.ok(rows.some((row) => row.applied > 0));
  });

  for (const report of ["--output-format sarif", "--diff"]) {
    it(`gets the bytes that it would write itself, through ${report}`, () => {
      const files = { "src/é a.py": '\ufeffdef f(a):\r\n    face = "😀é"; return (face, a == None)\r\n' };
      const [alone, gated] = [repository(files), repository(files)];
      const check = `"${ruff}" check --isolated --no-cache --select E711 --unsafe-fixes`;
      succeeded(alone.shell(`${check} --fix`));
      succeeded(
        gated.shell(`{ ${check} ${report} || true; } ${THROUGH_GATE} --min-evidence unproven`, {
          cwd: "src",
        }),
      );
      assert.match(alone.read("src/é a.py"), /a is None/);
      assert.deepEqual(gated.snapshot(), alone.snapshot());
    });
  }
});

describe("real ESLint", () => {
  it("has its safe fixes written and the one that nothing vouches for held", () => {
    const program = (keyword, tail) =>
      `\ufeffexport function f(a) {\r\n  a("😀"); ${keyword} b = a();\r\n  if (b) {\r\n    return 1;\r\n  }${tail}\r\n}\r\n`;
    const rules = { "prefer-const": 2, "no-else-return": 2, "no-regex-spaces": 2 };
    const project = repository({
      "a.js": program("let", " else {\r\n    return /a  b/.test(a);\r\n  }"),
      "eslint.config.mjs": `export default [{ rules: ${JSON.stringify(rules)} }];\n`,
    });
    const pipe = `{ "${installEslint()}" --format json . || true; } ${THROUGH_GATE}`;
    // The fix for `else` claims its whole function, so it waits for a second pass, as it does in ESLint.
    succeeded(project.shell(`${pipe} && ${pipe}`));
    assert.equal(project.read("a.js"), program("const", " \r\n    return /a  b/.test(a);\r\n  "));
  });
});
