import assert from "node:assert/strict";
import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { before, describe, it } from "node:test";
import { repository } from "../support/project.ts";

const notebook = (source, image = "") =>
  JSON.stringify({ cells: [{ cell_type: "code", source, outputs: [{ data: { "image/png": image } }] }] });
const helper = (name) => `def ${name}():\n    return 1\n\n\ndef go():\n    return 2\n`;
const script = "import json\n\n\ndef start():\n    return 3\n";

/** Each row is `[name, file, its text, the file that uses it, that one's text]`. */
const USED = [
  ["a large notebook", "a.py", helper("_a"), "a.ipynb", notebook(["from a import _a"], "A".repeat(3e6))],
  ["an ignored file", "b.py", helper("_b"), "local_b.py", "from b import _b\n"],
  ["an ignored folder", "c.py", helper("_c"), "local_c/deep/use.py", "from c import _c\n"],
  [
    "a UTF-16 file",
    "d.py",
    helper("_d"),
    "d.ps1",
    Buffer.from('\ufeffpython -c "import d; d._d()"', "utf16le"),
  ],
  ["a nested repository", "e.py", helper("_e"), "nested/use.py", "from e import _e\n"],
  ["%run", "cells.py", script, "f.ipynb", notebook("%run cells.py\njson.dumps(1)")],
  ["exec", "prelude.py", script, "g.py", 'exec(open("prelude.py").read())\nprint(json.dumps(1))\n'],
  [
    "an ignored page",
    "page.js",
    "function shown() {}\nconsole.log(1);\n",
    "local_page.html",
    '<script src="page.js"></script><a onclick="shown()">',
  ],
];

describe("users in files that are not reviewed", () => {
  let [project] = [];
  const put = (path, contents) => {
    mkdirSync(dirname(join(project.root, path)), { recursive: true });
    writeFileSync(join(project.root, path), contents);
  };

  before(() => {
    project = repository({
      ...Object.fromEntries(USED.map(([, file, text]) => [file, text])),
      ".gitignore": "local_*\nbuild/\nenv/\n",
      "copied.py": helper("_copied"),
    });
    project.git("init", "-q", "nested");
    for (const [, , , user, text] of USED) put(user, text);
    put("build/lib/copied.py", "from copied import _copied\n");
    put("env/pyvenv.cfg", "");
    put("env/lib/other.py", "from copied import _copied\n");
    project.ok("clean", "--all");
  });

  for (const [name, file, text] of USED)
    it(`keeps what ${name} uses`, () => assert.equal(project.read(file), text));

  it("does not count build output or installed packages", () =>
    assert.doesNotMatch(project.read("copied.py"), /_copied/));

  it("reviews again when only an ignored file has changed", () => {
    const isReported = () => /\bb\.py/.test(project.ok("audit", "--format", "markdown").stdout);
    assert.equal(isReported(), false);
    put("local_b.py", "print(1)\n");
    assert.equal(isReported(), true);
  });
});
