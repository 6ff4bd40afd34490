import assert from "node:assert/strict";
import { it } from "node:test";
import { compare, verdictsIn } from "../../support/compare.ts";
import { repository } from "../../support/project.ts";

const half = (local, result = "") =>
  `export function half(n: number)${result} {\n  const part${local} = n / 2;\n  return part + part / n;\n}\n`;

it("calls a change to types the same only if the checker agrees, whatever is on the disk", () => {
  const project = repository({
    "tsconfig.json": '{ "compilerOptions": { "strict": true } }',
    "spelled.ts": half(": number"),
    "wrong.ts": half(""),
    "widened.ts": half(""),
  }).write({
    "spelled.ts": half("", ": number"),
    "wrong.ts": half(": string"),
    "widened.ts": half("", ": unknown"),
  });
  const result = compare(project);
  assert.equal(verdictsIn(result, "spelled.ts"), "half: same, inert");
  for (const path of ["wrong.ts", "widened.ts"]) assert.match(verdictsIn(result, path), /^half: unknown/);
  project.commit().write({ "spelled.ts": "broken(", "wrong.ts": half(": string", ": 1") });
  assert.deepEqual(compare(project, ["HEAD~", "HEAD"]), result);
});
