import assert from "node:assert/strict";
import { it } from "node:test";
import { assertFails, repository } from "../support/project.ts";
import { MESSY, messyJs, SWALLOWING } from "../support/samples.ts";

const configured = (config, files = MESSY) =>
  repository({ ...files, "tidyline.json": JSON.stringify(config) });
const places = (project) => project.findings().map(({ file, line }) => `${file}:${line}`);

it("ignores paths as .gitignore would", () => {
  const files = {
    "a/gen/x.js": messyJs("a"),
    "a/y.js": messyJs("b"),
    "b/y.js": messyJs("c"),
    "b/z.js": messyJs("d"),
  };
  const project = configured({ ignore: ["gen/", "b/*.js", "!z.js"] }, files);
  assert.deepEqual([...new Set(project.findings().map(({ file }) => file))], ["a/y.js", "b/z.js"]);
});

it("turns rules and categories off, and sets severities and thresholds", () => {
  assert.deepEqual(places(configured({ rules: { "narration-comment": "off" } })), []);
  assert.deepEqual(places(configured({ rules: { "tc-18": "off" } })), []);
  const strict = configured({
    rules: { "narration-comment": "high", "long-function": { threshold: 4, severity: "medium" } },
  });
  assert.deepEqual(
    strict.findings("src/total.js").map(({ rule, sev }) => `${rule} ${sev}`),
    ["long-function medium", "narration-comment high", "narration-comment high"],
  );
});

it("says what is wrong with a bad file, and changes nothing", () => {
  assertFails(
    repository({ "tidyline.json": '{\n  "ignore": [\n}' }).run(["clean", "--all"]),
    2,
    /tidyline\.json line 3/,
  );
  assertFails(configured({ ignroe: [] }).run(["audit"]), 2, /tidyline\.json: .*ignroe/);
  assertFails(configured({ rules: { stub: "loud" } }).run(["audit"]), 2, /rules\.stub: expected "off"/);
  assert.match(
    configured({ rules: { narration: "off" } }).ok("clean", "--all").stderr,
    /sets narration, which is not a rule/,
  );
});

it("lets no repository run a command or lower the gate", () => {
  const project = configured({ test: "touch ran", formatter: "touch ran", minEvidence: "unproven" });
  assert.match(
    project.ok("clean", "--all").stderr,
    /ignored test, formatter and minEvidence in tidyline\.json/,
  );
  assert.equal("ran" in project.snapshot(), false);
});

it("silences the next statement with tidyline-ignore", () => {
  const under = (comment, name) =>
    SWALLOWING.replace("save", name).replace("write", name).replace("  try", `  ${comment}\n  try`);
  const project = repository({
    "all.js": under("// tidyline-ignore", "a"),
    "named.js": under("// tidyline-ignore silent-failure: the store is optional", "b"),
    "other.js": under("// tidyline-ignore stub", "c"),
    "whole.js": `// tidyline-ignore\n${messyJs("d")}${messyJs("e")}`,
  });
  assert.deepEqual(places(project), ["other.js:5", "whole.js:10", "whole.js:12"]);
});

it("dismisses a finding, keeping the file's comments and the reason", () => {
  const project = repository({
    "a.js": SWALLOWING,
    "tidyline.json": '\ufeff{\n\t// ours\n\t"ignore": []\n}\n',
  });
  const [{ id }] = project.findings();
  project.ok("dismiss", id, "--why", 'a "best\neffort" save');
  assert.deepEqual(places(project), []);
  assert.match(
    project.read("tidyline.json"),
    /^\ufeff\{\n\t\/\/ ours\n[\s\S]*\t"why": "a \\"best\\neffort\\" save"/,
  );
  assert.match(project.ok("dismiss", id, "--why", "again").stdout, /already/);
  assertFails(project.run(["dismiss", "nope", "--why", "x"]), 2, /not a finding's id/);
  assertFails(project.run(["dismiss", id]), 2, /--why/);
});

it("honours the id that the last release gave a `prefer-const` finding, under its old category", () => {
  const project = repository({ "a.js": "export function f(a) {\n  let b = g(a);\n  return [b, b];\n}\n" });
  assert.deepEqual(
    project.findings().map(({ rule, cat }) => [rule, cat]),
    [["prefer-const", "tc-23"]],
  );
  project.write({ "tidyline.json": '{ "dismissed": ["bb337bc0bacf"] }' });
  assert.deepEqual(project.findings(), []);
});

it("warns when it dismisses an id that no run has seen", () => {
  const project = repository({ "a.js": messyJs("a") });
  const [{ id }] = project.findings();
  project.ok("audit");
  assert.equal(project.ok("dismiss", id, "--why", "wanted").stderr, "");
  assert.match(project.ok("dismiss", "0123456789ab", "--why", "a slip").stderr, /no saved run has a finding/);
  assert.match(project.read("tidyline.json"), /0123456789ab/);
});

it("keeps a dismissed comment when an equal one stands above it", () => {
  const project = repository({ "a.js": messyJs("a") + messyJs("b") });
  project.ok("dismiss", project.findings().find(({ line }) => line === 9).id, "--why", "wanted");
  project.ok("clean", "--all");
  project.ok("clean", "--all");
  assert.match(project.read("a.js"), /function b\(items\) \{\n {2}\/\/ Initialize the sum/);
});

it("reads a configuration that is not UTF-8 with a warning, and never rewrites it", () => {
  const settings = Buffer.from('{ "ignore": ["caf\xe9"] }\n', "latin1");
  const project = repository({ "a.js": messyJs("a"), "tidyline.json": settings });
  assert.match(project.ok("clean", "--all", "--dry-run").stderr, /tidyline.json is not UTF-8/);
  assertFails(project.run(["dismiss", "0123456789ab", "--why", "wanted"]), 2, /Convert it/);
  assert.equal(project.git("status", "--porcelain"), "");
});
