import type { FileRecord } from "../../../../schemas/records.ts";
import { withLineFeeds } from "../../languages/text.ts";
import { compareText } from "../../system/collections.ts";
import { warn } from "../../system/terminal.ts";
import { count } from "../../system/words.ts";
import { Document } from "../document.ts";
import { fileRecord } from "../paths.ts";
import type { Project } from "../project.ts";
import { branchPoint, commitOf, headOrEmpty } from "./bases.ts";
import { addedLines, toRanges } from "./changed-lines.ts";
import {
  earlierVersions,
  renamesSince,
  requireGit,
  type Versions,
  versionsAt,
  withUntracked,
} from "./history.ts";

export type DiffScope = { kind: "changed" | "branch" | "staged" } | { kind: "base"; ref: string };

function baseOf(root: string, scope: DiffScope): string {
  if (scope.kind === "base") return commitOf(root, scope.ref);
  return scope.kind === "branch" ? branchPoint(root) : headOrEmpty(root);
}

function versionsBefore(project: Project, { kind }: DiffScope, base: string): Versions {
  const versions =
    kind === "staged" ? earlierVersions(project.root, ["--cached", base]) : versionsAt(project, base);
  return kind === "changed" || kind === "branch" ? withUntracked(project, versions) : versions;
}

/** The files that a diff touches and that `isWanted`, each with the lines that the diff adds. */
export function changedFiles(
  project: Project,
  scope: DiffScope,
  isWanted: (path: string) => boolean,
): FileRecord[] {
  const { root, tree } = project;
  requireGit(root, "finding what changed");
  const base = baseOf(root, scope);
  const versions = versionsBefore(project, scope, base);
  const renames = renamesSince(project, versions);
  const staged = scope.kind === "staged" ? earlierVersions(root, []) : undefined;

  const leftOut = scope.kind === "base" ? [...tree.snapshot.listing().untracked].filter(isWanted).length : 0;
  if (leftOut > 0)
    warn(`--base leaves out ${count(leftOut, "untracked file")}; --branch includes such files.`);

  const textBefore = (path: string): string => {
    const before = versions.get(renames.get(path) ?? path);
    return before instanceof Document ? before.text : "";
  };
  return [...versions.keys()]
    .filter(isWanted)
    .sort(compareText)
    .flatMap((path) => {
      const text = tree.document(path)?.text;
      if (text === undefined) return fileRecord(path);
      if (withLineFeeds(text) === withLineFeeds(textBefore(path))) return [];
      const inIndex = staged?.get(path);
      const unstaged = new Set(inIndex instanceof Document ? addedLines(inIndex.text, text) : []);
      const lines = addedLines(textBefore(path), text).filter((line) => !unstaged.has(line));
      return { ...fileRecord(path), changed: toRanges(lines), base };
    });
}
