import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { it } from "node:test";
import fc from "fast-check";
import * as answers from "../../../schemas/answers.ts";
import { Review } from "../../../schemas/refactor.ts";
import { AnalystAnswer, ImplementerAnswer, MapperAnswer } from "../../../schemas/refactor-answers.ts";
import { ClaimAnswer } from "../../../schemas/stack.ts";
import { parseAnswer } from "../../../scripts/lib/models/answers.ts";
import { DispatchError } from "../../../scripts/lib/models/backend.ts";
import { Project } from "../../support/project.ts";
import { edits, objecting, observed } from "../../support/refactor.ts";
import { cleanup } from "../../support/reviewer.ts";
import { Arena, fuzz, SOURCE } from "./harness.ts";
import { mostlyValid, mutatedJson } from "./mutants.ts";

const arena = new Arena();
arena.git("switch", "--quiet", "--create", "work");
arena
  .write({ "src/a.js": `${SOURCE}export const more = 1;\n` })
  .commit()
  .save();

const SWAP = ["src/a.js", "let sum = 0", "let sum = 0 + 0"];
/** Only one finding in seven may be debated. */
const reported = SOURCE.split("\n", 7).map((text, index) => ({
  file: "src/a.js",
  line: index + 1,
  grep: text.trim(),
  falsifiable: true,
  smell: `Smell ${index}`,
  cat: index === 0 ? "tc-01" : "tc-22",
  sev: "high",
  suggested: "Move it",
  ...(index === 2 && { edits: [{ file: SWAP[0], old_string: SWAP[1], new_string: SWAP[2] }] }),
}));

const AUDIT = ["audit", "--no-builtin"];
const REFACTOR = ["refactor", "src/a.js", "--no-builtin", "--auto-approve", "--no-test"];

/** Each role's schema, a command that asks it, and an answer that leads on to the next role. */
const ROLES = {
  cleanup: [
    answers.CleanupAnswer,
    ["clean", "--all", "--min-evidence", "unproven"],
    cleanup([SWAP], [["src/b.py", "Split it"]]),
  ],
  "file-review": [answers.FileReviewAnswer, AUDIT, { findings: reported }],
  "rewrite-check": [
    answers.RewriteCheckAnswer,
    AUDIT,
    { checks: [{ number: 1, reason: "No", verified: false, revision: "Other" }] },
  ],
  challenge: [
    answers.ChallengeAnswer,
    AUDIT,
    {
      verdicts: [{ number: 1, reason: "So", verdict: "REVISE", sev: "low", suggested: "Other" }],
      result: "PASS",
    },
  ],
  debate: [answers.DebateAnswer, AUDIT, { line: 3, quote: "let sum", reason: "So", verdict: "KEEP" }],
  mapper: [
    MapperAnswer,
    REFACTOR,
    { status: "PASS", summary: "It adds", dimensions: ["complexity", "reuse"], question: null },
  ],
  analyst: [AnalystAnswer, REFACTOR, { findings: [observed("src/a.js", "let sum", {})] }],
  implementer: [ImplementerAnswer, REFACTOR, edits(SWAP)],
  "refactor-review": [Review, REFACTOR, objecting("minor", "Long")],
  "stack-claim": [
    ClaimAnswer,
    ["stack", "run", "main"],
    { title: "Add more", claim: "More", lane: "behavior", safety: "Safe" },
  ],
};

const fenced = (value) =>
  `Here is a draft:\n\`\`\`js\nx\n\`\`\`\nAnd the answer:\n\`\`\`json\n${JSON.stringify(value, null, 1)}\n\`\`\`\n`;

/** Runs a command with a reviewer that gives the valid answers, but for those that are named. */
function withAnswers(args, replaced = {}) {
  const valid = Object.entries(ROLES).map(([role, [, , answer]]) => [role, JSON.stringify(answer)]);
  const script = new Project({ ...Object.fromEntries(valid), ...replaced });
  const path = `"${script.root}/$TIDYLINE_ROLE"`;
  const result = arena.restore().attempt([...args, "--reviewer", `cmd:cat ${path} && cat > ${path}.asked`]);
  return { ...result, wasAsked: (role) => existsSync(script.path(`${role}.asked`)) };
}

it("reaches every role with the valid answers", () => {
  const runs = new Map();
  for (const [role, [, args]] of Object.entries(ROLES)) {
    if (!runs.has(args)) runs.set(args, withAnswers(args));
    const { code, stdout, stderr, wasAsked } = runs.get(args);
    assert.ok(code === 0 && wasAsked(role), `${role}\n${stdout}${stderr}`);
  }
});

for (const [role, [schema, args, valid]] of Object.entries(ROLES)) {
  fuzz(`${role} answers`, 300, fc.oneof(mutatedJson(valid), mutatedJson(valid, fenced)), (bytes) => {
    try {
      const answer = parseAnswer(String(bytes), schema);
      // An answer is cached as JSON, and read again by the same schema.
      assert.deepEqual(schema.parse(JSON.parse(JSON.stringify(answer))), answer);
      return true;
    } catch (error) {
      if (error instanceof DispatchError) return false;
      throw error;
    }
  });

  fuzz(`${role} answers, through the real ${args[0]}`, 1, mostlyValid(valid, schema), (bytes) => {
    const { code, wasAsked } = withAnswers(args, { [role]: bytes });
    assert.ok(wasAsked(role));
    return code === 0;
  });
}
