import assert from "node:assert/strict";
import { describe, it } from "node:test";
import { fromJsonl, repository } from "../support/project.ts";
import { answering, cleanup, scripted } from "../support/reviewer.ts";

const PROGRAM = `def report(width, height):
    # Work out the area
    area = width * height
    area = area + 1
    # Work out the edge
    edge = width + height
    edge = edge * 2
    return area, edge
`;

const extract = (start, end, name, more = {}) => ({
  kind: "extract",
  file: "a.py",
  start,
  end,
  name,
  ...more,
});
const answer = (operations, edits = [], group = null) => ({
  mechanical_edits: cleanup(edits).mechanical_edits.map((edit) => ({ ...edit, group })),
  operations: operations.map((operation) => ({ operation, rationale: `for ${operation.name}`, group })),
  structural_notes: [],
});
const AREA_COMMENT = ["a.py", "    # Work out the area\n    area = width", "    area = width"];

function cleaned(answers, project = repository({}).write({ "a.py": PROGRAM })) {
  const reviewer = answering(...answers);
  const result = project.run(["clean", "--no-builtin", ...reviewer.flags]);
  return { ...result, text: project.read("a.py"), prompts: reviewer.calls().map(({ prompt }) => prompt) };
}

const bodyOf = (text, name) => new RegExp(`def ${name}\\(.*\\n((?: {4}.*\\n)+)`).exec(text)?.[1] ?? "";

describe("an operation in a cleanup", () => {
  it("takes the lines that the model saw, after an edit and another operation have moved them", () => {
    const { text, stdout } = cleaned([
      answer([extract(2, 4, "_area"), extract(6, 7, "_edge")], [AREA_COMMENT]),
    ]);
    assert.match(stdout, /Made 3 edits/);
    assert.match(bodyOf(text, "_area"), /^ {4}area = width \* height\n(?!.*edge)/s);
    assert.match(bodyOf(text, "_edge"), /^ {4}edge = width \+ height\n(?!.*area)/s);
  });

  it("is reported when refused, and the next round hears why", () => {
    const { text, stdout, prompts } = cleaned([answer([extract(3, 40, "_area")])]);
    const refusal = /Tidyline refused to extract lines 3-40 as `_area`: a\.py has only 8 lines/;
    assert.equal(text, PROGRAM);
    assert.match(stdout, refusal);
    assert.match(prompts[1], refusal);
  });

  it("leaves no note when a second try succeeds", () => {
    const { stdout } = cleaned([answer([extract(3, 40, "_area")]), answer([extract(3, 4, "_area")])]);
    assert.match(stdout, /Made 1 edit in 1 file\.\n/);
  });

  it("is made with its group, or not at all", () => {
    const both = cleaned([answer([extract(3, 4, "_area"), extract(6, 7, "_edge")], [], "g")]);
    assert.match(both.stdout, /Made 1 edit/);
    assert.match(both.text, /def _area.*def _edge|def _edge.*def _area/s);
    assert.equal(cleaned([answer([extract(3, 40, "_area")], [AREA_COMMENT], "g")]).text, PROGRAM);
  });

  it("stays away from old code, and out of other files", () => {
    const project = repository({ "a.py": PROGRAM, "b.py": PROGRAM });
    const text = `${PROGRAM}${"\n".repeat(5)}SIZE = 1\n`;
    project.write({ "a.py": text });
    assert.match(cleaned([answer([extract(3, 4, "_area")])], project).stdout, /not near the changed lines/);
    assert.match(
      cleaned([answer([extract(3, 4, "_area", { file: "b.py" })])], project).stderr,
      /scope violation/,
    );
    assert.deepEqual([project.read("a.py"), project.read("b.py")], [text, PROGRAM]);
  });

  it("is a schema violation that names the field when one is missing", () => {
    const { code, stderr } = cleaned([answer([extract(3, undefined, "_area")])]);
    assert.equal(code, 2);
    assert.match(stderr, /verdict schema violation.*operations.0.\.?operation\.end/);
  });
});

it("gives a finding of a file review the edits of its operations, or their refusal", () => {
  const finding = (line, grep, operation) => ({
    ...{ file: "a.py", line, grep, falsifiable: true, cat: "tc-04", smell: "long", suggested: "Split it" },
    operations: [operation],
  });
  const findings = [finding(3, "area", extract(3, 4, "_area")), finding(6, "edge", extract(6, 70, "_edge"))];
  const { flags } = scripted(({ data }) => data, { findings });
  const project = repository({ "a.py": PROGRAM });
  const records = project.stage(
    ["review-wave", "--no-builtin", ...flags],
    fromJsonl(project.ok("enumerate").stdout),
  );
  assert.match(records[1].refusal, /^refused to extract lines 6-70/);
  assert.deepEqual(
    project.stage(["apply"], records).map(({ outcome }) => outcome),
    ["applied", "no-edit"],
  );
  assert.match(project.read("a.py"), /def _area/);
});
