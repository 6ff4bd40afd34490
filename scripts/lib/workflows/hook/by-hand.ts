import type { Level } from "../../../../schemas/hook.ts";
import { readHookFile, updateHookFile } from "../../../../state/hook.ts";
import { SessionStore } from "../../../../state/hook-sessions.ts";
import { Problem } from "../../system/errors.ts";
import { printable } from "../../system/terminal.ts";
import { count, listSome } from "../../system/words.ts";
import type { Project } from "../../workspace/project.ts";
import { isRepository } from "../../workspace/root.ts";
import { type Check, check, checkedFiles } from "./check.ts";
import { newSession, Reckoning } from "./decision.ts";
import { RULES } from "./issue.ts";
import { describeGap, Wording } from "./message.ts";
import { DEFAULT_SECONDS, type SourceOptions } from "./options.ts";

export interface Request extends Partial<SourceOptions> {
  /** Files and folders to keep to, from the root. None means everything. */
  paths?: readonly string[];
  /** Report all that is wrong in those paths, and not only what is new since HEAD. */
  all?: boolean | undefined;
  /** By default, the hook's. */
  severity?: Level | undefined;
}

/** The hook's check, outside any agent's session. It records nothing. The project must be freshly opened. */
export async function getDiagnostics(project: Project, request: Request = {}): Promise<Check> {
  const { paths = [], timeout = DEFAULT_SECONDS, mcp, severity } = request;
  // Outside git nothing can be said to have changed, so a named path is taken whole.
  const all = request.all || !isRepository(project.root);
  if (all && !request.all && paths.length === 0)
    throw new Problem(
      `finding what changed needs git, and ${project.root} is not in a repository. Name some paths.`,
    );
  const settings = readHookFile(project.state);
  return check(
    project,
    { ...settings, severity_filter: severity ?? settings.severity_filter },
    { paths, all, mcp, timeout },
  );
}

/** Makes it the last check. What was fixed is counted from the one before with the same request. */
export function recordCheck({ state }: Project, result: Check, { paths, all }: Request): Promise<void> {
  const store = new SessionStore(state, "by hand", JSON.stringify([paths, all]));
  return updateHookFile(state, (file) => {
    const reckoning = new Reckoning(result, store.read() ?? newSession("working"));
    store.write(reckoning.sessionAfter(result.issues));
    file.last_check = reckoning.lastCheck();
  });
}

function summaryOf(result: Check): string[] {
  const { issues, gaps, unchecked, commit } = result;
  const checked = checkedFiles(result);
  const lines = unchecked.map((gap) => describeGap(gap));
  if (checked.size === 0) {
    const nothing = commit
      ? "No source file to check has changed since the last commit; use --all to check the others."
      : "There is no source file to check.";
    return lines.length + gaps.length > 0 ? lines : [nothing];
  }
  const noun = commit ? "new problem" : "problem";
  const sources = [
    ...new Set(result.checked.map(({ source }) => (source === RULES ? "the built-in rules" : source))),
  ];
  const found = issues.length > 0 ? count(issues.length, noun) : `No ${noun}s`;
  return [
    ...lines,
    `${found} in ${count(checked.size, "file")}, checked by ${listSome(sources, sources.length)}.`,
  ];
}

export function describeCheck(project: Project, result: Check): string {
  const wording = new Wording(project, result, process.cwd());
  return [...wording.listing(result.issues), ...wording.gaps(), summaryOf(result).map(printable).join("\n")]
    .filter(Boolean)
    .join("\n\n");
}
