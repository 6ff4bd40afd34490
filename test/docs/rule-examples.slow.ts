import assert from "node:assert/strict";
import { describe, it } from "node:test";
import { rules } from "../../scripts/lib/rules/catalogue.ts";
import { repository } from "../support/project.ts";

for (const { name, family = "common", fixes, examples } of rules) {
  describe(`the manual page of ${name} (${family})`, () => {
    it("has an example", () => assert.notEqual(examples.length, 0));

    for (const { file, was, before, after, beside } of examples) {
      it(`is right about ${file}`, () => {
        const project = repository({ [file]: was ?? before, ...beside }).write({ [file]: before });
        if (fixes) {
          const { stdout } = project.ok("clean", "--all");
          assert.match(stdout, new RegExp(name));
          assert.equal(project.read(file), after);
        } else {
          const findings = was === undefined ? project.findings() : project.findings("--changed");
          assert.ok(findings.some((found) => found.rule === name && found.file === file));
        }
      });
    }
  });
}
