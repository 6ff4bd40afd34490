import { renameSync } from "node:fs";
import { join } from "node:path";
import type { Run } from "../../../../state/runs.ts";
import { readIfPresent, statIfPresent, whyOutOfBounds } from "../../system/files.ts";
import { today } from "../../system/words.ts";

const DRAFT = "plan.draft";

function freePlanPath(root: string): string {
  const hasDocs = statIfPresent(join(root, "docs"))?.isDirectory() && !whyOutOfBounds(root, "docs");
  const stem = `${hasDocs ? "docs/" : ""}${today()}-tidy-code-plan`;
  for (let number = 1; ; number += 1) {
    const path = `${stem}${number > 1 ? `-${number}` : ""}.md`;
    if (!statIfPresent(join(root, path))) return path;
  }
}

/** Writes the plan under a name that is free, and gives its path from the root. */
export function writePlan(root: string, run: Run, text: string): string {
  // A run that was killed just after writing its plan does not write a second.
  const { plan } = run.record.progress;
  if (plan && !whyOutOfBounds(root, plan) && readIfPresent(join(root, plan))?.toString() === text)
    return plan;
  const path = freePlanPath(root);
  run.update(({ progress }) => {
    progress.plan = path;
  });
  // Drafted in the run, so that a kill leaves no stray file among the user's.
  run.save(DRAFT, text);
  renameSync(join(run.path, DRAFT), join(root, path));
  return path;
}
