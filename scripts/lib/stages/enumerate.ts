import { join, posix } from "node:path";
import type { FileRecord } from "../../../schemas/records.ts";
import { languageOf } from "../languages/registry.ts";
import { fileRecord, isAudited } from "../project/paths.ts";
import type { Project } from "../project/project.ts";
import { isUnder } from "../project/root.ts";
import type { DiffScope } from "../project/scope.ts";
import { statIfPresent } from "../system/files.ts";
import { sha256 } from "../system/hash.ts";
import { warn } from "../system/terminal.ts";

/** `audit` is the source code that a person maintains; `all` is every text file. */
export type Scope = DiffScope | { kind: "audit" | "all" };

export interface Shard {
  /** 1-based. */
  index: number;
  count: number;
}

export interface Selection {
  scope: Scope;
  /** From the root. None means everything. */
  paths: string[];
  shard?: Shard | undefined;
}

/** By the path alone, so that adding a file moves no other between shards. */
const isInShard = (path: string, { index, count }: Shard): boolean =>
  Number.parseInt(sha256(path).slice(0, 8), 16) % count === index - 1;

/** What an audit would skip is read all the same when the user names it. */
function isNamed(path: string, named: string, scope: Scope): boolean {
  if (!isUnder(path, named)) return false;
  return (
    scope.kind !== "audit" || isAudited(path === named ? posix.basename(path) : posix.relative(named, path))
  );
}

/** Source files are listed even when unreadable, so that the review can say why it skips them. */
function isPresentText({ root, tree }: Project, path: string, scope: Scope): boolean {
  if (scope.kind === "staged" && tree.document(path)) return true;
  if (!statIfPresent(join(root, path))?.isFile()) return false;
  return scope.kind === "audit" || languageOf(path) !== undefined || tree.document(path) !== undefined;
}

function warnOfNamedExclusions({ root, eligibility, tree }: Project, paths: string[]): void {
  for (const named of paths.filter(Boolean)) {
    const isFile = statIfPresent(join(root, named))?.isFile();
    const excluded = eligibility.whyExcluded(isFile ? named : `${named}/file`);
    const isListed = tree.paths().some((path) => isUnder(path, named));
    if (excluded || !isListed) warn(`left out ${named}: ${excluded ?? "it is empty, or git ignores it"}`);
  }
}

export async function enumerate({ scope, paths, shard }: Selection, project: Project): Promise<FileRecord[]> {
  warnOfNamedExclusions(project, paths);
  const isWanted = (path: string): boolean =>
    (paths.length > 0 ? paths : [""]).some((named) => isNamed(path, named, scope)) &&
    (!shard || isInShard(path, shard)) &&
    !project.eligibility.whyExcluded(path) &&
    isPresentText(project, path, scope);
  if (!isDiffScope(scope)) return project.tree.paths().filter(isWanted).map(fileRecord);
  const { changedFiles } = await import("../project/scope.ts");
  return changedFiles(project, scope, isWanted);
}

export const isDiffScope = (scope: Scope): scope is DiffScope =>
  scope.kind !== "audit" && scope.kind !== "all";
