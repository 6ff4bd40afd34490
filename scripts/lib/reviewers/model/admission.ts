import { isAbsolute, posix, relative } from "node:path";
import type { FileRecord, Finding } from "../../../../schemas/records.ts";
import { ofKind } from "../../languages/outline.ts";
import { loadParserFor } from "../../languages/registry.ts";
import { Skipped } from "../../languages/source.ts";
import { isWanted } from "../../rules/findings.ts";
import { changedLineTest } from "../../rules/line-scope.ts";
import { isSilenced } from "../../rules/silence.ts";
import type { Project } from "../../workspace/project.ts";
import type { Tree } from "../../workspace/tree.ts";

export const SURROUNDING_LINES = 3;

/** A model's spelling of a path, as records have it. */
export const recordPath = (root: string, named: string): string =>
  posix.normalize(isAbsolute(named) ? relative(root, named) : named);

/** Whether the user has not turned off, silenced or dismissed what a model found. */
export async function isWelcome(
  { config, tree }: Project,
  file: FileRecord,
  { cat, line, id = "" }: Finding,
): Promise<boolean> {
  if (!isWanted({ cat }, file, config) || config.dismissed.includes(id)) return false;
  await loadParserFor(file.path);
  const source = tree.source(file.path);
  if (source instanceof Skipped) return true;
  return !isSilenced(source, source.lines.startOf(line) + source.lines.indentOf(line).length, cat);
}

/** Whether a line belongs to the diff, lies just beside it, or is in a function that it touches. */
export function nearChangeTest(tree: Tree, file: FileRecord): (line: number) => boolean {
  const lines = tree.document(file.path)?.lines();
  if (!file.changed || !lines) return () => true;
  const isChanged = changedLineTest(tree, file, lines);
  const changed = Array.from({ length: lines.count }, (_, index) => index + 1).filter(isChanged);
  const source = tree.source(file.path);
  const functions = (source instanceof Skipped ? [] : ofKind(source.outline(), "function")).map((span) => ({
    first: lines.lineAt(span.start),
    last: lines.lastLineOf(span),
  }));
  const isNear = new Uint8Array(lines.count + 1);
  for (const line of changed) {
    const { first = line, last = line } =
      functions.findLast((one) => one.first <= line && line <= one.last) ?? {};
    isNear.fill(
      1,
      Math.max(1, Math.min(first, line - SURROUNDING_LINES)),
      Math.max(last, line + SURROUNDING_LINES) + 1,
    );
  }
  return (line) => isNear[line] === 1;
}
