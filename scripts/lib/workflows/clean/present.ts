import { createRun, type Run } from "../../../../state/runs.ts";
import { unifiedDiff } from "../../reports/diff.ts";
import { warnOfOtherLanguages } from "../../reports/gaps.ts";
import { writeOut } from "../../reports/out-file.ts";
import { inWholeLines } from "../../reports/whole-lines.ts";
import type { Format } from "../../stages/render.ts";
import { describeError, Problem } from "../../system/errors.ts";
import { toJsonl } from "../../system/jsonl.ts";
import { writeOutput } from "../../system/output.ts";
import type { Secrets } from "../../system/secrets.ts";
import { painterFor, plain, print, printable } from "../../system/terminal.ts";
import type { Project } from "../../workspace/project.ts";
import type { CleanOptions, CleanResult } from "./clean.ts";
import { reportOf } from "./report.ts";
import { describeClean, nothingInScope, verdictOf } from "./summary.ts";

export interface Presentation {
  json?: boolean;
  format?: Format;
  notes?: string;
  out?: string;
}

const explained = (error: unknown, what: string, run: Run | undefined): unknown =>
  run?.canBeUndone
    ? new Problem(`the edits are written, but not the ${what}: ${describeError(error)}`)
    : error;

async function saveNotes(path: string, { notes, run }: CleanResult, { tree }: Project): Promise<void> {
  const { redactedRecords } = await import("../../reports/redaction.ts");
  try {
    writeOutput(path, await toJsonl(redactedRecords(notes, tree)));
  } catch (error) {
    throw explained(error, "notes", run);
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

/** A dry run has no run, unless it needs one in which to keep the file that the report replaces. */
function saveReport(path: string, report: string, { run, before }: CleanResult, options: CleanOptions): void {
  const newRun = (): Run => {
    const made = createRun(before.state, "clean", { ...options });
    made.finish();
    return made;
  };
  try {
    writeOut(path, report, () => run ?? newRun());
  } catch (error) {
    throw explained(error, "report", run);
  }
}

/** Stdout gets one thing: the verdict, a report, a dry run's diff, or else the account for a person. */
export async function present(
  result: CleanResult,
  options: CleanOptions,
  { json, format, notes, out }: Presentation,
  project: Project,
): Promise<void> {
  const hasReport = out !== undefined || (!json && options.mode !== "write");
  const report = format ?? (hasReport ? "diff" : undefined);
  if (notes !== undefined) await saveNotes(notes, result, project);
  const secrets = await secretsOf(result, project);

  if (report) {
    const paint = out === undefined ? painterFor(process.stdout) : plain;
    const text =
      report === "diff"
        ? unifiedDiff(result.changes, paint, secrets)
        : await reportOf(report, result, options, paint);
    if (out === undefined) print(text);
    else saveReport(out, text, result, options);
  }
  if (json) {
    const verdict = verdictOf(result, options);
    print(JSON.stringify(secrets?.hideIn(verdict) ?? verdict));
  }

  const stream = json || (report && out === undefined) ? process.stderr : process.stdout;
  const shown = { edits: !report, notes: !report || report === "diff" };
  if (result.filesInScope === 0) {
    const isSaidAlready = report === "pretty" && out === undefined;
    if (!isSaidAlready) stream.write(`${nothingInScope(options)}\n`);
  } else if (json) warnOfOtherLanguages(result.unread);
  else {
    const openTree = async () => (result.run ? project : result.before).tree;
    const wholeNotes = [...(await inWholeLines(result.notes, { openTree }))];
    const account = describeClean({ ...result, notes: wholeNotes }, painterFor(stream), shown);
    stream.write(`${secrets?.hide(account) ?? account}\n`);
  }
  if (out !== undefined && !json) stream.write(`Report: ${printable(out)}\n`);
}
