import { posix } from "node:path";
import type { Baseline, Gap } from "../../../../schemas/hook.ts";
import { FORMAT } from "../../../../schemas/stored.ts";
import type { Comparison } from "../../diagnostics/novelty.ts";
import { serverKinds, serves } from "../../diagnostics/servers.ts";
import { importersOf } from "../../graph/importers.ts";
import { Skipped } from "../../languages/source.ts";
import { compareText } from "../../system/collections.ts";
import { gitAnswer } from "../../system/git.ts";
import { Document, TOO_LARGE } from "../../workspace/document.ts";
import { headOrEmpty } from "../../workspace/git/bases.ts";
import { earlierVersions, renamesSince, type Versions, withUntracked } from "../../workspace/git/history.ts";
import { isAudited, isDeclarationFile, mayBeInScope } from "../../workspace/paths.ts";
import { type Project, viewOf } from "../../workspace/project.ts";
import { type Contents, withVersions } from "../../workspace/snapshot.ts";
import { reflogLength, stashesIn, withArrivals } from "./arrivals.ts";

/** Tells source code from the rest, by its name. */
export function sourceTest({ config }: Project): (path: string) => boolean {
  const kinds = serverKinds(config.trusted.servers);
  return (path) =>
    mayBeInScope(path) &&
    (isAudited(posix.basename(path)) || isDeclarationFile(path) || kinds.some((kind) => serves(kind, path)));
}

function sourcesDifferingFrom(project: Project, commit: string): Versions {
  const isSource = sourceTest(project);
  return new Map(
    [...withUntracked(project, earlierVersions(project.root, [commit]))].filter(([path]) => isSource(path)),
  );
}

export function takeBaseline(project: Project): Baseline {
  const { root } = project;
  const commit = headOrEmpty(root);
  const stored = (contents: Contents) => (contents instanceof Skipped ? false : (contents?.text ?? null));
  const paths = [...sourcesDifferingFrom(project, commit).keys()];
  const files = paths.map((path): Baseline["files"][number] => [path, stored(project.tree.read(path))]);
  return {
    format: FORMAT,
    commit,
    time: Math.floor(Date.now() / 1000),
    reflogLength: reflogLength(root),
    stashes: stashesIn(root),
    files,
  };
}

/** Git may hold LF where the disk has CRLF. */
const textOf = (contents: Contents): string | undefined =>
  contents instanceof Document ? contents.text.replaceAll("\r\n", "\n") : undefined;

const differs = (before: Contents, now: Contents): boolean =>
  textOf(before) !== textOf(now) || (before === undefined) !== (now === undefined);

/** How the source files differ from a baseline. */
export class TurnChange implements Comparison {
  readonly commit: string;
  /** The earlier contents of each file that differs. */
  readonly versions: Versions;
  readonly #project: Project;
  readonly #renames: Map<string, string>;

  /** With no baseline, or one whose commit is gone, it is from HEAD. */
  constructor(project: Project, baseline: Baseline | undefined) {
    const { root, tree } = project;
    const usable =
      baseline && gitAnswer(root, ["cat-file", "-e", baseline.commit]) !== undefined ? baseline : undefined;
    this.#project = project;
    this.commit = usable?.commit ?? headOrEmpty(root);
    const versions = sourcesDifferingFrom(project, this.commit);
    for (const [path, text] of usable?.files ?? []) {
      if (typeof text === "string") versions.set(path, new Document(text));
      else versions.set(path, text === null ? undefined : TOO_LARGE);
    }
    const earlier = usable ? withArrivals(project, usable, versions) : versions;
    const changed = [...earlier].filter(([path, before]) => differs(before, tree.read(path)));
    this.versions = new Map(changed.sort(([a], [b]) => compareText(a, b)));
    this.#renames = renamesSince(project, this.versions);
  }

  textBefore(path: string): string {
    const before = this.versions.has(path) ? this.versions.get(path) : this.#project.tree.read(path);
    return before instanceof Document ? before.text : "";
  }

  textNow(path: string): string {
    return this.#project.tree.document(path)?.text ?? "";
  }

  hasDeleted(path: string): boolean {
    return this.versions.has(path) && this.#project.tree.read(path) === undefined;
  }

  /** The wanted files that may import some changed ones. An import of a deleted file resolves only where it is put back. */
  importersOf(paths: readonly string[], isWanted: (path: string) => boolean): string[] {
    const deleted = [...this.versions].filter(([path]) => this.hasDeleted(path));
    const { snapshot } = this.#project.tree;
    const { index } =
      deleted.length > 0 ? viewOf(this.#project, withVersions(snapshot, new Map(deleted))) : this.#project;
    return importersOf(index, paths, (path) => !this.hasDeleted(path) && isWanted(path));
  }

  originOf(path: string): string {
    return this.#renames.get(path) ?? path;
  }
}

/** The changed files that no source can be given. */
export function unreadableAmong({ tree }: Project, paths: readonly string[]): Gap[] {
  return paths.flatMap((path) => {
    const contents = tree.read(path);
    const reason = contents instanceof Skipped ? contents.reason : tree.snapshot.listing().excluded.get(path);
    const isOwnFile = reason !== undefined && !/symbolic link|^marked/.test(reason);
    return isOwnFile ? { source: "any source", files: [path], reason: `it is ${reason}` } : [];
  });
}
