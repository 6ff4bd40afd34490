import assert from "node:assert/strict";
import { describe, it } from "node:test";
import { ANY_NAME } from "../../schemas/refactor.ts";
import { provingGate } from "../../scripts/lib/reviewers/refactoring/builtin-steps.ts";
import { findingFor } from "../../scripts/lib/reviewers/refactoring/wording.ts";
import { projectOf } from "./across-files/support.ts";
import { WRONG } from "./across-files/wrong.ts";

describe("the proof across files fails, even with consent, for", () => {
  for (const [name, files, changed, expected] of WRONG) {
    it(name, async () => {
      const paths = Object.keys(changed);
      const edits = paths.map((file) => ({
        file,
        old_string: files[file] ?? null,
        new_string: changed[file],
      }));
      const allowances = paths.map((file) => ({ file, surface: "export", name: ANY_NAME }));
      const finding = { ...findingFor(name, paths[0], edits), source: "builtin" };
      const [{ held, reason }] = await provingGate(await projectOf(files), allowances).judge([finding]);
      assert.equal(held, "evidence", reason);
      assert.match(reason, expected);
    });
  }
});
