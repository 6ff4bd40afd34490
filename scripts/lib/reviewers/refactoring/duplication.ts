import { fileRecord } from "../../project/paths.ts";
import type { Project } from "../../project/project.ts";
import { duplicateBlock } from "../../rules/common/duplicate-block.ts";
import { duplicateFunction } from "../../rules/common/duplicate-function.ts";
import { importDuplicate } from "../../rules/reuse/import-duplicate.ts";
import { runRules } from "../../rules/run.ts";
import { missingFrom } from "../../system/collections.ts";
import { sourceIn } from "./scope.ts";

export const CLONE_RULES = [importDuplicate, duplicateFunction, duplicateBlock];

/** The lines of these files that repeat code elsewhere. Of two copies, one is the original. */
function repeatedLines(project: Project, paths: readonly string[]): string[] {
  const counted = new Map<string, string>();
  for (const path of paths) {
    const source = sourceIn(project.tree, path);
    if (!source) continue;
    // In a diff any copy may be the original, which is wanted here too.
    for (const { span, related } of runRules(
      project,
      { ...fileRecord(path), changed: [] },
      source,
      CLONE_RULES,
    )) {
      if (related?.some(({ file, line }) => counted.has(`${line} ${file}`))) continue;
      for (let line = source.lines.lineAt(span.start); line <= source.lines.lastLineOf(span); line += 1)
        counted.set(`${line} ${path}`, source.lines.textOf(line).trim());
    }
  }
  return [...counted.values()].filter(Boolean);
}

/** A repeated line that only moves is neither removed nor added. */
export function duplicationBetween(before: Project, after: Project): { removed: number; added: number } {
  const paths = after.tree.changes().map(({ path }) => path);
  const [old, current] = [repeatedLines(before, paths), repeatedLines(after, paths)];
  const [removed, added] = [missingFrom(current, old).length, missingFrom(old, current).length];
  // One that is only reworded, as by a rename, is on both sides.
  const reworded = Math.min(removed, added);
  return { removed: removed - reworded, added: added - reworded };
}
