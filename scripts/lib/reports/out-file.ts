import { readFileSync, statSync } from "node:fs";
import { join, relative } from "node:path";
import type { Run } from "../../../state/runs.ts";
import { writeAtomically } from "../system/files.ts";
import { writeOutput } from "../system/output.ts";
import { warn } from "../system/terminal.ts";
import { isOwnOutput } from "../workspace/eligibility/own-output.ts";

const BACKUP = "overwritten";
/** What some formats are when there is no finding. */
const EMPTY_REPORT = /^\s*(\[\]|No findings\.)?\s*$/;

/** `--out` may be meant to replace any file. But it may be a slip, so all but an earlier report is kept. */
export function writeOut(path: string, report: string, runForBackup: () => Run): void {
  // Under /dev it is a stream, even when that leads to a file.
  const stats = path.startsWith("/dev/") ? undefined : statSync(path, { throwIfNoEntry: false });
  const old = stats?.isFile() ? readFileSync(path) : "";
  const text = old.toString();
  if (text !== report && !EMPTY_REPORT.test(text) && !isOwnOutput(path, text)) {
    const backup = join(runForBackup().path, BACKUP);
    writeAtomically(backup, old, { mode: stats && stats.mode & 0o777 });
    warn(
      `--out replaces ${path}, which is not an earlier report. What it held is in ${relative("", backup)}.`,
    );
  }
  writeOutput(path, report);
}
