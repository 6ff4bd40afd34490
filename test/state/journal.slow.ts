import assert from "node:assert/strict";
import { closeSync, existsSync, openSync, readFileSync, writeSync } from "node:fs";
import { describe, it } from "node:test";
import { assertFails, edit, finding, repository, succeeded, toJsonl, withFault } from "../support/project.ts";
import { manyMessy, tidied } from "../support/samples.ts";

const FILES = manyMessy(3);
const CLEANED = Object.fromEntries(Object.entries(FILES).map(([name, text]) => [name, tidied(text)]));
const CLEAN = ["clean", "--all"];
const ANY = ["apply", "--min-evidence", "unproven"];

describe("killed while writing", () => {
  const moments = {
    "while saving backups": { call: "openSync", path: "1\\.before" },
    "while staging": { call: "openSync", path: "\\.tidyline-.*-1\\.tmp" },
    "between a link and its rename": { call: "renameSync", path: "f001\\.js" },
    "after the last file": { call: "renameSync", path: "journal/journal\\.json" },
  };
  for (const [moment, fault] of Object.entries(moments)) {
    it(`${moment}: each file is whole, and the next writer starts from the old ones`, () => {
      const project = repository(FILES);
      assert.equal(project.run(CLEAN, withFault({ ...fault, action: "kill" })).signal, "SIGKILL");
      for (const name of Object.keys(FILES))
        assert.ok([FILES[name], CLEANED[name]].includes(project.read(name)));
      const { stdout, stderr } = project.ok(...CLEAN);
      assert.equal(/rolled back an unfinished write/.test(stderr), moment !== "while saving backups");
      assert.match(stdout, /Made 6 edits in 3 files/);
      assert.deepEqual(project.snapshot(), CLEANED);
      project.ok("undo");
      assert.deepEqual(project.snapshot(), FILES);
    });
  }

  it("goes on when the folder of a half-written file has become a file", () => {
    const project = repository(FILES);
    project.run(CLEAN, withFault({ call: "renameSync", path: "f001\\.js", action: "kill" }));
    succeeded(project.shell("mv src moved && echo mine > src"));
    assert.match(project.ok("undo").stderr, /rolled back an unfinished write/);
    assertFails(project.run(["undo"]), 1, /nothing to undo/);
    assert.equal(project.read("src"), "mine\n");
  });

  it("does not roll back over what the user wrote since", () => {
    const project = repository(FILES);
    project.run(CLEAN, withFault({ call: "renameSync", path: "f002\\.js", action: "kill" }));
    project.write({ "src/f000.js": "mine();\n" });
    assert.match(project.ok("undo").stderr, /src\/f000\.js has changed since, so it stays/);
    assert.deepEqual(project.snapshot(), { ...FILES, "src/f000.js": "mine();\n" });
  });

  it("does not take the same edit, made by the user since, for its own", () => {
    const project = repository(FILES);
    project.run(CLEAN, withFault({ call: "linkSync", path: "f001\\.js", action: "kill" }));
    const mine = { "src/f001.js": CLEANED["src/f001.js"], "src/f002.js": CLEANED["src/f002.js"] };
    assert.match(project.write(mine).ok("undo").stderr, /restoring 1 file: src\/f000\.js/);
    assert.deepEqual(project.snapshot(), { ...FILES, ...mine });
  });

  for (const [when, path, isKept] of [
    ["whole", "journal/journal\\.json", true],
    ["in part", "to\\.txt", false],
  ]) {
    it(`${isKept ? "keeps" : "takes back"} an edit of several files, written ${when}, once one is saved`, () => {
      const before = {
        "alone.txt": "one\n",
        "from.txt": "kept\nmoved\n",
        "of.txt": "from\n",
        "to.txt": "end\n",
      };
      const project = repository(before);
      const moves = [
        edit("from.txt", "moved\n", ""),
        edit("of.txt", "from", "to"),
        edit("to.txt", "end", "moved\nend"),
      ];
      const input = toJsonl([
        edit("alone.txt", "one", "two"),
        finding({ edits: moves.flatMap(({ edits }) => edits) }),
      ]);
      project.run(ANY, withFault({ call: "renameSync", path, action: "kill" }, { input }));
      const mine = { "from.txt": `${project.read("from.txt")}mine\n` };
      const { stderr } = project.write(mine).ok("undo");
      const together = isKept ? { "of.txt": "to\n", "to.txt": "moved\nend\n" } : {};
      assert.deepEqual(project.snapshot(), { ...before, ...together, ...mine });
      assert.equal(/to\.txt was edited together with a file that has changed/.test(stderr), isKept);
    });
  }

  it("takes back only the killed write when undo is given its pipe's id", () => {
    const project = repository({ "a.txt": "one\n" });
    const pipe = project.ok("runs", "new").stdout.trim();
    const replacing = (from, to) => ({ input: toJsonl([edit("a.txt", from, to)]) });
    const killed = { call: "renameSync", path: "journal/journal\\.json", action: "kill" };
    succeeded(project.run([...ANY, "--run", pipe], replacing("one", "two")));
    project.run([...ANY, "--run", pipe], withFault(killed, replacing("two", "three")));
    assert.equal(project.read("a.txt"), "three\n");
    project.ok("undo", pipe);
    assert.equal(project.read("a.txt"), "two\n");
  });

  it("can be undone again after a killed undo", () => {
    const project = repository(FILES);
    project.ok(...CLEAN);
    assert.equal(
      project.run(["undo"], withFault({ call: "renameSync", path: "f001\\.js", action: "kill" })).signal,
      "SIGKILL",
    );
    project.ok("undo");
    assert.deepEqual(project.snapshot(), FILES);
  });
});

