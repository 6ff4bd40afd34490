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
  assert.match(verdictsIn(result, "widened.ts"), /^half: unknown/);
  assert.equal(compare(project, ["--", "wrong.ts"]).status, "unknown");
  project.commit().write({ "spelled.ts": "broken(", "wrong.ts": half(": string", ": 1") });
  assert.deepEqual(compare(project, ["HEAD~", "HEAD"]), result);
});

it("does not call a proven change the same when it adds a type error", () => {
  const isSet = (body) => `export function isSet(a: string | null): boolean {\n  ${body}\n}\n`;
  const project = repository({
    "tsconfig.json": '{ "compilerOptions": { "strict": true, "allowUnreachableCode": false } }',
    "a.ts": isSet("return a !== null;"),
  }).write({ "a.ts": isSet("return a !== null;\n  return false;") });
  assert.match(verdictsIn(compare(project), "a.ts"), /^isSet: same, \w+\n\(file\): unknown, .*type error/);
});
