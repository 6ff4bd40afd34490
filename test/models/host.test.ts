import assert from "node:assert/strict";
import { it } from "node:test";
import { answerAll, HOST, promptOf, requestsOf } from "../support/host.ts";
import { assertFails, repository, succeeded } from "../support/project.ts";
import { cleanup } from "../support/reviewer.ts";

const code = (name) =>
  `export function ${name}(items) {\n  const list = items;\n  return list.length + list[0];\n}\n`;
const inlined = (file) => [
  file,
  "  const list = items;\n  return list.length + list[0];",
  "  return items.length + items[0];",
];

it("asks for a whole wave, writes nothing meanwhile, and goes on from the answers", () => {
  const project = repository({}).write({ "a.js": code("a"), "b.js": code("b"), "lib/c.js": code("c") });
  const before = project.snapshot();
  const clean = () =>
    project.run(["clean", ...HOST, "--batch-tokens", "10", "--concurrency", "1"], { cwd: "lib" });
  const [a, b, c] = requestsOf(clean());
  assert.match(promptOf(a), new RegExp(`function a\\(.*"mechanical_edits".*tidyline answer ${a.id}`, "s"));

  const answer = (id, input) => project.run(["answer", id], { input, cwd: "lib" });
  assertFails(answer(a.id, '{"mechanical_edits": [{"file": "a.js"}]}'), 1, /mechanical_edits\.0\.old_string/);
  assertFails(answer("cleanup-000000000000", "{}"), 2, /no request cleanup-000000000000/);
  const saved = `\uFEFFHere it is:\r\n\`\`\`json\r\n${JSON.stringify(cleanup([inlined("a.js")]))}\r\n\`\`\`\r\n`;
  succeeded(answer(a.id, saved));
  succeeded(answer(b.id, JSON.stringify(cleanup())));
  assert.deepEqual(requestsOf(clean()), [c]);

  answerAll(project, [c], () => cleanup());
  const second = requestsOf(clean());
  assert.equal(second.length, 1);
  assert.match(promptOf(second[0]), /return items\.length/);
  assert.deepEqual(project.snapshot(), before);

  answerAll(project, second, () => cleanup());
  const { stdout, stderr } = succeeded(clean());
  assert.equal(JSON.parse(stdout).status, "applied-edits");
  assert.match(stderr, /Asked host: 4 requests\./);
  assert.match(project.read("a.js"), /return items\.length/);
});