describe("a full disk changes nothing", () => {
  for (const path of ["run\\.json", "1\\.before", "journal\\.pending", "\\.tidyline-.*-2\\.tmp"]) {
    it(`at ${path}`, () => {
      const project = repository(FILES);
      assertFails(
        project.run(CLEAN, withFault({ call: "openSync", path, action: "ENOSPC" })),
        2,
        /the disk is full/,
      );
      assert.deepEqual(project.snapshot(), FILES);
    });
  }

  it("nor does a failure halfway through the renames", () => {
    const project = repository(FILES);
    assertFails(
      project.run(CLEAN, withFault({ call: "renameSync", path: "f002\\.js", action: "EPERM" })),
      2,
      /no file was changed/,
    );
    assert.deepEqual(project.snapshot(), FILES);
    assert.match(project.ok(...CLEAN).stdout, /Made 6 edits/);
  });

  it("nor does a real limit on file size", () => {
    const files = { ...FILES, "src/z.js": FILES["src/f000.js"] + "use(1);\n".repeat(10_000) };
    const project = repository(files);
    assertFails(project.shell("ulimit -f 40; tidyline clean --all"), 2, /limit on file size/);
    assert.deepEqual(project.snapshot(), files);
  });
});

describe("a file saved during the run", () => {
  const save = "echo 'mine();' >> src/f001.js";

  it("before the write is left alone, and the rest are written", () => {
    const project = repository(FILES);
    const { stdout } = succeeded(
      project.run(CLEAN, withFault({ call: "mkdirSync", path: "state/lock", action: save })),
    );
    assert.match(stdout, /src\/f001\.js has changed since it was reviewed[\s\S]*Made 4 edits in 2 files/);
    assert.deepEqual(project.snapshot(), { ...CLEANED, "src/f001.js": `${FILES["src/f001.js"]}mine();\n` });
  });

  it("just before its rename stops the write", () => {
    const project = repository(FILES);
    assertFails(
      project.run(CLEAN, withFault({ call: "linkSync", path: "f001", action: save })),
      2,
      /f001\.js changed while/,
    );
    assert.deepEqual(project.snapshot(), { ...FILES, "src/f001.js": `${FILES["src/f001.js"]}mine();\n` });
  });

  it("through a descriptor that was open before is kept, and pointed to", () => {
    const project = repository(FILES);
    const descriptor = openSync(project.path("src/f001.js"), "a");
    project.ok(...CLEAN);
    writeSync(descriptor, "late();\n");
    closeSync(descriptor);
    const [, kept] = /kept in (.*)/.exec(project.ok("undo").stderr);
    assert.equal(readFileSync(kept, "utf8"), `${FILES["src/f001.js"]}late();\n`);
  });
});

it("lets two runs at once make each edit once", () => {
  const project = repository(FILES);
  const { stdout } = succeeded(
    project.shell("tidyline clean --all --json & first=$!; tidyline clean --all --json && wait $first"),
  );
  const counts = stdout
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line).applied_edits_count);
  assert.deepEqual(counts.sort(), [0, 6]);
  assert.deepEqual(project.snapshot(), CLEANED);
});

describe("undo", () => {
  it("restores uncommitted and untracked work, run by run", () => {
    const project = repository().write(FILES);
    project.ok("clean", "src/f000.js");
    project.ok("clean");
    project.ok("clean");
    project.ok("undo");
    assert.deepEqual(project.snapshot(), { ...FILES, "src/f000.js": CLEANED["src/f000.js"] });
    project.ok("undo");
    assert.deepEqual(project.snapshot(), FILES);
    assertFails(project.run(["undo"]), 1, /nothing to undo/);
  });

  it("refuses a file that changed since, by name, and can finish later", () => {
    const project = repository(FILES);
    const [id] = /[0-9a-f-]{36}/.exec(project.ok(...CLEAN).stdout);
    project.write({ "src/f001.js": "mine();\n" });
    assertFails(project.run(["undo", id]), 1, /did not restore src\/f001\.js/);
    assert.deepEqual(project.snapshot(), { ...FILES, "src/f001.js": "mine();\n" });
    project.write({ "src/f001.js": CLEANED["src/f001.js"] }).ok("undo", id);
    assert.deepEqual(project.snapshot(), FILES);
  });

  it("takes back new and deleted files, and keeps together what was edited together", () => {
    const project = repository({ "old.txt": "old\n" });
    const edits = [
      ...edit("new/deep/file.txt", null, "new\n").edits,
      ...edit("old.txt", "old\n", null).edits,
    ];
    succeeded(project.run(ANY, { input: toJsonl([finding({ edits })]) }));
    assert.deepEqual(project.snapshot(), { "new/deep/file.txt": "new\n" });
    project.write({ "old.txt": "mine\n" });
    assertFails(project.run(["undo"]), 1, /file\.txt: it was edited together/);
    project.shell("rm old.txt");
    project.ok("undo");
    assert.deepEqual(project.snapshot(), { "old.txt": "old\n" });
    assert.equal(existsSync(project.path("new")), false);
  });

  it("refuses a damaged backup", () => {
    const project = repository(FILES);
    project.ok(...CLEAN);
    project.shell('echo junk > "$(tidyline runs path)/journal/1.before"');
    assertFails(project.run(["undo"]), 2, /backup of src\/f001\.js .* is damaged/);
    assert.deepEqual(project.snapshot(), CLEANED);
  });
});
