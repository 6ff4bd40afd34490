// What each command in the docs must do, page by page and in order. commands.slow.ts runs them.
import { messyJs, SWALLOWING } from "../support/samples.ts";
import { invoicing, slipped, untidied } from "./sample.ts";

/**
 * The command that has `name` in it must print `says`. The commands of a block share one project, the sample.
 *
 * - `exit`: its exit code, if not 0
 * - `first`: a shell line to run before it. What that prints replaces a `HASH` or a `RUN` in the command
 * - `check`: a shell line to run after it, whose output counts too
 * - `files`: written before it
 * - `project`: makes another project for it
 * - `keepsRunning`: it is ended once it has printed `says`
 * - `answers`: it runs on a terminal, gets these `[prompt, answer]`, and must print what the page shows
 */
const runs = (name, says, options = {}) => ({ name, says, ...options });

/** test/ci/recipes.slow.ts takes this one from the page. */
const recipe = (name) => ({ name, why: "`npm run test:slow ci` runs it" });

/** Not run from the page. `name` is the whole command, so a change to it has to be made here too. */
const exempt = (name, why) => ({ name, why, isExempt: true });

const INSTALLS = "`npm run test:slow install` does the same under a scratch prefix";
const PLUGIN = "it needs Claude Code; `npm run test:live` does the same with a copy of the plugin";
const REGISTERS = "it needs the agent; `npm run test:slow` starts `tidyline mcp` as that would";
const LIVE = "it is a test script, which downloads agents and a model";

const files = { "src/new.js": messyJs("fresh") };
const MADE_TWO = /Made 2 edits in 1 file/;
const ASKED = /\b\d+ request/;
const card = { first: "git checkout -q . && tidyline refactor src/label.js --json | jq -r .plan_hash" };
const SLIPS = `node -e 'f = "src/shipping.js"; fs.writeFileSync(f, fs.readFileSync(f, "utf8").replace("< 50 ? 5 : 0", "> 50 ? 0 : 5"))'`;
const TIDIES = "tidyline clean --all --no-test >/dev/null";

