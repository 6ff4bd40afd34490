// The CPU time of one compared edit, as a whole `verify` process, beside the same edit from a built-in rule.
import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { edit, newFolder, repository, toJsonl } from "../support/project.ts";
import { EDITS } from "./compared-edits.ts";
import { median, report, tidyline } from "./cost.ts";

const SECONDS_ALLOWED = { JavaScript: 1.5, Python: 5 };

for (const [language, edits] of Object.entries(EDITS)) {
  const costs = edits.map(([file, before, after]) => {
    const project = repository({ [file]: before });
    const proposal = edit(file, before, after);
    // This run also makes Python's memory snapshot, which later ones load.
    assert.equal(project.stage(["verify", "--no-cache"], [proposal])[0].evidence, "compared", after);
    return [proposal, { ...proposal, source: "builtin" }].map((record) => {
      const input = join(newFolder(), "edit.jsonl");
      writeFileSync(input, toJsonl([record]));
      return tidyline(project, "verify", "--no-cache", input).seconds;
    });
  });
  const [compared, notCompared] = [0, 1].map((index) => median(costs.map((pair) => pair[index])));
  report(
    `${language}, median of ${edits.length} edits (at most ${SECONDS_ALLOWED[language]} s)`,
    compared,
    "not compared",
    notCompared,
  );
}
