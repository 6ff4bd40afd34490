import assert from "node:assert/strict";
import { join } from "node:path";
import { it } from "node:test";
import { CHECKOUT, repository, succeeded } from "../support/project.ts";
import { messyJs } from "../support/samples.ts";

const env = { NODE_OPTIONS: `--require "${join(CHECKOUT, "test/support/execa-spy.cjs")}"` };

function loadsExeca(line) {
  const project = repository({ "tsconfig.json": "{}", ".prettierrc": "{}" }).write({
    "a.ts": messyJs("a"),
    "b.py": "def f(a):\n    pass\n    return a\n",
  });
  const { stderr } = succeeded(project.shell(line, { env }));
  assert.notEqual(project.read("a.ts"), messyJs("a"));
  return stderr.includes("loaded execa");
}

it("does not load execa for an offline clean, with its type checker and formatter", () =>
  assert.ok(!loadsExeca("tidyline clean")));

it("does not load execa in the stages", () => {
  const stages = [
    "enumerate",
    "review-wave",
    "validate-records",
    "dedup",
    "classify",
    "verify",
    "apply",
    "render",
  ];
  assert.ok(!loadsExeca(stages.map((stage) => `tidyline ${stage}`).join(" | ")));
});

it("loads execa to start a user's command", () => assert.ok(loadsExeca("tidyline clean --formatter cat")));
