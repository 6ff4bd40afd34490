import assert from "node:assert/strict";
import { chmodSync, statSync } from "node:fs";
import { it } from "node:test";
import { withDependents } from "../../state/dependence.ts";
import {
  assertFails,
  emptyRepository,
  fromJsonl,
  succeeded,
  toJsonl,
  withFault,
} from "../support/project.ts";

const ROWS = [
  [
    "an import and its function",
    true,
    ["u.py", "def _a():\n  pass\n", ""],
    ["m.py", "from u import _a\n", ""],
  ],
  [
    "an import and an export",
    true,
    ["u.ts", "export const a = 1;\n", "const a = 1;\n"],
    ["m.ts", 'import { a } from "./u.js";\n', ""],
  ],
  [
    "a name that comes through a third file",
    true,
    ["x/u.ts", "export function slug() {}\n", ""],
    ["m.ts", 'import { slug } from "lib";\n', ""],
  ],
  ["an import of an import", true, ["p/__init__.py", "import os\n", ""], ["m.py", "from p import os\n", ""]],
  [
    "a method and its call",
    true,
    ["u.js", "class A {\n  trim(x) {\n  }\n}\n", "class A {\n}\n"],
    ["m.js", "if (false) a.trim();\n", ""],
  ],
  ["a new helper and its use", true, ["u.go", "", "func slug() {}\n"], ["m.go", "x := 1\n", "x := slug()\n"]],
  ["a deleted file and its import", true, ["u.js", "\n", null], ["m.js", 'import "./u.js";\n', ""]],
  [
    "the same edit in two files",
    false,
    ["a.py", "import os\ndef _a():\n  pass\n", ""],
    ["b.py", "import os\ndef _a():\n  pass\n", ""],
  ],
  [
    "comments",
    false,
    ["u.py", "# the slug\ndef slug(): pass\n", "def slug(): pass\n"],
    ["m.py", "import u\n# the slug\n", "import u\n"],
  ],
];

it("tells changes that are only right together from those that are not", () => {
  for (const [name, isTogether, ...pair] of ROWS) {
    const files = pair.map(([path, before, after], group) => ({
      path,
      group,
      before: Buffer.from(before),
      after: after === null ? null : Buffer.from(after),
    }));
    for (const start of [0, 1]) assert.equal(withDependents([start], files).size, isTogether ? 2 : 1, name);
  }
});

const UTIL = "def _slug(text):\n    return text.lower()\n\n\ndef title(text):\n    return text.title()\n";
const MAIN = 'from util import _slug, title\n\nprint(title("a"))\n';
const OTHER = 'import os\n\nprint("b")\n';

it("undoes edits that depend on each other together, and the others alone", () => {
  const project = emptyRepository({ "util.py": UTIL, "main.py": MAIN, "other.py": OTHER });
  project.ok("clean");
  const cleaned = project.read("util.py");
  assert.doesNotMatch(cleaned, /_slug/);
  project.write({ "util.py": `${cleaned}\n\ndef shout(text):\n    return text.upper()\n` });
  const result = project.run(["undo", "--json"]);
  assertFails(result, 1, /did not restore main.py/);
  const { restored, refused, kept } = JSON.parse(result.stdout);
  assert.deepEqual([restored, refused, kept], [["other.py"], ["util.py"], ["main.py"]]);
  succeeded(project.exec("python3", ["main.py"]));
  project.write({ "util.py": cleaned }).ok("undo");
  assert.deepEqual([project.read("util.py"), project.read("main.py")], [UTIL, MAIN]);
});

for (const [what, action] of [
  ["its importer is saved", "echo 'print(1)' >> main.py"],
  ["a new file starts to use it", "echo 'from util import _slug' > late.py"],
]) {
  it(`keeps a function when ${what} during the run`, () => {
    const project = emptyRepository({ "util.py": UTIL, "main.py": MAIN, "other.py": OTHER });
    project.run(["clean"], withFault({ call: "renameSync", path: "run\\.json$", action }));
    assert.equal(project.read("util.py"), UTIL);
    assert.doesNotMatch(project.read("other.py"), /import os/);
  });
}

it("keeps extended attributes, and lets only the owner read what it stores", () => {
  const project = emptyRepository({ "other.py": OTHER, ".agents/local/state/.gitignore": "*\n" });
  chmodSync(project.path(".agents/local/state"), 0o755);
  const python = (code) => project.exec("python3", ["-c", `import os; ${code}`]).stdout;
  const attribute = () => python("print(os.getxattr('other.py', 'user.note'))");
  python("os.setxattr('other.py', 'user.note', b'kept')");
  const before = attribute();
  const outcomes = fromJsonl(
    succeeded(project.run(["apply"], { input: toJsonl(project.findings()) })).stdout,
  );
  assert.ok(outcomes.some(({ outcome }) => outcome === "applied"));
  assert.equal(attribute(), before);
  for (const folder of [project.path(".agents/local/state"), project.ok("runs", "path").stdout.trim()])
    assert.equal(statSync(folder).mode & 0o777, 0o700);
});
