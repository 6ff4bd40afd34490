import assert from "node:assert/strict";
import { it } from "node:test";
import { cleanIn } from "../support/in-process.ts";
import { repository } from "../support/project.ts";

const loop = (name, step) =>
  `def ${name}(rows):\n    table = {}\n    for row in rows:\n        ${step}\n    show(table)\n`;
const comprehension = (name) =>
  `def ${name}(rows):\n    table = {row: size(row) for row in rows}\n    show(table)\n`;

it("writes the fixes of a batch that the prover vouches for, and holds the rest at any grade", async () => {
  const swapsCalls = loop("second", "table[row.pop()] = row.pop()");
  const [first, third] = ["first", "third"].map((name) => loop(name, "table[row] = size(row)"));
  const project = repository({ "a.py": [first, swapsCalls, third].join("\n\n") });
  const { notes } = await cleanIn(project, "write", { minEvidence: "unproven" });
  assert.equal(
    project.read("a.py"),
    [comprehension("first"), swapsCalls, comprehension("third")].join("\n\n"),
  );
  assert.deepEqual(
    notes.filter(({ held }) => held).map(({ rule, held, reason }) => [rule, held, reason]),
    [["collecting-loop", "evidence", "Tidyline cannot prove that the fix keeps behaviour"]],
  );
});

it("tries a proof again once other fixes have removed the code on which it failed", async () => {
  const branch = (first) => `    log(${first});\n    log(3, a);\n    log(4, a);\n`;
  const dead = "  if (false) {\n    with (a) log(b);\n  }\n";
  const project = repository({
    "a.cjs": `module.exports = function (a) {\n  if (a) {\n${branch(1)}  } else {\n${branch(2)}  }\n${dead}};\n`,
  });
  const { edits } = await cleanIn(project, "write");
  assert.deepEqual(
    edits.map(({ rule }) => rule),
    ["shared-tail", "constant-condition"],
  );
});
