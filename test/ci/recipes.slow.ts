// Runs the recipes of docs/ci.md, as they stand on that page, with the real programs.
import assert from "node:assert/strict";
import { chmodSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, it } from "node:test";
import { parse } from "yaml";
import { CHECKOUT, ENV, fromJsonl, newFolder, Project, repository, succeeded } from "../support/project.ts";
import { messyJs, SWALLOWING, tidied } from "../support/samples.ts";
import { sarifRun } from "../support/sarif.ts";
import { installTools } from "./tools.ts";

const PAGE = readFileSync(join(CHECKOUT, "docs/ci.md"), "utf8");
const INSTALL = 'npm install -g --install-links --allow-git=all "git+${TIDYLINE_URL:?}"';

const PATH = ENV.PATH.replace(":", `:${installTools()}:`);
const env = { PATH };

function recipe(heading) {
  const [, code] = new RegExp(`^#+ ${heading}\n.*?^\`\`\`\\w+\n(.*?)^\`\`\``, "ms").exec(PAGE);
  return code;
}

const tidyJs = (name) => tidied(messyJs(name));
const copy = (name) => `export function ${name}(orders, rate) {
  let total = 0;
  for (const order of orders) {
    if (order.isCancelled) continue;
    const net = order.price * order.quantity - order.discount;
    total += net + net * rate;
    order.history.push({ net, rate, total });
  }
  orders.sort((a, b) => a.price - b.price);
  return { total, average: total / orders.length, largest: orders.at(-1) };
}
`;

/** Has fixes, and clones whose copies fall in different shards. */
const shop = () =>
  repository({
    ...Object.fromEntries([..."abcdefgh"].map((name) => [`src/${name}.js`, messyJs(name)])),
    ...Object.fromEntries([..."abcd"].map((name) => [`src/total-${name}.js`, copy(`total_${name}`)])),
    "src/save.js": SWALLOWING,
    "src/dead.js": "function neverCalled() {\n  return 1;\n}\nexport const alive = 2;\n",
    "tools/pick.py": "def pick(a):\n    if a:\n        return 1\n    else:\n        return 2\n",
  });

describe("GNU parallel", () => {
  const run = (project, path = PATH) =>
    project.exec("bash", ["-c", recipe("GNU parallel")], { env: { PATH: path } });

  it("gives the report of one run, clones across shards included", () => {
    const project = shop();
    const { stdout } = succeeded(run(project));
    assert.equal(stdout, project.ok("audit", "--format", "pretty", "--no-cache").stdout);
    assert.match(stdout, /duplicate-function/);
    const hasCopy = (shard) => project.ok("enumerate", "--shard", `${shard}/4`).stdout.includes("total-");
    assert.ok([1, 2, 3, 4].filter(hasCopy).length > 1);
  });

  it("fails, with no report, when one shard dies", () => {
    const shim = new Project({
      tidyline: `#!/bin/sh\n[ "$3" = 3/4 ] && exit 2\nPATH="${PATH}" exec tidyline "$@"\n`,
    });
    chmodSync(shim.path("tidyline"), 0o755);
    const { code, stdout } = run(shop(), `${shim.root}:${PATH}`);
    assert.deepEqual({ code, stdout }, { code: 2, stdout: "" });
  });
});

