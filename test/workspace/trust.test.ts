import assert from "node:assert/strict";
import { cpSync } from "node:fs";
import { it } from "node:test";
import { assertFails, edit, fromJsonl, Project, repository, succeeded, toJsonl } from "../support/project.ts";
import { counted } from "../support/trial.ts";

const settings = (values) => ({ "tidyline.json": JSON.stringify(values) });
const configured = (values) => repository({ "a.js": "console.log(1 + 2);\n", ...settings(values) });

function verified(project, flags = [], env = {}) {
  const input = toJsonl([edit("a.js", "1 + 2", "2 + 1")]);
  const { stdout, stderr } = succeeded(project.run(["verify", "--no-sandbox", ...flags], { input, env }));
  const [{ held, evidence }] = fromJsonl(stdout);
  return { grade: held ?? evidence, stderr };
}

it("runs a configured command only while it is the one that was trusted, in that folder", () => {
  const suite = counted("node a.js | grep -x 3");
  const project = configured({ test: suite.command });
  assert.match(verified(project).stderr, /ignored test in tidyline\.json: not trusted yet.*`tidyline trust`/);
  assert.equal(suite.runs(), 0);

  assert.match(project.ok("trust").stdout, /^ {2}test: ".*grep -x 3"$/m);
  assert.equal(project.git("status", "--porcelain", "--ignored", "--", ":!.agents"), "");
  project.write(settings({ ignore: ["docs"], test: suite.command }));
  assert.equal(verified(project).grade, "tested");
  const runs = suite.runs();

  const clone = new Project();
  cpSync(project.root, clone.root, { recursive: true });
  assert.equal(verified(clone).grade, "evidence");
  project.write(settings({ test: `${suite.command}; true` }));
  assert.match(verified(project).stderr, /changed since you trusted it/);
  assert.equal(suite.runs(), runs);
});

it("lets a flag outrank a trusted setting, until trust is revoked", () => {
  const project = configured({ test: "node a.js", minEvidence: "unproven" });
  project.ok("trust");
  assert.equal(verified(project, ["--no-test"]).grade, "unproven");
  assert.equal(verified(project, ["--min-evidence", "proven"]).grade, "evidence");
  project.ok("trust", "--revoke");
  assert.equal(verified(project).grade, "evidence");
});

it("takes no trust from inside the project", () => {
  const project = configured({ test: "node a.js" });
  const outside = new Project();
  succeeded(project.run(["trust"], { env: { XDG_CONFIG_HOME: outside.root } }));
  cpSync(outside.root, project.path("config"), { recursive: true });
  const env = { XDG_CONFIG_HOME: project.path("config") };
  assert.equal(verified(project, [], env).grade, "evidence");
  assertFails(project.run(["trust"], { env }), 2, /inside this project/);
});

it("says when there is nothing to trust, or a setting is wrong", () => {
  assert.match(configured({ testTimeout: 5 }).ok("trust").stdout, /No setting .* needs trust/);
  assertFails(configured({ minEvidence: "some" }).run(["trust"]), 2, /minEvidence/);
  assertFails(configured({ test: " " }).run(["trust"]), 2, /test: expected a command/);
});
