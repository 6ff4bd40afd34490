import { diffArrays } from "diff";
import type { FileRecord } from "../../../../../schemas/records.ts";
import { Lines } from "../../../languages/text.ts";
import { looksSecret } from "../../../models/secrets.ts";
import { changedLineTest } from "../../../rules/line-scope.ts";
import { Document } from "../../../workspace/document.ts";
import { trimmedLines } from "../../../workspace/git/changed-lines.ts";
import { pastOf } from "../../../workspace/git/history.ts";
import { isCode } from "../../../workspace/paths.ts";
import type { Project } from "../../../workspace/project.ts";
import { linesBetween } from "./passages.ts";

export const MAX_DIFF_EDITS = 2000;
const MOST_LOG_LINES = 5;
const CHANGELOG =
  /(^|\/)((change_?log|changes|history|news|release[-_]notes)(\.\w+)?|(\.changeset|changelog\.d)\/[^/]+)$/i;
const VERSION = /\d+\.\d+\.\d+([-+][\w.]+)?/g;

/** A file as the tree has it now, and how it differs from the commit that the scope is counted from. */
export interface FileChange {
  file: FileRecord;
  document: Document;
  /** `whole` is for a scope that is not a diff. */
  kind: "whole" | "new" | "changed";
  /** Undefined when it may not be shown. */
  before?: string | undefined;
  /** Every line, unless the kind is `changed`. */
  added: Set<number>;
  /** By the line that now follows them. */
  removed: Map<number, string[]>;
}

/** Indentation is left out, as it is in the scope. Undefined when the texts differ too much to align. */
function differences(before: string, after: string): Pick<FileChange, "added" | "removed"> | undefined {
  const parts = diffArrays(trimmedLines(before), trimmedLines(after), { maxEditLength: MAX_DIFF_EDITS });
  if (!parts) return undefined;
  const old = new Lines(before);
  const [added, removed] = [new Set<number>(), new Map<number, string[]>()];
  let [oldLine, line] = [1, 1];
  for (const part of parts) {
    if (part.added) for (const one of linesBetween(line, line + part.count - 1)) added.add(one);
    if (part.removed)
      removed.set(
        line,
        linesBetween(oldLine, oldLine + part.count - 1).map((one) => old.textOf(one)),
      );
    if (!part.added) oldLine += part.count;
    if (!part.removed) line += part.count;
  }
  return { added, removed };
}

export function changeTo(project: Project, file: FileRecord): FileChange {
  const { path, base } = file;
  const document = project.tree.document(path) ?? new Document("");
  const all = linesBetween(1, document.lines().count);
  const past = base ? pastOf(project, base).documentOf(path)?.text : undefined;
  if (past === undefined)
    return { file, document, kind: base ? "new" : "whole", added: new Set(all), removed: new Map() };
  // The removed lines would carry a key that the change has just taken out.
  const before = looksSecret(path, past) ? undefined : past;
  const { added, removed } = (before !== undefined && differences(before, document.text)) || {
    added: new Set(all.filter(changedLineTest(project.tree, file, document.lines()))),
    removed: new Map(),
  };
  return { file, document, kind: "changed", before, added, removed };
}

/** The added lines, and those that follow a removal. */
export function touchedLines({ document, added, removed }: FileChange): number[] {
  const afterRemovals = [...removed.keys()].map((line) => Math.min(line, document.lines().count));
  return [...new Set([...added, ...afterRemovals])].sort((a, b) => a - b);
}

/** A short entry in a changelog, or a new version number. It is not worth a dispatch of its own. */
export function isBookkeeping({ file, kind, document, added, removed }: FileChange): boolean {
  if (kind === "whole") return false;
  const written = [...added].map((line) => document.lines().textOf(line)).filter((text) => text.trim());
  if (CHANGELOG.test(file.path) && !isCode(file.path)) return written.length <= MOST_LOG_LINES;
  const withoutVersions = (texts: string[]): string => texts.join("\n").replace(VERSION, "");
  return written.length > 0 && withoutVersions(written) === withoutVersions([...removed.values()].flat());
}
