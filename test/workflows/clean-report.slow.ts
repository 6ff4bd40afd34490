import assert from "node:assert/strict";
import { describe, it } from "node:test";
import { assertFails, fromJsonl, repository } from "../support/project.ts";
import { SEVERAL_PASSES } from "../support/samples.ts";

describe("a fix from a later pass", () => {
  const project = repository({ "a.js": SEVERAL_PASSES });
  const report = (format, from = project) =>
    from.ok("clean", "--all", "--dry-run", "--format", format).stdout;
  const WHOLE_LINES = /- {2}\} catch \(error\) \{\n *\+ {2}\} catch \{\n/;

  it("is shown in whole lines, before it is written and after", () => {
    assert.match(report("markdown"), WHOLE_LINES);
    assert.match(
      repository({ "a.js": SEVERAL_PASSES }).ok("clean", "--all", "--format", "pretty").stdout,
      WHOLE_LINES,
    );
  });

  it("has its line and columns on the disk, also inside a block that an earlier fix moved", () => {
    const lines = SEVERAL_PASSES.split("\n");
    const cited = JSON.parse(report("sarif")).runs[0].results.map(
      ({ ruleId, locations: [{ physicalLocation }] }) => {
        const { startLine, startColumn, endColumn } = physicalLocation.region;
        return [ruleId, lines[startLine - 1].slice(startColumn - 1, endColumn - 1)];
      },
    );
    assert.equal(new Map(cited).get("longhand-property"), "user: user");
    assert.match(new Map(cited).get("unused-catch-binding"), /^\(?error\)?$/);
  });

  it("is offered on the file as it is saved, unless it needs an earlier fix", () => {
    const saved = repository({ "a.js": `\ufeff${SEVERAL_PASSES.replaceAll("\n", "\r\n").trimEnd()}` });
    const diagnostics = fromJsonl(report("rdjsonl", saved));
    const at = (line) => diagnostics.find(({ location }) => location.range.start.line === line);
    assert.deepEqual(at(7).suggestions, [
      { range: { start: { line: 7 }, end: { line: 7 } }, text: "  } catch {" },
    ]);
    // Removing `first` alone would break the line after it.
    assert.match(at(24).message, /makes it after another fix/);
    assert.equal(at(24).suggestions, undefined);
    assert.equal(at(25).suggestions.length, 1);
  });
});

it("writes the diff or a report to --out, and keeps what that replaces", () => {
  const project = repository({ "a.js": SEVERAL_PASSES, "NOTES.md": "mine\n" });
  assertFails(project.run(["clean", "--all", "--out", "a.js"]), 2, /would overwrite the source file/);
  const { stdout, stderr } = project.ok("clean", "--all", "--dry-run", "--out", "NOTES.md");
  assert.match(stdout, /^Would make .*\nReport: NOTES\.md\n$/s);
  assert.equal(project.read(/What it held is in (.*)\.\n/.exec(stderr)[1]), "mine\n");
  assert.equal(project.read("a.js"), SEVERAL_PASSES);
  project.git("apply", "NOTES.md");
  assert.match(project.read("a.js"), /catch \{/);
});
