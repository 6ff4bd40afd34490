import type { FileRecord } from "../../../schemas/records.ts";
import type { Source } from "../languages/source.ts";
import type { Lines, Replacement, Span } from "../languages/text.ts";
import { missingFrom, once } from "../system/collections.ts";
import { Document } from "../workspace/document.ts";
import { toRanges } from "../workspace/git/changed-lines.ts";
import type { Tree } from "../workspace/tree.ts";
import type { RuleMatch } from "./run.ts";

/** Whether each line, as the tree has it now, belongs to the diff. `file.changed` counts the original's lines. */
export function changedLineTest(tree: Tree, file: FileRecord, current: Lines): (line: number) => boolean {
  const original = tree.original(file.path);
  if (!(original instanceof Document)) return () => true;
  const lines = original.lines();
  const isChanged = new Uint8Array(lines.count + 1);
  for (const [first, last] of file.changed ?? []) isChanged.fill(1, first, last + 1);
  const oldTexts = new Set<string>();
  for (let line = 1; line <= lines.count; line += 1)
    if (!isChanged[line]) oldTexts.add(lines.textOf(line).trim());

  return (line) => {
    const origin = tree.originOf(file.path, line);
    // An old line that a fix only moved is still old.
    return origin.isNew ? !oldTexts.has(current.textOf(line).trim()) : isChanged[origin.line] === 1;
  };
}

/** Each run of the diff's lines. Undefined when the scope is not a diff. */
export function changedSpans(tree: Tree, file: FileRecord): Span[] | undefined {
  const lines = file.changed && tree.document(file.path)?.lines();
  if (!lines) return undefined;
  const all = Array.from({ length: lines.count }, (_, index) => index + 1);
  return toRanges(all.filter(changedLineTest(tree, file, lines))).map(([first, last]) =>
    lines.spanOf(first, last),
  );
}

/** A comment is in scope when the diff added all of it, and code when the diff touched any of it. */
export function scopeTest(tree: Tree, file: FileRecord, source: Source): (match: RuleMatch) => boolean {
  if (!file.changed) return () => true;
  const isChanged = changedLineTest(tree, file, source.lines);
  return ({ span, rule, isCausedByDiff }) => {
    if (isCausedByDiff) return true;
    const first = source.lines.lineAt(span.start);
    const lines = Array.from(
      { length: source.lines.lastLineOf(span) - first + 1 },
      (_, index) => first + index,
    );
    const written = lines.filter((line) => !source.lines.isBlank(line));
    return rule.fixes === "comments" ? written.every(isChanged) : written.some(isChanged);
  };
}

/** Tells whether a fix would change or indent a line that the diff did not write. */
export function oldCodeTest(tree: Tree, file: FileRecord, source: Source): (match: RuleMatch) => boolean {
  const original = file.changed && tree.original(file.path);
  if (!(original instanceof Document)) return () => false;
  const { lines, text } = source;
  const isInDiff = (line: number): boolean =>
    file.changed?.some(([first, last]) => first <= line && line <= last) === true;
  const textsOf = once(() => {
    const all = original.lines();
    const numbers = Array.from({ length: all.count }, (_, index) => index + 1);
    return {
      old: new Set(numbers.filter((line) => !isInDiff(line)).map((line) => all.textOf(line))),
      written: new Set(numbers.filter(isInDiff).map((line) => all.textOf(line).trim())),
    };
  });
  const isOld = (line: number): boolean => {
    const own = lines.textOf(line);
    // Which of several closing brackets a diff calls new is chance.
    if (!/[\p{L}\p{N}]/u.test(own)) return false;
    const origin = tree.originOf(file.path, line);
    return origin.isNew
      ? textsOf().old.has(own) && !textsOf().written.has(own.trim())
      : !isInDiff(origin.line);
  };
  const rewritesOldLine = (replacement: Replacement): boolean => {
    const { start, end } = lines.around(replacement);
    const result = text.slice(start, replacement.start) + replacement.text + text.slice(replacement.end, end);
    const first = lines.lineAt(start);
    const touched = Array.from(
      { length: lines.lastLineOf(replacement) - first + 1 },
      (_, index) => first + index,
    );
    const old = touched.filter(isOld).map((line) => lines.textOf(line));
    return missingFrom(result.split(/\r?\n/), old).length > 0;
  };
  return ({ rule, fix }) =>
    rule.fixes === "code" && fix !== undefined && fix.replacements.some(rewritesOldLine);
}
