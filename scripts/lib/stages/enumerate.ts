import { join, posix } from "node:path";
import type { FileRecord } from "../../../schemas/records.ts";
import { scriptLanguageOf } from "../languages/others.ts";
import { appendTo } from "../system/collections.ts";
import { statIfPresent } from "../system/files.ts";
import { sha256 } from "../system/hash.ts";
import { warn } from "../system/terminal.ts";
import { listSome } from "../system/words.ts";
import type { DiffScope } from "../workspace/git/scope.ts";
import { fileRecord, isCode, whyNotAudited } from "../workspace/paths.ts";
import type { Project } from "../workspace/project.ts";
import { isUnder } from "../workspace/root.ts";

const LEFT_OUT_NAMED = 10;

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

const isSource = ({ tree }: Project, path: string): boolean =>
  isCode(path) || scriptLanguageOf(path, () => tree.document(path)?.text) !== undefined;

/** What an audit would skip is read all the same when the user names it. */
function whyLeftOut(project: Project, path: string, named: string[], scope: Scope): string | undefined {
  const excluded = project.eligibility.whyExcluded(path);
  if (excluded || scope.kind !== "audit") return excluded;
  const reasons = named.map((one) =>
    whyNotAudited(path === one ? posix.basename(path) : posix.relative(one, path)),
  );
  return reasons.every(Boolean) ? reasons[0] : undefined;
}

/** Source files are listed even when unreadable, so that the review can say why it skips them. */
function isPresentText({ root, tree }: Project, path: string, scope: Scope): boolean {
  if (scope.kind === "staged" && tree.document(path)) return true;
  if (!statIfPresent(join(root, path))?.isFile()) return false;
  return isCode(path) || tree.document(path) !== undefined;
}

/** Gives the paths that are left. */
function withoutExcluded({ root, eligibility, tree }: Project, paths: string[]): string[] {
  return paths.filter((named) => {
    if (named === "") return true;
    const isFile = statIfPresent(join(root, named))?.isFile();
    const excluded = eligibility.whyExcluded(isFile ? named : `${named}/file`);
    const isListed = tree.paths().some((path) => isUnder(path, named));
    if (excluded || !isListed) warn(`left out ${named}: ${excluded ?? "it is empty, or git ignores it"}`);
    return !excluded;
  });
}

/** Names on stderr the source files that it leaves out, except those that the user's settings ignore. */
export async function enumerate({ scope, paths, shard }: Selection, project: Project): Promise<FileRecord[]> {
  const places = paths.length > 0 ? withoutExcluded(project, paths) : [""];
  const leftOut = new Map<string, string[]>();
  const isWanted = (path: string): boolean => {
    const named = places.filter((place) => isUnder(path, place));
    if (named.length === 0 || (shard && !isInShard(path, shard)) || project.config.isIgnored(path))
      return false;
    const reason = whyLeftOut(project, path, named, scope);
    if (!reason)
      return (scope.kind !== "audit" || isSource(project, path)) && isPresentText(project, path, scope);
    if (isCode(path) && isPresentText(project, path, scope)) appendTo(leftOut, reason, path);
    return false;
  };
  const files = isDiffScope(scope)
    ? (await import("../workspace/git/scope.ts")).changedFiles(project, scope, isWanted)
    : project.tree.paths().filter(isWanted).map(fileRecord);
  for (const [reason, own] of leftOut)
    warn(`left out ${listSome([...new Set(own)], LEFT_OUT_NAMED)}: ${reason}`);
  return files;
}

export const isDiffScope = (scope: Scope): scope is DiffScope =>
  scope.kind !== "audit" && scope.kind !== "all";
