import assert from "node:assert/strict";
import { it } from "node:test";
import { today } from "../../scripts/lib/system/words.ts";
import { repository } from "../support/project.ts";
import { MESSY } from "../support/samples.ts";
import { sarifRun } from "../support/sarif.ts";

const project = repository(MESSY);
const commit = project.git("rev-parse", "HEAD").trim();

for (const format of ["plan", "markdown", "pretty", "sarif"]) {
  it(`names the scope, commit and date in ${format}, and says when the scope is empty`, () => {
    const { stdout } = project.ok("clean", "src", "--format", format);
    for (const text of ["Uncommitted changes in src", commit.slice(0, 10), today(), "Nothing was reviewed"])
      assert.ok(stdout.includes(text), `no "${text}" in ${stdout}`);
    assert.doesNotMatch(stdout, /nothing to (tidy|change)|No findings/);
  });
}

for (const [remote, repositoryUri] of [
  ["https://ci:hunter2@git.example.test/shop.git?key=1", "https://git.example.test/shop.git"],
  ["git@git.example.test:team/shop.git", "ssh://git.example.test/team/shop.git"],
  ["/srv/shop.git", undefined],
]) {
  it(`gives SARIF the commit and the repository, with no credentials, for the remote ${remote}`, () => {
    project.git("config", "remote.origin.url", remote);
    const run = sarifRun(project.run(["render", "--format", "sarif"], { input: "" }).stdout);
    assert.deepEqual(run.versionControlProvenance, repositoryUri && [{ repositoryUri, revisionId: commit }]);
  });
}
