import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { it } from "node:test";
import { answerAll, asHost, HOST, promptOf, requestsOf } from "../support/host.ts";
import { assertFails, fromJsonl, repository, succeeded } from "../support/project.ts";
import { cleanup } from "../support/reviewer.ts";
import { shop } from "../support/stack.ts";
import { RENAME, sample } from "./isolated.ts";

const filesIn = (prompt) => [...prompt.matchAll(/^### (\S+\.js)/gm)].map(([, path]) => path);
const numbersIn = (prompt) =>
  [...prompt.matchAll(/^### Finding (\d+)/gm)].map(([, number]) => Number(number));

const modules = (amount) =>
  Object.fromEntries(
    Array.from({ length: amount }, (_, index) => [`m${index + 10}.js`, `export const data = ${index};\n`]),
  );

/** Finds a poor name in every file, and agrees with every finding. */
const auditor = ({ role, prompt }) =>
  ({
    "file-review": {
      findings: filesIn(prompt).map((file) => ({
        file,
        line: 1,
        grep: "data",
        falsifiable: true,
        smell: "A vague name",
        cat: "tc-09",
        suggested: "export const size",
      })),
    },
    "rewrite-check": { checks: numbersIn(prompt).map((number) => ({ number, verified: true })) },
    challenge: { result: "PASS", verdicts: numbersIn(prompt).map((number) => ({ number, verdict: "KEEP" })) },
  })[role];

const storedIn = (project, folder = "") => readdirSync(project.path(`.agents/local/state/${folder}`));

it("audits in waves, even with no cache, and leaves one run and no requests", () => {
  const project = repository(modules(20));
  const audit = () => project.run(["audit", ...HOST, "--no-cache", "--concurrency", "1"]);
  const { waves, stdout } = asHost(project, audit, auditor);
  assert.deepEqual(
    waves,
    ["file-review", "rewrite-check", "challenge"].map((role) => [role, role]),
  );
  const { findings, model } = JSON.parse(stdout);
  assert.deepEqual([findings.total, model], [20, { dispatches: 6, reused: 0 }]);
  assert.equal(storedIn(project).filter((name) => name.includes("tidy-code")).length, 1);
  assert.deepEqual(storedIn(project, "requests"), []);
  assert.equal(requestsOf(audit()).length, 2);
});

it("asks again about a file that changed meanwhile, and not about the rest of its batch", () => {
  const project = repository(modules(3));
  const audit = () => requestsOf(project.run(["audit", ...HOST]));
  answerAll(project, audit(), auditor);
  answerAll(project, audit(), auditor);
  project.write({ "m11.js": "export const data = 99;\n" });
  const review = audit();
  assert.deepEqual(review.map(promptOf).map(filesIn), [["m11.js"]]);
  answerAll(project, review, auditor);
  assert.deepEqual(audit().map(promptOf).map(numbersIn), [[1]]);
});

it("uses no answer about an older version of a file, and the last of two answers", () => {
  const project = repository({}).write({ "a.js": sample() });
  const clean = () => project.run(["clean", ...HOST, "--max-iterations", "1"]);
  const [first] = requestsOf(clean());
  succeeded(project.run(["answer", first.id], { input: RENAME }));
  project.write({ "a.js": `${sample()}console.log(1);\n` });
  const [{ id }] = requestsOf(clean());
  assert.notEqual(id, first.id);

  answerAll(project, [{ ...first, id }], () => cleanup());
  const odd = RENAME.replace('"cat":null', '"cat":"naming"');
  project.write({ ".git/answer.json": Buffer.from(`\uFEFF${odd}`, "utf16le") });
  const { stdout, stderr } = succeeded(project.run(["answer", id, ".git/answer.json"]));
  assert.match(stdout + stderr, /^Replaced.*ignored.*mechanical_edits\.0\.cat/s);
  assertFails(project.run(["answer", id], { input: "{,}" }), 1, /not JSON.*position 1/);
  assertFails(project.run(["answer", "../cache/x"], { input: "{}" }), 2, /no request/);
  succeeded(clean());
  assert.ok(project.read("a.js").startsWith(sample("name")));
});

it("counts --max-dispatches over all the runs of one command, and takes answers given at once", () => {
  const project = repository(modules(30));
  const audit = () => project.run(["audit", ...HOST, "--max-dispatches", "2"]);
  const ids = requestsOf(audit()).map(({ id }) => id);
  assert.equal(ids.length, 2);
  const answers = [...ids, ...ids].map((id) => `echo '{"findings":[]}' | tidyline answer ${id} &`);
  assert.equal(succeeded(project.shell(`${answers.join(" ")} wait`)).stderr, "");
  assertFails(audit(), 1, /stopped after 2 requests/);
  assert.equal(requestsOf(project.run(["audit", ...HOST, "--resume"])).length, 1);
});

it("passes a stage's requests down the pipe", () => {
  const project = repository(modules(2));
  const id = project.ok("runs", "new").stdout.trim();
  const stages = ["review-wave", "verify", "challenge"].map((name) => `tidyline ${name} --reviewer host`);
  const pipe = ["tidyline enumerate", ...stages, "tidyline dedup"].join(" | ");
  const { waves, stdout } = asHost(
    project,
    () => project.shell(pipe, { env: { TIDYLINE_RUN: id } }),
    auditor,
  );
  assert.deepEqual(waves.flat(), ["file-review", "rewrite-check", "challenge"]);
  assert.deepEqual(
    fromJsonl(stdout).map(({ source }) => source),
    ["model:host", "model:host"],
  );
});

it("tells a person what to do next", () => {
  const result = repository(modules(1)).run(["audit", "--reviewer", "host", "--format", "sarif"]);
  assertFails(result, 1, /^file-review-\w+ +\/\S+\.md\n.*tidyline answer ID.*same command again/);
  assert.equal(result.stdout, "");
});

it("has the host word every slice of a stack in one wave", () => {
  const project = shop();
  const run = () => project.run(["stack", "run", "main", ...HOST]);
  const { waves, stdout } = asHost(project, run, () => ({ title: "Worded", claim: "It holds." }));
  const { slices } = JSON.parse(stdout);
  assert.deepEqual(waves, [slices.map(() => "stack-claim")]);
  assert.equal(project.git("log", "-1", "--format=%s", slices[0].branch), "Worded");
});

it("plans, adjusts and carries out a refactor, whatever else appears in the project", () => {
  const project = repository({ "a.js": sample() });
  const step = {
    action: "Rename d.",
    rung: "n/a",
    files: [{ path: "a.js", action: "change", lines: 4, mechanical: false }],
  };
  const answers = {
    mapper: { status: "PASS", dimensions: ["naming", "reuse"] },
    analyst: {
      findings: [{ file: "a.js", line: 2, quote: "const d", diagnosis: "Vague.", confident: true, step }],
    },
    implementer: { status: "PASS", edits: [{ file: "a.js", old_string: null, new_string: sample("name") }] },
    "refactor-review": { behaviour_kept: true, simpler: true, findings: [] },
  };
  const refactor = (...args) =>
    asHost(
      project,
      () => project.run(["refactor", ...args, "--json"]),
      ({ role }) => answers[role],
    );
  const requests = requestsOf(project.run(["refactor", "a.js", ...HOST]));
  project.write({ "answer.json": "{}" });
  assert.deepEqual(requestsOf(project.run(["refactor", "a.js", ...HOST])), requests);

  const planned = refactor("a.js", "--reviewer", "host");
  assert.deepEqual(planned.waves, [["mapper"], ["analyst", "analyst"]]);
  const done = refactor(
    "--adjust",
    JSON.parse(planned.stdout).plan_hash,
    "--max-lines",
    "99",
    "--auto-approve",
  );
  assert.deepEqual(done.waves, [["implementer"], ["refactor-review"]]);
  assert.equal(project.read("a.js"), sample("name"));
  assert.deepEqual(
    fromJsonl(project.ok("runs", "--json").stdout).map(({ status }) => status),
    ["undoable", "finished"],
  );
});
