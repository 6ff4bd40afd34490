import { posix } from "node:path";
import type { Lane, Slice, SomeProse } from "../../../../../schemas/stack.ts";
import { clip, count } from "../../../system/words.ts";
import type { GitChange } from "../../../workspace/git/changes.ts";
import { isCode, isLockfile, isManifest } from "../../../workspace/paths.ts";
import { displacements, patternFor } from "../build/assign.ts";
import { filesMatching } from "../git/search.ts";
import { vouchFor } from "../vouch.ts";
import { groupBehaviour } from "./behaviour.ts";
import { type Branch, changedAmong, type File, isDocument } from "./branch.ts";
import { type Migration, migrationsAmong } from "./migrations.ts";
import { pureMoves } from "./moves.ts";
import { type Need, needsIn } from "./needs.ts";
import { placeTests } from "./tests.ts";
import { describeFiles, slugFor, wordsFor } from "./titles.ts";

const POLICY =
  /^\.(github|gitlab|circleci|ci|husky|vscode)\b|(^|\/)(\.git(ignore|attributes)|\.editorconfig|CODEOWNERS)$/;

interface Group extends SomeProse {
  title: string;
  body?: string;
  lane: Lane;
  files: File[];
  couldLandFirst?: boolean;
}

export interface Proposal {
  slices: Slice[];
  notes: string[];
}

/** The files that no group has yet. */
class Pool {
  readonly #left: Set<File>;
  readonly #needs: readonly Need[];

  constructor(files: readonly File[], needs: readonly Need[]) {
    this.#left = new Set(files);
    this.#needs = needs;
  }

