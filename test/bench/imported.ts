// What ten times the edits from outside cost, in a file that is ten times as long.
import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { edit, newFolder, repository, toJsonl } from "../support/project.ts";
import { inTurns, report, tidyline } from "./cost.ts";

const filtering = (name, n) => `items.filter((${name}) => ${name}.size > ${n});`;

const largerThan = (n) => `export function largerThan${n}(items, limit) {
  const found = ${filtering("item", n)}
  if (found.length > limit) return found.slice(0, limit);
  return found.concat(${n});
}
`;

function verifying(count) {
  const numbers = Array.from({ length: count }, (_, n) => n);
  const project = repository({ "a.js": numbers.map(largerThan).join("\n") });
  const renames = numbers.map((n) => edit("a.js", filtering("item", n), filtering("one", n)));
  assert.ok(project.stage(["verify"], renames).every(({ evidence }) => evidence === "proven"));
  const input = join(newFolder(), "edits.jsonl");
  writeFileSync(input, toJsonl(renames));
  return () => tidyline(project, "verify", "--no-cache", input);
}

const [many, few] = inTurns(5, verifying(200), verifying(20));
report("200 edits to one file", many, "20 edits", few, 12);
