import { memoize } from "../../system/collections.ts";
import { Problem } from "../../system/errors.ts";
import { gitBlobs, gitFields } from "../../system/git.ts";
import { Document, decode } from "../document.ts";
import { mayBeInScope } from "../paths.ts";
import type { Project } from "../project.ts";
import { findRoot, isRepository } from "../root.ts";
import { type Contents, type Snapshot, withVersions } from "../snapshot.ts";
import { findRenames } from "./renames.ts";

const PLAIN_DIFF = ["--raw", "--no-abbrev", "--no-renames", "--no-color", "--no-ext-diff", "--no-textconv"];

/** The earlier contents of each file that differs. Undefined for a file that was not there. */
export type Versions = Map<string, Contents>;

export function requireGit(root: string, what: string): void {
  if (isRepository(root)) return;
  throw new Problem(`${what} needs git, and ${root} is not in a repository. Name some paths, or pass --all.`);
}

/** For a command that can do nothing without git. */
export function repositoryRoot(command: string): string {
  const root = findRoot();
  if (isRepository(root)) return root;
  throw new Problem(`${command} needs git, and ${root} is not in a repository. Run \`git init\` first.`);
}

/** The left side of `git diff ARGS`. Files that git lists only for a new timestamp are among them. */
export function earlierVersions(root: string, args: readonly string[]): Versions {
  const fields = gitFields(root, "diff", [...PLAIN_DIFF, "--ignore-submodules", ...args, "--"]);
  const ids = new Map<string, string | undefined>();
  for (let index = 0; index < fields.length; index += 2) {
    const [mode, , id] = fields[index]?.split(" ") ?? [];
    const path = fields[index + 1] ?? "";
    if (mayBeInScope(path)) ids.set(path, mode?.startsWith(":100") ? id : undefined);
  }
  const blobs = gitBlobs(
    root,
    [...ids.values()].filter((id) => id !== undefined),
  );
  return new Map(
    [...ids].map(([path, id]) => {
      const blob = id === undefined ? undefined : blobs.get(id);
      return [path, blob && decode(blob)];
    }),
  );
}

const versionsByBase = memoize((_: Project) => new Map<string, Versions>());

/** The files that differ from a commit, as it has them. Both the scope and some rules ask for this. */
export function versionsAt(project: Project, base: string): Versions {
  const versions = versionsByBase(project).get(base) ?? earlierVersions(project.root, [base]);
  versionsByBase(project).set(base, versions);
  return versions;
}

export function withUntracked({ tree }: Project, versions: Versions): Versions {
  const untracked = [...tree.snapshot.listing().untracked].filter(mayBeInScope);
  return new Map([...untracked.map((path): [string, Contents] => [path, undefined]), ...versions]);
}

/** For each file that is new since `versions`, the path that it was moved from. */
export function renamesSince({ tree }: Project, versions: Versions): Map<string, string> {
  const [deleted, added] = [new Map<string, string>(), new Map<string, string>()];
  for (const [path, before] of versions) {
    if (before instanceof Document && !tree.read(path)) deleted.set(path, before.text);
  }
  for (const [path, before] of deleted.size > 0 ? versions : []) {
    const after = before ? undefined : tree.document(path);
    if (after) added.set(path, after.text);
  }
  return findRenames(deleted, added);
}

/** The files that have changed since a commit, as they were then. */
export interface Past {
  /** Follows a file that was moved. Undefined for a new one. */
  documentOf(path: string): Document | undefined;
  paths: string[];
  texts: string[];
}

function readPast(project: Project, base: string): Past {
  const versions = withUntracked(project, versionsAt(project, base));
  const renames = renamesSince(project, versions);
  return {
    documentOf(path) {
      const before = versions.get(renames.get(path) ?? path);
      return before instanceof Document ? before : undefined;
    },
    paths: [...versions.keys()],
    texts: [...versions.values()].flatMap((before) => (before instanceof Document ? before.text : [])),
  };
}

const pastsOf = memoize((_: Project) => new Map<string, Past>());

export function pastOf(project: Project, base: string): Past {
  const past = pastsOf(project).get(base) ?? readPast(project, base);
  pastsOf(project).set(base, past);
  return past;
}

/** What a commit made now would hold. */
export function stagedSnapshot(project: Project): Snapshot {
  requireGit(project.root, "--staged");
  return withVersions(project.tree.snapshot, withUntracked(project, earlierVersions(project.root, [])));
}