  take(isWanted: (file: File) => unknown): File[] {
    return [...this.#left].filter((file) => isWanted(file) && this.#left.delete(file));
  }

  /** For a group that lands after all that is left, so it leaves behind whatever those files need. */
  takeForLast(isWanted: (file: File) => unknown): File[] {
    const wanted = new Set([...this.#left].filter(isWanted));
    for (let size = -1; size !== wanted.size; ) {
      size = wanted.size;
      for (const [user, needed] of this.#needs)
        if (this.#left.has(user) && !wanted.has(user)) wanted.delete(needed);
    }
    return this.take((file) => wanted.has(file));
  }
}

function migrationGroup({ from, to }: Migration, files: File[]): Group {
  const [old, current] = [clip(from, 30), clip(to, 30)];
  const title = from && to ? `Replace ${old} with ${current}` : `${to ? "Add" : "Remove"} ${current || old}`;
  return {
    title: `${title} in ${count(files.length, "file")}`,
    lane: "refactor",
    technique: "One edit, repeated",
    files,
  };
}

/** Whether the base had a use for a file: an import of it, or its name in a file that stays. */
function wasInUse(branch: Branch, file: File): boolean {
  const { history, range, files, byPath } = branch;
  if (file.isTest)
    return changedAmong(branch, file.imported).some(
      (other) => !other.after && !other.isTest && wasInUse(branch, other),
    );
  if (files.some(({ after, imported }) => after && imported.includes(file.path))) return true;
  const { name, base, dir } = posix.parse(file.path);
  const word = /^(index|__init__)$/.test(name)
    ? posix.basename(dir) || name
    : isCode(file.path)
      ? name
      : base;
  const mentions = filesMatching(history.root, range.base, "--fixed-strings", "--word-regexp", "-e", word);
  return mentions.some((path) => !byPath.has(path) || byPath.get(path)?.after);
}

function deletionGroups(branch: Branch, deleted: File[], moved: ReadonlyMap<string, string>): Group[] {
  const inUse = new Set(deleted.filter((file) => moved.has(file.path) || wasInUse(branch, file)));
  // What a file in use imports is in use, and a file that imports one goes no later than it does.
  for (const file of inUse)
    for (const other of deleted)
      if (file.imported.includes(other.path) || other.imported.includes(file.path)) inUse.add(other);
  const groupOf = (files: File[], couldLandFirst: boolean): Group => ({
    title: files.length > 0 ? describeFiles(files, "Delete") : "",
    lane: "cleanup",
    files,
    couldLandFirst,
  });
  return [
    groupOf(
      deleted.filter((file) => !inUse.has(file)),
      true,
    ),
    groupOf([...inUse], false),
  ];
}

async function groupsOf(branch: Branch): Promise<Group[]> {
  const { history, range } = branch;
  const needs = needsIn(branch);
  const pool = new Pool(branch.files, needs);
  const moves = pureMoves(branch);
  const moved = pool.take((file) => moves.files.includes(file));
  const isAtBase = (path: string): boolean => branch.base.tree.read(path) !== undefined;
  const vouched = new Set<File>();
  for (const file of branch.files)
    if (file.imports.every(isAtBase) && (await vouchFor(history, range.base, range.tip, file)))
      vouched.add(file);
  const tidied = pool.take((file) => vouched.has(file));
  const manifests = pool.take(
    ({ path, after, isTest }) => after && !isTest && (isManifest(path) || isLockfile(path)),
  );

  const isBrokenTest = (file: File) =>
    file.isTest && changedAmong(branch, file.imported).some(({ after }) => after);
  const deleted = pool.takeForLast((file) => !file.after && !isBrokenTest(file));
  const documents = pool.takeForLast(({ path, isTest }) => !isTest && isDocument(path));
  const policies = pool.takeForLast(({ path }) => POLICY.test(path));

  const rest = pool.take(() => true);
  const migrations = migrationsAmong(branch, rest);
  const migrated = new Set(migrations.flatMap(({ files }) => files));
  // A test that stands in the way of some code is ordered with the code.
  const early = new Set(rest.filter((file) => !file.isTest || migrated.has(file)));
  for (const file of early)
    for (const [user, needed] of needs) if (user === file && rest.includes(needed)) early.add(needed);
  const code = rest.filter((file) => early.has(file));
  const layers = groupBehaviour(
    code,
    needs,
    migrations.map(({ files }) => files),
  );
  const tests = placeTests(
    branch,
    rest.filter((file) => !early.has(file)),
    layers,
    needs,
  );
  const testsAt = (index: number | undefined): File[] =>
    [...tests.keys()].filter((file) => tests.get(file) === index);

  const behaviour = layers.map((layer, index): Group => {
    const files = [...layer, ...testsAt(index)];
    const migration = migrations.find(
      (one) => layer.filter((file) => one.files.includes(file)).length * 2 > layer.length,
    );
    return migration
      ? migrationGroup(migration, files)
      : { ...wordsFor(branch, layer, code), lane: "behavior", files };
  });
  const described = (files: File[], lane: Lane, verb?: string, more?: Partial<Group>): Group[] =>
    files.length > 0 ? [{ title: describeFiles(files, verb), lane, files, ...more }] : [];
  return [
    ...described(tidied, "refactor", "Tidy"),
    ...described(
      moved.filter(({ before }) => !before),
      "refactor",
      "Move",
      { files: moved, technique: "Move file" },
    ),
    ...described(manifests, "policy", undefined, { title: "Update dependencies and build settings" }),
    ...behaviour,
    ...described(testsAt(undefined), "proof"),
    ...described(policies, "policy", undefined, { title: "Update CI and repository settings" }),
    ...described(documents, "docs", undefined, { title: "Update the documentation" }),
    ...deletionGroups(branch, deleted, moves.destinations),
  ];
}

/** Where a file becomes a folder or the reverse, the build deletes no later than it adds. So must the cut. */
function withRoomMade(groups: readonly Group[], branch: Branch): Group[] {
  const places = new Map<GitChange, number>(
    groups.flatMap(({ files }, index) => files.map((file) => [file, index])),
  );
  for (const pair of displacements(branch.files))
    places.set(pair[0], Math.min(...pair.map((file) => places.get(file) ?? 0)));
  return groups
    .map((group, index) => ({ ...group, files: branch.files.filter((file) => places.get(file) === index) }))
    .filter(({ files }) => files.length > 0);
}

/** The three lists of a slice that takes exactly these files. */
export function patternsFor(files: readonly File[]): Pick<Slice, "globs" | "removals" | "changes"> {
  const listed = (isListed: (file: File) => unknown): string[] =>
    files
      .filter(isListed)
      .map(({ path }) => patternFor(path))
      .sort();
  return {
    globs: listed(({ after }) => after),
    removals: listed(({ after }) => !after),
    changes: listed(({ before, after }) => before && after),
  };
}

export async function cut(branch: Branch): Promise<Proposal> {
  const slugs = new Set<string>();
  const notes: string[] = [];
  const slices = withRoomMade(await groupsOf(branch), branch).map(
    ({ title, body = "", files, couldLandFirst, ...prose }, index) => {
      const slug = slugFor(title, slugs);
      slugs.add(slug);
      if (couldLandFirst && index > 0)
        notes.push(
          `${slug} only deletes files that nothing at the base imports or names, so it could land first.`,
        );
      return { slug, title, body, ...patternsFor(files), ...prose };
    },
  );
  return { slices, notes };
}