export const STEPS = {
  "README.md": [
    exempt("npm ci && npm run demo", "`.ci/run` starts with the one, and readme.test.ts runs the other"),
    exempt("npm test", "`.ci/run` runs it"),
    runs("tidyline compare", /^differs/m, { project: slipped, exit: 1 }),
    exempt('npm install -g "$(npm pack --silent)"', INSTALLS),
    exempt("npm install -g --install-links --allow-git=all git+URL", INSTALLS),
    exempt("npm install --save-dev --allow-git=all git+URL", INSTALLS),
    runs("clean --all --dry-run", /^-import os$.*Would make \d+ edits/ms),
    runs("tidyline clean", MADE_TWO, { files }),
    runs("undo", /Restored 1 file: src\/new\.js/),
    runs("audit", /^Plan: docs\//m),
    runs("refactor", /`toCents` repeats `roundMoney`.*--approve/s, { exit: 1 }),
    runs("hook install", /Installed the hook for Claude Code/),
    runs("skills install", /^Installed .*tidy.* for Claude Code/),
    runs("stack run", /review\/work\/1-.*review-stack\.html/s, { first: "git add . && git commit -m more" }),
    runs("explain", /^# needless-else/),
  ],
  "docs/agents.md": [
    runs("skills install", /^name: tidy$/m, { check: "cat .agents/skills/tidy/SKILL.md" }),
    exempt('claude plugin marketplace add "$(npm root -g)/tidyline/references/plugin"', PLUGIN),
    exempt("claude plugin install tidyline@tidyline", PLUGIN),
    exempt("claude mcp add tidyline -- tidyline mcp", REGISTERS),
    exempt("codex mcp add tidyline -- tidyline mcp", REGISTERS),
  ],
  "docs/audit.md": [
    runs("tidyline audit", /^Plan: docs\/\d{4}-\d\d-\d\d-tidy-code-plan\.md$/m),
    runs("--out plan.md", /^# Tidy-up plan/m, { check: "cat plan.md" }),
    runs("--new-since main", /^src\/total\.js.*^3 findings: 0 high/ms),
  ],
  "docs/checks.md": [
    exempt("npm run test:live", LIVE),
    exempt("TIDYLINE_LIVE_TOOLS=~/live npm run test:live -- agents", LIVE),
  ],
  "docs/ci.md": [
    runs("--format github", /^::error file=src\/save\.js/m, {
      files: { "src/save.js": SWALLOWING },
      exit: 1,
    }),
    runs("--format html", /<!doctype html>/, { check: "head -1 report.html" }),
    runs("--out fixes.html", /Report: fixes\.html.*<!doctype html>/s, { check: "head -1 fixes.html" }),
    recipe("set -o pipefail"),
    recipe("parallel --halt"),
    recipe("reviewdog"),
  ],
  "docs/clean.md": [
    runs("tidyline clean", MADE_TWO, { files }),
    runs("--dry-run", /^\+\+\+ b\/src\/total\.js.*Would make/ms),
    runs("--staged --check", /Would make 2 edits in 1 file/, { files, first: "git add src", exit: 1 }),
    runs("--only comments", MADE_TWO, { files }),
    runs("--skip comments", /No edits to make/, { files }),
    runs("--json", /applied-edits/, { project: untidied }),
  ],
  "docs/compare.md": [
    runs("tidyline compare", /^differs .*shipping/m, { project: slipped, exit: 1 }),
    runs("main...HEAD", /src\/total\.js.*new file/s, { exit: 1 }),
    runs("--json -- src", /^\{"status":"unknown".*src\/users\.py/, { exit: 1 }),
    runs("tidyline snapshot", /^[0-9a-f]{40}$/m, { files, check: "echo $before" }),
    runs("tidyline clean", MADE_TWO),
    runs('compare "$before"', /src\/new\.js.*^Behaviour is the same/ms),
  ],
  "docs/configuration.md": [
    // Each edit leaves room for the formatter to join what was too long for its line.
    runs("prettier", /^ {2}return x+ \+ y+;$/m, {
      files: {
        "src/new.js": `export function f(a) {\n  if (a) {\n    return 1;\n  } else {\n    log(a);\n    return (\n      ${"x".repeat(33)} + ${"y".repeat(33)}\n    );\n  }\n}\n`,
      },
      check: "cat src/new.js",
    }),
    runs("ruff format", /^ {4}return send\(x+, y+\)$/m, {
      files: {
        "src/new.py": `def f(a):\n    if a:\n        return 1\n    else:\n        log(a)\n        return send(\n            ${"x".repeat(34)}, ${"y".repeat(34)}\n        )\n`,
      },
      check: "cat src/new.py",
    }),
    runs("tidyline trust", /npm test/),
    runs("--revoke", /tidyline trust/, { check: "tidyline clean" }),
  ],
  "docs/guide.md": [
    runs("skills install", /^Installed .*tidy.* for Claude Code/),
    runs("hook install", /Installed the hook for Claude Code/),
    runs("tidyline clean", /Made 3 edits in 1 file/, { project: untidied }),
    runs("tidyline snapshot", /^[0-9a-f]{40}$/m, { project: untidied, first: TIDIES, check: "echo $before" }),
    runs('compare "$before"', /^Behaviour changed/m, { first: SLIPS, exit: 1 }),
  ],
  "docs/hook.md": [
    runs("hook install", /Installed the hook for Claude Code/),
    runs("hook status", /Installed: for claude.*tidyline +works/s, { check: "tidyline hook stop" }),
    runs("my-diagnostics-server", /hook run --mcp 'my-diagnostics-server --stdio'/),
    runs("--mcp http", /hook run --mcp '?http:\/\/127\.0\.0\.1:\d+\/mcp/),
    exempt("tidyline hook check --mcp ide", "it needs an editor; test/hook/sources.slow.ts has a fake one"),
  ],
  "docs/import.md": [
    runs("ruff check", /Applied 1 edit.*^-import os$/ms, { exit: 1, check: "git diff" }),
    runs("eslint", /^\+ {2}const text/m, { exit: 1, check: "git diff" }),
    runs("patch.diff", /\+ {4}return amount \* 2\n.*compared/),
  ],
  "docs/pipeline.md": [
    runs("tidyline render", /`unused` is never/),
    runs("--format markdown", /`unused` is never/),
    runs("runs new", /^files\.jsonl$/m, { check: 'tidyline enumerate && ls "$(tidyline runs path)"' }),
    runs("> findings.jsonl", /"evidence":"proven"/, { check: "cat findings.jsonl" }),
    runs(".smell", /^src\/rate\.js:2: medium: A comment admits a placeholder/m),
    runs("group_by", /^3 narration-comment\n/),
    runs(".held", /^src\/rounding\.js:2 evidence: .*may have an effect/m),
    runs(".edits", /^(?!.*narration).* stub /s),
    runs("tc-18", /^ +3 applied$/m),
    runs("--branch", /^(?!.*total\.js).*"file":"src\/users\.py"/s, { first: "git checkout -q ." }),
    runs("audit --json", /"total": [1-9]/),
  ],
  "docs/refactor.md": [
    runs("refactor invoice", /Declined/, { project: invoicing, answers: [["decline (n)?", "n\n"]], exit: 1 }),
    runs("--rename", /^S1 +Rename `text` to `digits`/m, { exit: 1 }),
    runs("--inline", /^S1 +Inline `none`/m, { exit: 1 }),
    runs("--extract", /^S1 +Extract lines 6-7 into `trimmed`/m, { exit: 1 }),
    runs("--move", /^S1 +Move `label` to src\/format\.js/m, { exit: 1 }),
    runs("--approve", /^PASS.*src\/label\.js changed/ms, card),
    runs("--adjust", /^S1 (?!.*^S2 ).*Plan hash/ms, { ...card, exit: 1 }),
    runs("--decline", /Declined/, { ...card, exit: 1 }),
  ],
  "docs/reviewers.md": [
    runs("--reviewer claude", /(?=.*Made 2 edits).*1 request/s, { files }),
    runs("--reviewer anthropic", ASKED),
    runs("--reviewer openai", ASKED),
    runs("cmd:./review.sh", ASKED),
  ],
  "docs/stack.md": [
    runs("stack run", /review\/work\/1-.*passed.*review-stack\.html/s),
    runs("stack serve", /http:\/\/127\.0\.0\.1:\d+\/\?stack=review\/work&token=/, { keepsRunning: true }),
  ],
  "docs/state.md": [
    runs("tidyline undo", /Restored \d+ files/, { first: TIDIES }),
    runs("undo RUN", /Restored \d+ files/, { first: `${TIDIES} && tidyline runs --json | jq -rs '.[0].id'` }),
    runs("tidyline runs", /tidy-code .* finished/, { first: "tidyline audit" }),
    runs("jq .smell", /^"A comment admits a placeholder/m),
  ],
  "docs/testing.md": [
    runs("npm test", /^(?!.*no evidence).*Made 2 edits/s, { files }),
    runs("pytest", /"evidence":"compared".*"outcome":"applied"/),
  ],
};
