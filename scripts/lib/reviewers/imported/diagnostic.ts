import { existsSync, realpathSync } from "node:fs";
import { basename, dirname, join, relative, resolve, sep } from "node:path";
import type { Severity } from "../../../../schemas/primitives.ts";
import type { Edit, Finding } from "../../../../schemas/records.ts";
import { citationOf } from "../../rules/identity.ts";
import { categories } from "../../rules/rubric.ts";
import { CATEGORY } from "../../rules/traits.ts";
import { MAX_PATH_LENGTH, statIfPresent } from "../../system/files.ts";
import type { Tree } from "../../workspace/tree.ts";

/** What another tool said about one place. */
export interface Diagnostic extends Pick<Finding, "file" | "line" | "column" | "end_line" | "end_column"> {
  tool: string;
  rule?: string | undefined;
  sev: Severity;
  message: string;
  advice?: string | undefined;
  edits?: Edit[] | undefined;
}

export interface ImportContext {
  root: string;
  tree: Tree;
  /** Records something that could not be imported: the kind of thing, and this one's place. */
  leaveOut(kind: string, place: string): void;
}

export const OUTSIDE = "results for files outside the project";

/** Folders are followed through links, as the root was. The file itself is not, so the gate sees a link. */
function withRealFolders(path: string): string {
  const folder = dirname(path);
  return join(existsSync(folder) ? realpathSync(folder) : withRealFolders(folder), basename(path));
}

/** Where a tool's path lies in the project. A relative one is tried from each folder, and then taken from the first. */
export function projectPath(
  root: string,
  named: string,
  folders = [process.cwd(), root],
): string | undefined {
  if (named.includes("\0") || named.length > MAX_PATH_LENGTH) return undefined;
  const candidates = folders.map((folder) => resolve(folder, named));
  const absolute = candidates.find((path) => statIfPresent(path)) ?? candidates[0] ?? named;
  const path = relative(root, withRealFolders(absolute)).split(sep).join("/");
  return path === "" || path === ".." || path.startsWith("../") ? undefined : path;
}

export function toFinding(tree: Tree, diagnostic: Diagnostic): Finding {
  const { tool, rule, sev, message, advice, edits, file, line, ...range } = diagnostic;
  const lines = tree.document(file)?.lines();
  return {
    cat: CATEGORY.diagnostic,
    file,
    line,
    sev,
    smell: message,
    principle: categories()[CATEGORY.diagnostic]?.principle ?? "",
    refactoring: edits ? "Apply the fix" : "Resolve the diagnostic",
    suggested: advice ?? "",
    ...(lines
      ? citationOf(rule ?? CATEGORY.diagnostic, file, lines, line)
      : { falsifiable: false, grep: null }),
    ...(rule && { rule }),
    source: tool,
    ...range,
    ...(edits && { edits }),
  };
}
