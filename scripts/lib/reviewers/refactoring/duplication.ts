import { diffArrays } from "diff";
import type { Finding } from "../../../../schemas/records.ts";
import { shapeOf } from "../../graph/clones/shapes.ts";
import { tokensIn } from "../../languages/tokens.ts";
import { duplicateBlock, matchEachBlock } from "../../rules/common/duplicate-block.ts";
import { duplicateFunction } from "../../rules/common/duplicate-function.ts";
import { functionsOf } from "../../rules/measures.ts";
import { importDuplicate } from "../../rules/reuse/import-duplicate.ts";
import { runRules } from "../../rules/run.ts";
import { groupBy, missingFrom } from "../../system/collections.ts";
import { fileRecord } from "../../workspace/paths.ts";
import type { Project } from "../../workspace/project.ts";
import type { Tree } from "../../workspace/tree.ts";

const CLONE_RULES = [importDuplicate, duplicateFunction, { ...duplicateBlock, check: matchEachBlock }];

/** The lines of these files that repeat code elsewhere. Of two copies, one is the original. */
function repeatedLines(project: Project, paths: readonly string[]): string[] {
  const counted = new Map<string, string>();
  for (const path of paths) {
    const source = project.tree.parsed(path);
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

const SHOWN_AT_EACH_END = 45;

const withoutMiddle = (text: string): string =>
  text.length <= 2 * SHOWN_AT_EACH_END
    ? text
    : `${text.slice(0, SHOWN_AT_EACH_END)}…${text.slice(-SHOWN_AT_EACH_END)}`.toWellFormed();

/** The lines of the function that starts on a line, each with what it says apart from its variables' names. */
function bodyAt(
  tree: Tree,
  { file, line }: Pick<Finding, "file" | "line">,
): { text: string; gist: string }[] {
  const source = tree.parsed(file);
  const unit =
    source && functionsOf(source).find((one) => source.lines.lineAt((one.head ?? one).start) === line);
  if (!source || !unit?.body) return [];
  const tokens = tokensIn(source, unit.body);
  const shared = new Set(
    source
      .symbols()
      .variables.filter(({ isTopLevel }) => isTopLevel)
      .map(({ name }) => name),
  );
  const gistOf = ([at, { kind, text }]: [number, (typeof tokens)[number]]): string =>
    kind === "name" && !shared.has(text) ? shapeOf(tokens, at) : text.replace(/["';]/g, "");
  return [...groupBy(tokens.entries(), ([, { start }]) => source.lines.lineAt(start))].map(([at, own]) => ({
    text: withoutMiddle(source.lines.textOf(at).trim()),
    gist: own.map(gistOf).join(""),
  }));
}

/** The lines in which a near-clone differs from its original, as in a diff. */
export function differencesOf(tree: Tree, finding: Finding): string[] {
  const [original] = finding.related ?? [];
  if (!original || finding.rule !== duplicateFunction.name || finding.facts?.identical !== false) return [];
  return diffArrays(bodyAt(tree, original), bodyAt(tree, finding), {
    comparator: (a, b) => a.gist === b.gist,
  })
    .filter(({ added, removed }) => added || removed)
    .flatMap(({ added, value }) => value.map(({ text }) => `${added ? "+" : "-"} ${text}`));
}
