import assert from "node:assert/strict";
import { it } from "node:test";
import { edit, repository, succeeded, toJsonl } from "../support/project.ts";
import { applyTested } from "../support/trial.ts";

const SQUEEZE = "tr -s ' '";
const NEAT = "let a = 1;\nuse(a);\n";
const loosen = (file) => edit(file, "use(a);", "use(a,  );");

function formatted(formatter, files = { "a.js": NEAT }) {
  const project = repository(files);
  const input = toJsonl(Object.keys(files).map(loosen));
  const { stderr } = succeeded(project.run(["apply", "--formatter", formatter], { input }));
  return { project, stderr };
}

it("formats an edited file only if it was formatted before, and undo takes both back", () => {
  const files = { "a.js": `\ufeff${NEAT}`, "b.js": NEAT.replace("=", " =") };
  const { project, stderr } = formatted(SQUEEZE, files);
  assert.equal(project.read("a.js"), "\ufefflet a = 1;\nuse(a, );\n");
  assert.equal(project.read("b.js"), "let a  = 1;\nuse(a,  );\n");
  assert.match(stderr, /did not format b\.js: not formatted before/);
  project.ok("undo");
  assert.equal(project.git("status", "--porcelain"), "");
});

it("passes the path as one word, whatever is in it", () => {
  const name = "-a b'$(touch x).js";
  const { project } = formatted(`[ -f {} ] && [ -f '{}' ] && [ -f "{}" ] && ${SQUEEZE}`, { [name]: NEAT });
  assert.deepEqual(project.snapshot(), { [name]: "let a = 1;\nuse(a, );\n" });
});

for (const [formatter, message] of [
  ["echo broken >&2; exit 3", /the formatter failed \(broken\)/],
  ["true", /printed nothing/],
  ["sed 's/a,  /a, 2/'", /changes more than the layout/],
  ["sed 's/a,  /a, (/'", /does not parse/],
]) {
  it(`keeps the edit unformatted under \`${formatter}\``, () => {
    const { project, stderr } = formatted(formatter);
    assert.equal(project.read("a.js"), "let a = 1;\nuse(a,  );\n");
    assert.match(stderr, message);
  });
}

it("tests the formatted text, which is what is written", () => {
  const written = (command) => {
    const project = repository({ "a.js": "module.exports = 1 + 2;\n" });
    const { grades } = applyTested(project, command, [edit("a.js", "1 + 2", "2  + 1")], {
      flags: ["--formatter", SQUEEZE, "--no-sandbox"],
    });
    return [...grades, project.read("a.js")];
  };
  const check = `node -e 'assert.equal(require("./a"), 3)'`;
  assert.deepEqual(written(`! grep '2  +' a.js && ${check}`), ["tested", "module.exports = 2 + 1;\n"]);
  assert.deepEqual(written(`! grep '2 + 1' a.js && ${check}`), ["tested", "module.exports = 2  + 1;\n"]);
});

it("formats what clean leaves", () => {
  const project = repository({ "a.js": "export const steps = [\n  // ==========\n  1,\n];\n" });
  const joinShortLists = `node -p 'fs.readFileSync(0, "utf8").replace(/\\[\\s+1,\\s+]/, "[1]").trim()'`;
  project.ok("clean", "--all", "--formatter", joinShortLists);
  assert.equal(project.read("a.js"), "export const steps = [1];\n");
});
