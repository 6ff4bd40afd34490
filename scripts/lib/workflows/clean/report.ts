import type { Finding } from "../../../../schemas/records.ts";
import { byPlace } from "../../engine/dedup.ts";
import { passThroughGate } from "../../gate/pass.ts";
import { editsInWholeLines } from "../../reports/whole-lines.ts";
import { isDiffScope } from "../../stages/enumerate.ts";
import { type Format, render } from "../../stages/render.ts";
import type { Paint } from "../../system/terminal.ts";
import { churnIn } from "../../workspace/git/churn.ts";
import { type Project, viewOf } from "../../workspace/project.ts";
import type { CleanOptions, CleanResult } from "./clean.ts";
import { coverageOf } from "./summary.ts";

/** These let a reader accept one fix without the others. */
const OFFERS_FIXES: readonly Format[] = ["sarif", "rdjsonl"];

/** A fix may rest on an earlier one, as when that removed the last use of an import. So each is graded again, alone. */
async function gradedAlone(
  edits: Finding[],
  before: Project,
  { minEvidence }: CleanOptions,
): Promise<Finding[]> {
  const scope = new Set(edits.flatMap((finding) => finding.edits ?? []).map(({ file }) => file));
  const alone = await passThroughGate(before, { minEvidence, scope, formatter: false }, (gate) =>
    gate.preview(edits),
  );
  return edits.map((edit, index) =>
    alone[index]?.held ? { ...edit, held: "overlap", reason: "it passes only with the other edits" } : edit,
  );
}

async function editsToReport(format: Format, result: CleanResult, options: CleanOptions): Promise<Finding[]> {
  const { editsOnOriginals: edits, before, run } = result;
  if (!run) return OFFERS_FIXES.includes(format) ? gradedAlone(edits, before, options) : edits;
  // Their text is no longer on the disk, where a report would look for the rest of each line.
  return edits.map((edit) => ({
    ...edit,
    outcome: "applied",
    edits: editsInWholeLines(before.tree, edit.edits ?? []),
  }));
}

/** The edits and the notes of a `clean`, in one of the formats for findings. */
export async function reportOf(
  format: Format,
  result: CleanResult,
  options: CleanOptions,
  paint: Paint,
): Promise<string> {
  const { before, notes, run } = result;
  const { paths, only, skip, scope } = options;
  return render([...(await editsToReport(format, result, options)), ...notes].sort(byPlace), format, {
    paint,
    coverage: coverageOf(result),
    openTree: async () => (run ? viewOf(before) : before).tree,
    ...(run && { beforeWriting: before.tree }),
    scope: { paths, only, skip, lines: isDiffScope(scope) ? scope : undefined },
    churn: () => churnIn(before.root),
    howToApply: "Run the same `tidyline clean` again, without `--dry-run` or `--check`.",
  });
}
