import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, it } from "node:test";
import { assertFails, fromJsonl, repository, reproducibleRepository, succeeded } from "../support/project.ts";
import { scripted } from "../support/reviewer.ts";

const SENTINEL = "[Suggested rewrite could not be verified — manual rewrite required]";
const SWALLOWING = "export function save(work) {\n  try {\n    work();\n  } catch {}\n}\n";

const nameOf = (index) => `f${String(index).padStart(2, "0")}.js`;
const sources = (count) =>
  Object.fromEntries(
    Array.from({ length: count }, (_, index) => [nameOf(index), `export const value = ${index};\n`]),
  );

const found = (index, smell, more = {}) => ({
  cat: "tc-22",
  file: nameOf(index),
  line: 1,
  sev: "low",
  falsifiable: true,
  grep: "const value",
  smell,
  principle: "",
  refactoring: "Move",
  suggested: "first try",
  ...more,
});

/**
 * Reports `findings`, or `again` once it has seen objections. `checks` and `verdicts` are by smell, with a
 * pass for the rest. `debates` has a stand for each side in each round. `faults` is by role and dispatch.
 */
const reviewerWith = (data) =>
  scripted(({ role, prompt, files, count, data }) => {
    const fault = data.faults?.[role]?.[count] ?? data.faults?.[role]?.all;
    if (fault === "kill") process.kill(Number(process.env.AUDIT_PID), "SIGKILL");
    if (fault) return fault;
    const shown = [...prompt.matchAll(/```json\n(\{\n "file".*?\n\})/gs)].map((match) =>
      JSON.parse(match[1]),
    );
    if (role === "file-review") {
      const all = prompt.includes("was rejected") ? data.again : data.findings;
      return { findings: (all ?? []).filter(({ file, stray }) => stray || files.includes(file)) };
    }
    if (role === "rewrite-check") {
      const checks = shown.map(
        ({ smell, suggested }) => data.checks?.[smell]?.[suggested] ?? { verified: true },
      );
      return { checks: checks.map((check, index) => ({ number: index + 1, reason: "checked", ...check })) };
    }
    if (role === "challenge") {
      const verdicts = shown.map(({ smell }, index) => ({
        number: index + 1,
        reason: "weighed",
        verdict: "KEEP",
        ...data.verdicts?.[smell],
      }));
      return { verdicts, result: verdicts.some(({ fails }) => fails) ? "FAIL" : "PASS" };
    }
    const stands = data.debates[shown[0].smell];
    return stands[Number(prompt.includes("reviewer B.")) + 2 * Number(prompt.includes("FIRST ROUND"))];
  }, data);

const runFolder = (project) => project.ok("runs", "path").stdout.trim();
const artifact = (project, name) => readFileSync(join(runFolder(project), name), "utf8");

function audited(project, reviewer, ...flags) {
  const { stdout, stderr } = project.ok("audit", "--json", ...reviewer.flags, ...flags);
  const summary = JSON.parse(stdout);
  const bySmell = Object.fromEntries(
    fromJsonl(artifact(project, "findings-review.jsonl")).map((one) => [one.smell, one]),
  );
  return { summary, stderr, bySmell, plan: project.read(summary.plan) };
}

describe("review by a model", () => {
  it("goes in batches and waves, with the fast model, and a second audit pays only for what changed", () => {
    const project = repository(sources(57));
    const reviewer = reviewerWith({ findings: [found(3, "real")] });
    const { summary } = audited(project, reviewer, "--model", "large", "--fast-model", "small");
    const batches = reviewer.calls("file-review");
    assert.deepEqual(batches.flatMap(({ files }) => files).sort(), Object.keys(sources(57)));
    assert.ok(
      batches.every(({ files, model }) => files.length >= 8 && files.length <= 12 && model === "small"),
    );
    assert.deepEqual(
      readdirSync(runFolder(project)).filter((name) => name.includes("wave")),
      ["findings-wave1.jsonl", "findings-wave2.jsonl"],
    );
    assert.deepEqual(
      [summary.challenge, summary.model.dispatches, reviewer.calls("challenge")[0].model],
      ["PASS", 8, "large"],
    );

    project.write({ "a.js": "export const first = 1;\n" });
    assert.equal(
      audited(project, reviewer, "--model", "large", "--fast-model", "small").summary.model.dispatches,
      1,
    );
    assert.deepEqual(reviewer.calls("file-review").at(-1).files, ["a.js"]);
  });

  it("takes fewer files when they are large, any language, and no secret", () => {
    const large = "// A remark on the design\n".repeat(10);
    const project = repository({
      "a.kt": large,
      "b.kt": large,
      "c.kt": large.repeat(9),
      "d.js": `export const id = "AKIA${"A".repeat(16)}";\n`,
    });
    const reviewer = reviewerWith({});
    const { summary } = audited(project, reviewer, "--batch-tokens", "100");
    assert.deepEqual(
      reviewer
        .calls()
        .map(({ files }) => files)
        .sort(),
      [["a.kt"], ["b.kt"]],
    );
    assert.deepEqual(summary.files_skipped, [{ path: "c.kt", reason: "too large for --batch-tokens" }]);
    assert.deepEqual(summary.files_unreviewed, [{ path: "d.js", reason: "it looks like a secret" }]);
  });

  it("drops invented citations, what the user silenced, and claims about itself", () => {
    const project = repository({
      ...sources(6),
      "f05.js": "// tidyline-ignore\nexport const value = 5;\n",
      "a.test.js": "const value = 1;\nuse(value);\n",
    });
    const edits = [{ file: "f01.js", old_string: "1", new_string: "2" }];
    const findings = [
      found(0, "real", { source: "builtin", evidence: "proven", rule: "stub", edits }),
      found(1, "opinion", { falsifiable: false, grep: null }),
      found(2, "wrong text", { grep: "nowhere" }),
      found(3, "wrong line", { line: 9 }),
      found(4, "wrong file", { file: "../x.js", stray: true }),
      found(5, "silenced", { line: 2 }),
      found(0, "not for tests", { file: "a.test.js", cat: "tc-04" }),
    ];
    const { summary, bySmell } = audited(project, reviewerWith({ findings }));
    assert.deepEqual(Object.keys(bySmell), ["real", "opinion"]);
    assert.equal(summary.dropped_hallucinations, 3);
    const { source, evidence, rule, edits: kept, sev } = bySmell.real;
    assert.deepEqual(
      [source, evidence, rule, kept, sev],
      ["model:cmd", undefined, undefined, undefined, "medium"],
    );
  });

  it("asks once more after a malformed answer, then names the files and goes on", () => {
    const project = repository({ ...sources(19), "f19.js": SWALLOWING });
    const reviewer = reviewerWith({
      findings: [found(0, "real")],
      faults: { "file-review": { 1: "Sure!", 3: "{", 4: "{}" } },
    });
    const { summary, bySmell, plan, stderr } = audited(project, reviewer, "--concurrency", "1");
    assert.equal(reviewer.calls("file-review").length, 4);
    assert.deepEqual(
      [summary.findings.total, bySmell.real.verdict, summary.files_unreviewed.length],
      [2, "KEEP", 10],
    );
    assert.match(stderr, /the model did not review f10\.js.*wrong shape \(findings/);
    assert.match(plan, /## Not reviewed\n\n- `f10\.js`: only the rules read it/);
  });

  it("asks for a narrower scope over 1,000 files, before it creates anything", () => {
    const project = repository(sources(1001));
    assertFails(
      project.run(["audit", ...reviewerWith({}).flags]),
      2,
      /1,001 files.*narrower scope.*--max-dispatches/,
    );
    assert.match(project.ok("runs").stdout + project.ok("runs").stderr, /^(?!.*tidy-code)/s);
  });

  it("finds the same in a pipe, whose edits face the gate", () => {
    const project = repository(sources(2));
    const edit = (index, new_string) => ({
      edits: [{ file: nameOf(index), old_string: `= ${index}`, new_string }],
    });
    const reviewer = reviewerWith({
      findings: [found(0, "layout", edit(0, "=  0")), found(1, "breaks", edit(1, "= 2"))],
    });
    const env = { REVIEWER: reviewer.flags[1] };
    const pipe =
      'tidyline enumerate | tidyline review-wave --reviewer "$REVIEWER" | tidyline dedup | tidyline classify | tidyline verify --reviewer "$REVIEWER" | tidyline challenge --reviewer "$REVIEWER"';
    const { bySmell } = audited(project, reviewer);
    const piped = fromJsonl(succeeded(project.shell(pipe, { env })).stdout);
    assert.deepEqual(piped, Object.values(bySmell));
    assert.deepEqual(
      project.stage(["apply"], piped).map(({ outcome }) => outcome),
      ["applied", "held"],
    );
  });
});

describe("the rewrite check", () => {
  it("confirms a rewrite, allows one revision, and then gives the sentinel", () => {
    const rejected = (revision) => ({ verified: false, revision });
    const checks = {
      revised: { "first try": rejected("second try") },
      hopeless: { "first try": rejected("second try"), "second try": rejected("third try") },
      unrevised: { "first try": rejected(null) },
    };
    const reviewer = reviewerWith({
      checks,
      findings: ["good", ...Object.keys(checks)].map((smell, index) => found(index, smell)),
    });
    const project = repository(sources(4));
    const { summary, bySmell } = audited(project, reviewer);
    assert.deepEqual(
      Object.values(bySmell).map(({ suggested }) => suggested),
      ["first try", "second try", SENTINEL, SENTINEL],
    );
    assert.deepEqual([summary.unverified_rewrites, bySmell.good.rewrite_reason], [2, "checked"]);
    assert.match(artifact(project, "findings.md"), /Unverified rewrites: 2/);
    assert.match(reviewer.calls("rewrite-check")[0].prompt, /^1\| export const value = 0;$/m);
  });

  it("shows the checkers the edits and the code that a finding rests on, but no private file", () => {
    const project = repository({
      "f00.js": `import { rate } from "./rate.js";\nexport function value(x) {\n${"  x += 1;\n".repeat(30)}  return rate(x);\n}\n`,
      "rate.js": "export function rate(amount) {\n  return amount;\n}\n",
      "copy.js": "export const copy = 1;\n",
    }).write({ "secrets.js": 'export const word = "hidden";\n' });
    const finding = found(0, "real", {
      line: 2,
      grep: "value",
      edits: [{ file: "f00.js", old_string: "rate(x)", new_string: "(rate(x))" }],
      related: ["copy.js", "secrets.js", "../none.js"].map((file) => ({ file, line: 1 })),
    });
    const reviewer = reviewerWith({ findings: [finding] });
    audited(project, reviewer);
    for (const role of ["rewrite-check", "challenge"]) {
      const [{ prompt }] = reviewer.calls(role);
      assert.match(
        prompt,
        /33\| {3}return rate\(x\);.*\+\(rate\(x\)\).*const copy = 1.*function rate\(amount\)/s,
      );
      assert.doesNotMatch(prompt, /hidden/);
    }
  });

  it("shows the checkers an operation's edits as whole lines", () => {
    const project = repository({ "f00.js": "const value = f();\nconsole.log(value, 1);\nexport {};\n" });
    const operations = [{ kind: "rename", file: "f00.js", name: "value", to: "total", line: null }];
    const reviewer = reviewerWith({ findings: [found(0, "vague", { operations })] });
    audited(project, reviewer);
    const [{ prompt }] = reviewer.calls("rewrite-check");
    assert.match(prompt, /^-console\.log\(value, 1\);\n\+console\.log\(total, 1\);$/m);
  });

  it("shows the checkers all of a long function, and the uses of a field", () => {
    const filler = (amount) => Array.from({ length: amount }, (_, index) => `  step(${index});\n`).join("");
    const project = repository({
      "f00.js": `export function value() {\n${filler(250)}}\n`,
      "f01.js": `export class A {\n  value = 0;\n  a() {\n${filler(90)}  return this.value;\n  }\n}\n`,
    });
    const reviewer = reviewerWith({
      findings: [found(0, "Long.", { grep: "value" }), found(1, "field", { line: 2, grep: "value" })],
    });
    assert.doesNotMatch(audited(project, reviewer).plan, /Long\.[.;]/);
    const [, long, field] = reviewer.calls("rewrite-check")[0].prompt.split("### Finding");
    assert.match(long, /step\(249\)/);
    assert.match(field, /return this\.value/);
    assert.doesNotMatch(field, /step\(50\)/);
  });

  it("keeps and marks a rewrite that changes behaviour, which is then never written", () => {
    const harmless = (index) => ({ edits: [{ file: nameOf(index), old_string: " = ", new_string: " =  " }] });
    const reviewer = reviewerWith({
      checks: { noticed: { "first try": { verified: true, changes_behaviour: true } } },
      findings: [
        found(0, "swallowed", { cat: "tc-05", ...harmless(0) }),
        found(1, "stated", { changes_behaviour: true }),
        found(2, "noticed", harmless(2)),
      ],
    });
    const project = repository(sources(3));
    const { bySmell, plan } = audited(project, reviewer);
    const findings = Object.values(bySmell);
    assert.deepEqual(
      findings.map(({ suggested, changes_behaviour, held }) => [suggested, changes_behaviour, held]),
      [
        ["first try", true, "behaviour"],
        ["first try", true, undefined],
        ["first try", true, "behaviour"],
      ],
    );
    assert.match(plan, /\(changes behaviour\):\*\* first try/);
    assert.doesNotMatch(plan, /(?<!\(changes behaviour\)):\*\* first try/);
    assert.deepEqual(
      project.stage(["apply", "--min-evidence", "unproven"], findings).map(({ outcome }) => outcome),
      ["held", "no-edit", "held"],
    );
  });

  it("verifies nothing when it fails, and a failed challenge drops nothing", () => {
    const faults = { "rewrite-check": { all: "No." }, challenge: { all: "No." } };
    const { bySmell, stderr } = audited(
      repository(sources(1)),
      reviewerWith({ findings: [found(0, "real")], faults }),
    );
    assert.deepEqual([bySmell.real.suggested, bySmell.real.verdict], [SENTINEL, "KEEP"]);
    assert.match(stderr, /the rewrite-check of 1 finding failed.*the challenge of 1 finding failed/s);
  });
});

describe("the challenge", () => {
  it("puts its corrections into the records and the report, and cannot touch what the rules found", () => {
    const verdicts = {
      mistaken: { verdict: "DROP" },
      inflated: { verdict: "REVISE", sev: "low", suggested: "better" },
      raised: { verdict: "REVISE", sev: "high" },
    };
    const project = repository({ ...sources(3), "s.js": SWALLOWING });
    const reviewer = reviewerWith({
      verdicts,
      findings: Object.keys(verdicts).map((smell, index) => found(index, smell)),
    });
    const { summary, bySmell, plan } = audited(project, reviewer);
    assert.deepEqual([summary.challenge, summary.findings.total], ["PASS_WITH_CORRECTIONS", 3]);
    assert.deepEqual(
      [bySmell.mistaken.verdict, bySmell.inflated.sev, bySmell.raised.sev],
      ["DROP", "low", "medium"],
    );
    for (const report of [plan, artifact(project, "findings.md")]) {
      assert.doesNotMatch(report, /mistaken/);
      assert.match(report, /better/);
    }
    assert.doesNotMatch(reviewer.calls("challenge")[0].prompt, /s\.js/);
  });

  const verdicts = { bad: { verdict: "DROP", reason: "it is invented", fails: true } };

  it("has the failed files reviewed once more, with its reasons", () => {
    const reviewer = reviewerWith({
      verdicts,
      findings: [found(0, "bad"), found(15, "fine")],
      again: [found(0, "good")],
    });
    const { summary, bySmell } = audited(repository(sources(20)), reviewer);
    assert.deepEqual([summary.challenge, Object.keys(bySmell)], ["PASS", ["good", "fine"]]);
    const [, , again, more] = reviewer.calls("file-review");
    assert.deepEqual([again.files, more], [["f00.js"], undefined]);
    assert.match(again.prompt, /it is invented/);
  });

  it("gives no plan after a second FAIL", () => {
    const project = repository(sources(1));
    const before = project.snapshot();
    const reviewer = reviewerWith({ verdicts, findings: [found(0, "bad")], again: [found(0, "bad")] });
    assertFails(
      project.run(["audit", ...reviewer.flags]),
      1,
      /were refuted twice, so there is no plan: f00\.js:1 \(it is invented\)/,
    );
    assert.deepEqual(project.snapshot(), before);
  });
});

describe("the debate", () => {
  const stand = (verdict, quote = "const value") => ({
    verdict,
    line: 1,
    quote,
    reason: `${verdict} ${"word ".repeat(50)}`,
  });
  const [keep, drop] = [stand("KEEP"), stand("DROP")];
  const debates = {
    persuaded: [keep, drop, drop, drop],
    upheld: [keep, keep, keep, keep],
    miscited: [keep, drop, stand("KEEP", "nowhere"), drop],
    tied: [keep, drop, keep, drop],
    unanswered: ["No.", drop],
  };
  const contested = Object.keys(debates).map((smell, index) => found(index, smell, { cat: "tc-02" }));
  const checks = Object.fromEntries(
    contested.map(({ smell }) => [smell, { "first try": { verified: false } }]),
  );
  const others = (count) => Array.from({ length: count }, (_, index) => found(index, `other ${index}`));

  it("is settled by agreement, then by citation, and a tie keeps the finding", () => {
    const reviewer = reviewerWith({
      debates,
      checks,
      verdicts: { upheld: { verdict: "DROP" } },
      findings: [...contested, ...others(29)],
    });
    const { bySmell } = audited(repository(sources(29)), reviewer);
    assert.deepEqual(
      Object.keys(debates).map((smell) => `${bySmell[smell].verdict} ${bySmell[smell].debate}`),
      ["DROP agreement", "KEEP agreement", "DROP citation", "KEEP tie", "KEEP tie"],
    );
    assert.equal(bySmell.persuaded.verdict_reason.split(" ").length, 40);
    const prompts = reviewer
      .calls("debate")
      .map(({ prompt }) => prompt)
      .filter((prompt) => /"upheld"|"persuaded"/.test(prompt));
    const roundsOf = (smell) =>
      prompts
        .filter((prompt) => prompt.includes(smell))
        .map((prompt) => (prompt.includes('"the_other"') ? 2 : 1));
    assert.deepEqual(
      [roundsOf('"upheld"'), roundsOf('"persuaded"')],
      [
        [1, 1],
        [1, 1, 2, 2],
      ],
    );
    assert.match(
      prompts.find((prompt) => prompt.includes('"upheld"')),
      /"tentative_verdict": "DROP"/,
    );
  });

  it("is held for at most 15% of the findings", () => {
    const reviewer = reviewerWith({ debates, checks, findings: [...contested, ...others(2)] });
    const { bySmell, stderr } = audited(repository(sources(5)), reviewer);
    assert.match(stderr, /over 15% of the findings would be debated, so no debate was started on 4 findings/);
    assert.deepEqual(
      [bySmell.persuaded.debate, bySmell.tied.debate, reviewer.calls("debate").length],
      ["agreement", "DEBATE_PENDING", 4],
    );
  });
});

describe("resuming with a model", () => {
  const data = {
    findings: [found(1, "one"), found(25, "two")],
    verdicts: { one: { verdict: "REVISE", sev: "low" } },
  };
  const flags = ["--no-cache", "--concurrency", "1"];
  const expected = audited(reproducibleRepository(sources(30)), reviewerWith(data), ...flags);

  for (const [role, count] of [
    ["file-review", 3],
    ["rewrite-check", 1],
    ["challenge", 1],
  ]) {
    it(`gives the same plan after a kill in ${role}, and repeats only the lost dispatch`, () => {
      const project = reproducibleRepository(sources(30));
      const reviewer = reviewerWith({ ...data, faults: { [role]: { [count]: "kill" } } });
      const killed = project.exec("sh", [
        "-c",
        'AUDIT_PID=$$ exec tidyline audit "$@"',
        "sh",
        ...reviewer.flags,
        ...flags,
      ]);
      assert.equal(killed.signal, "SIGKILL");
      assertFails(project.run(["audit", "--resume"]), 2, /ran with --reviewer cmd:COMMAND/);
      assert.equal(audited(project, reviewer, "--resume", ...flags).plan, expected.plan);
      assert.equal(reviewer.calls().length, expected.summary.model.dispatches + 1);
    });
  }

  it("goes on from --max-dispatches, and pays for nothing twice", () => {
    const project = reproducibleRepository(sources(30));
    const reviewer = reviewerWith(data);
    const limited = ["audit", "--resume", "--no-cache", "--max-dispatches", "2", ...reviewer.flags];
    for (const _ of [1, 2]) assertFails(project.run(limited), 1, /stopped after 2 requests.*--resume/);
    assert.equal(audited(project, reviewer, "--resume", ...flags).plan, expected.plan);
    assert.equal(reviewer.calls().length, expected.summary.model.dispatches);
  });
});
