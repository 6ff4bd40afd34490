import { byPlace } from "../../engine/dedup.ts";
import { unifiedDiff } from "../../reports/diff.ts";
import { warnOfOtherLanguages } from "../../reports/gaps.ts";
import { type Format, render } from "../../stages/render.ts";
import { describeError, Problem } from "../../system/errors.ts";
import { toJsonl } from "../../system/jsonl.ts";
import { writeOutput } from "../../system/output.ts";
import type { Secrets } from "../../system/secrets.ts";
import { painterFor, print } from "../../system/terminal.ts";
import { type Project, viewOf } from "../../workspace/project.ts";
import type { CleanOptions, CleanResult } from "./clean.ts";
import { coverageOf, describeClean, nothingInScope, verdictOf } from "./summary.ts";

export interface Presentation {
  json?: boolean;
  format?: Format;
  notes?: string;
}

async function saveNotes(path: string, { notes, run }: CleanResult, { tree }: Project): Promise<void> {
  const { redactedRecords } = await import("../../reports/redaction.ts");
  try {
    writeOutput(path, await toJsonl(redactedRecords(notes, tree)));
  } catch (error) {
    if (!run?.canBeUndone) throw error;
    throw new Problem(`the edits are written, but not the notes: ${describeError(error)}`);
  }
}

/** A run with nothing to say does not load the scanner. */
async function secretsOf(
  { edits, notes, error }: CleanResult,
  { tree }: Project,
): Promise<Secrets | undefined> {
  if (edits.length + notes.length === 0 && !error) return undefined;
  return (await import("../../reports/redaction.ts")).secretsBehind([edits, notes, error], tree);
}

/** Stdout gets one thing: the verdict, a report, a dry run's diff, or else the account for a person. */
export async function present(
  result: CleanResult,
  options: CleanOptions,
  { json, format, notes }: Presentation,
  project: Project,
): Promise<void> {
  const paint = painterFor(process.stdout);
  const report = format ?? (options.mode === "write" ? undefined : "diff");
  if (notes !== undefined) await saveNotes(notes, result, project);
  const secrets = await secretsOf(result, project);

  if (json) {
    const verdict = verdictOf(result, options);
    print(JSON.stringify(secrets?.hideIn(verdict) ?? verdict));
  } else if (report === "diff") {
    print(unifiedDiff(result.changes, paint, secrets));
  } else if (report) {
    const findings = [...result.edits, ...result.notes].sort(byPlace);
    print(
      await render(findings, report, {
        paint,
        coverage: coverageOf(result),
        openTree: async () => viewOf(project).tree,
      }),
    );
  }

  const stream = json || report ? process.stderr : process.stdout;
  const shown = { edits: !report, notes: !report || report === "diff" };
  if (result.filesInScope === 0) stream.write(`${nothingInScope(options)}\n`);
  else if (json) warnOfOtherLanguages(result.unread);
  else {
    const account = describeClean(result, painterFor(stream), shown);
    stream.write(`${secrets?.hide(account) ?? account}\n`);
  }
}
