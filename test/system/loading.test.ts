import assert from "node:assert/strict";
import { join } from "node:path";
import { it } from "node:test";
import { CHECKOUT, repository, succeeded } from "../support/project.ts";

const env = { NODE_OPTIONS: `--require "${join(CHECKOUT, "test/support/execa-spy.cjs")}"` };
const UNTIDY =
  "export function isBig(n: number) {\n  if (n > 9) {\n    return true;\n  }\n  return false;\n}\n";

/** What the spy says of a command line that tidies a TypeScript project. */
function spyOn(line) {
  const project = repository({ "tsconfig.json": "{}", ".prettierrc": "{}" }).write({
    "a.ts": UNTIDY,
    "b.py": "def f(a):\n    pass\n    return a\n",
  });
  const { stderr } = succeeded(project.shell(line, { env }));
  assert.notEqual(project.read("a.ts"), UNTIDY);
  return stderr;
}

it("does not load execa for an offline clean, with its type checker and formatter", () => {
  const said = spyOn("tidyline clean");
  assert.match(said, /started the checker/);
  assert.doesNotMatch(said, /loaded execa/);
});

it("does not load execa in the stages", () => {
  const stages = "enumerate review-wave validate-records dedup classify verify apply render".split(" ");
  assert.doesNotMatch(spyOn(stages.map((stage) => `tidyline ${stage}`).join(" | ")), /loaded execa/);
});

it("loads execa to start a user's command", () =>
  assert.match(spyOn("tidyline clean --formatter cat"), /loaded execa/));