describe("GitHub Actions", () => {
  const workflow = recipe("GitHub Actions");
  const { jobs, defaults } = parse(workflow);
  const lint = (text) =>
    repository({ ".github/workflows/tidyline.yml": text }).exec("actionlint", [], { env });

  /** Does in a fresh clone what a runner would, up to the first step that fails. Tidyline is installed already. */
  function runJob(origin, job, { values = {}, artifacts = new Map() } = {}) {
    const fill = (text) => text.replace(/\$\{\{ (.*?) \}\}/g, (_, name) => values[name] ?? assert.fail(name));
    const clone = new Project();
    let last = null;
    for (const { uses = "", with: inputs = {}, run } of job.steps) {
      if (uses.startsWith("actions/checkout@"))
        clone.git(
          "clone",
          ...(inputs["fetch-depth"] === 0 ? [] : ["--depth=1"]),
          `file://${origin.root}`,
          ".",
        );
      if (uses.startsWith("actions/upload-artifact@"))
        artifacts.set(fill(inputs.name), { [fill(inputs.path)]: clone.read(fill(inputs.path)) });
      if (uses.startsWith("actions/download-artifact@"))
        for (const [name, files] of artifacts)
          if (name.startsWith(inputs.pattern.replace("*", ""))) clone.write(files);
      if (uses.includes("/upload-sarif@")) artifacts.set("code scanning", clone.read(inputs.sarif_file));
      if (!run || run === INSTALL) continue;
      last = clone.exec("bash", ["-eo", "pipefail", "-c", fill(run)], { env: { GITHUB_BASE_REF: "main" } });
      if (last.code !== 0) break;
    }
    return last;
  }

  it("passes actionlint, which does know its actions and its shell", () => {
    succeeded(lint(workflow));
    assert.equal(defaults.run.shell, "bash");
    const { stdout } = lint(
      workflow.replace(/^( +)with:\n/gm, "$&$1  bogus: 1\n").replace('"$base"', "$base"),
    );
    for (const { uses } of Object.values(jobs).flatMap(({ steps }) => steps.filter((step) => step.with)))
      if (uses.startsWith("actions/"))
        assert.ok(stdout.includes(`"bogus" is not defined in action "${uses}"`), uses);
    assert.match(stdout, /SC2086/);
  });

  it("joins the shards of its matrix into the results of one run", () => {
    const [origin, artifacts] = [shop(), new Map()];
    const { shard: shards } = jobs.review.strategy.matrix;
    for (const shard of shards) {
      const values = { "matrix.shard": shard, "strategy.job-total": shards.length };
      succeeded(runJob(origin, jobs.review, { values, artifacts }));
    }
    succeeded(runJob(origin, jobs.report, { artifacts }));
    const { results } = sarifRun(artifacts.get("code scanning"));
    assert.ok(results.some(({ fixes }) => fixes));
    assert.deepEqual(results, sarifRun(origin.ok("audit", "--format", "sarif").stdout).results);
    assert.match(artifacts.get("report")["tidyline.html"], /^<!doctype html>.*src\/save\.js/s);
  });

  it("fails a pull request for what it adds, and not for what main has fixed since", () => {
    const origin = shop();
    origin.git("branch", "topic");
    origin.write({ "src/save.js": "export const save = (write) => write();\n" }).commit();
    origin.git("switch", "topic");
    origin.write({ "src/new.js": tidyJs("fresh") }).commit();
    assert.equal(succeeded(runJob(origin, jobs["new-findings"])).stdout, "");
    origin
      .write({ "src/load.js": SWALLOWING.replace("save", "load").replace("write()", "read(1)") })
      .commit();
    const { code, stdout } = runJob(origin, jobs["new-findings"]);
    assert.equal(code, 1);
    assert.match(stdout, /^::(error|warning) file=src\/load\.js,line=4,.*\n$/);
  });
});

it("gives reviewdog findings that it keeps to the diff, and suggestions that it reads", () => {
  const project = shop();
  project.git("update-ref", "refs/remotes/origin/main", "HEAD");
  project.write({ "src/new.js": messyJs("fresh") }).commit();
  const line = recipe("reviewdog").trim();
  assert.deepEqual(succeeded(project.shell(line, { env })).stdout.match(/^\S+:\d+/gm), [
    "src/new.js:2",
    "src/new.js:4",
  ]);
  const [{ suggestions }] = fromJsonl(succeeded(project.shell(`${line} -reporter=rdjsonl`, { env })).stdout);
  assert.deepEqual(suggestions, [{ range: { start: { line: 2 }, end: { line: 2 } } }]);
});

it("has a GitLab job that writes the report which it publishes", () => {
  const { script, artifacts } = parse(recipe("GitLab")).tidyline;
  const project = shop();
  for (const line of script.filter((step) => step !== INSTALL)) succeeded(project.shell(line));
  assert.ok(
    JSON.parse(project.read(artifacts.reports.codequality)).some(
      ({ location }) => location.path === "src/save.js",
    ),
  );
});

describe("pre-commit", () => {
  function hooked(config) {
    const project = repository({ ".pre-commit-config.yaml": config, "old.js": messyJs("old"), "a.js": "" });
    const options = { env: { PATH, PRE_COMMIT_HOME: newFolder() } };
    succeeded(project.exec("pre-commit", ["install"], options));
    return [project, (...flags) => project.exec("git", ["commit", "--message", "change", ...flags], options)];
  }

  it("stops a commit that needs tidying, and judges only what is staged", () => {
    const [project, commit] = hooked(recipe("pre-commit"));
    succeeded(project.exec("pre-commit", ["run", "--all-files"], { env }));
    project.write({ "a.js": messyJs() });
    const stopped = commit("--all");
    assert.equal(stopped.code, 1);
    assert.match(stopped.stderr, /^tidyline\.+Failed.*^\+\+\+ b\/a\.js/ms);
    assert.doesNotMatch(stopped.stderr, /old\.js/);
    assert.equal(project.read("a.js"), messyJs());

    project.write({ "a.js": tidyJs() }).git("add", "a.js");
    project.write({ "a.js": messyJs() });
    assert.match(succeeded(commit()).stderr, /^tidyline\.+Passed/m);
    assert.equal(project.read("a.js"), messyJs());
  });

  it("makes the edits without --check, and takes the commit once they are staged", () => {
    const [project, commit] = hooked(recipe("pre-commit").replace(" --check", ""));
    project.write({ "a.js": messyJs() }).git("add", "a.js");
    assert.match(commit().stderr, /files were modified by this hook/);
    assert.deepEqual([project.read("a.js"), project.read("old.js")], [tidyJs(), messyJs("old")]);
    succeeded(commit("--all"));
  });
});
