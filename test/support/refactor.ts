import assert from "node:assert/strict";
import { join } from "node:path";
import { stripVTControlCharacters } from "node:util";
import { RefactorResult } from "../../schemas/refactor.ts";
import { ENTRY, repository } from "./project.ts";
import { scripted } from "./reviewer.ts";
import { PYTHON_BINARY } from "./trial.ts";

const EXIT_CODES = {
  PASS: 0,
  PASS_WITH_WARNINGS: 0,
  NO_CHANGE: 0,
  NEEDS_CLARIFICATION: 1,
  BLOCKED: 1,
  ERROR: 2,
};

/** Runs `refactor --json`, which has to end in this status. The first target's fields are laid beside the run's. */
export function refactor(project, status, ...args) {
  const { code, stdout, stderr } = project.run(["refactor", "--json", ...args]);
  const result = RefactorResult.parse(JSON.parse(stdout));
  const [first] = result.targets;
  const reasons = [result.reason, ...result.targets.flatMap(({ reason, warnings }) => [reason, ...warnings])];
  assert.equal(result.status, status, `${result.status}: ${reasons.filter(Boolean).join("\n")}\n${stderr}`);
  assert.equal(code, EXIT_CODES[status]);
  return { ...first, ...result, reason: first?.reason ?? result.reason, next: first?.next ?? result.next };
}

export const SHOP = {
  "package.json": JSON.stringify({
    type: "module",
    private: true,
    scripts: { test: "node test/invoice.test.js" },
  }),
  "money.js": `export function roundMoney(amount) {
  return Math.round((amount + Number.EPSILON) * 100) / 100;
}
`,
  "invoice.js": `function toCents(value) {
  return Math.round((value + Number.EPSILON) * 100) / 100;
}

export function total(prices) {
  return toCents(prices.reduce((sum, price) => sum + price, 0));
}
`,
  "test/invoice.test.js": `import assert from "node:assert/strict";
import { test } from "node:test";
import { total } from "../invoice.js";

test("rounds", () => assert.equal(total([1.005]), 1.01));
test("is empty", () => assert.equal(total([]), 0));
`,
};

/** Quicker than the same through npm. */
export const TESTS = ["--test", "node --test test/invoice.test.js"];

export const shop = (more = {}) => repository({ ...SHOP, ...more });

export const file = (path, action = "change", lines = 5, mechanical = false) => ({
  path,
  action,
  lines,
  mechanical,
});

export const observed = (path, quote, step, more = {}) => ({
  file: path,
  line: 1,
  quote,
  diagnosis: `About ${quote}`,
  confident: true,
  step: step && { action: `Rework ${quote}`, rung: "n/a", files: [file(path)], ...step },
  ...more,
});

export const edits = (...list) => ({
  status: "PASS",
  edits: list.map(([path, old_string, new_string]) => ({ file: path, old_string, new_string })),
});

export const APPROVING = { behaviour_kept: true, simpler: true, findings: [] };

export const objecting = (severity, description) => ({
  ...APPROVING,
  simpler: severity === "minor",
  findings: [{ severity, file: "", description }],
});

/**
 * A model for all four roles. `analysts` has each dimension's findings, its question, or null for one that fails. The other
 * roles give their answers in turn, and then the last again; null fails, and `write` first changes a file.
 */
export const playing = ({
  analysts = { reuse: [], complexity: [] },
  mapper,
  implementer = [],
  reviews = [APPROVING],
}) =>
  scripted(
    ({ role, prompt, count, data }) => {
      const answers = data[role];
      const findings = data.analysts[/^--- DIMENSION ---\n\n(.*)/m.exec(prompt)?.[1]];
      const answer = answers
        ? answers[Math.min(count, answers.length) - 1]
        : findings !== null &&
          (findings?.status ? { ...findings, findings: [] } : { findings: findings ?? [] });
      if (!answer) process.exit(3);
      if (answer.write) require("node:fs").writeFileSync(...answer.write);
      return answer;
    },
    {
      analysts,
      mapper: mapper ?? [
        { status: "PASS", summary: "It adds things up.", dimensions: Object.keys(analysts) },
      ],
      implementer,
      "refactor-review": reviews,
    },
  );

/** Runs `refactor` on a real terminal, and types each answer when its prompt appears. */
export function onTerminal(project, args, ...script) {
  const driver = join(import.meta.dirname, "terminal.py");
  const command = [process.execPath, ENTRY, "refactor", ...args];
  const { code, stdout } = project.exec(PYTHON_BINARY, [driver, JSON.stringify(script), ...command]);
  return { code, screen: stripVTControlCharacters(stdout).replaceAll("\r", "") };
}
