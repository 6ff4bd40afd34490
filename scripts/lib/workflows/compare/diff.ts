import type { Grading } from "../../gate/grading.ts";
import { KnownFixes } from "../../gate/known-fixes.ts";
import { areOfOneFamily } from "../../languages/registry.ts";
import type { Source } from "../../languages/source.ts";
import type { Span } from "../../languages/text.ts";
import { changesBetween, type GitChange } from "../../workspace/git/changes.ts";
import { GitObjects } from "../../workspace/git/git-objects.ts";
import { changesInWorkingTree } from "../../workspace/git/working-index.ts";
import type { Project } from "../../workspace/project.ts";
import type { Request } from "./request.ts";

/** The gate keeps a comment that says something. Here only behaviour counts, so any comment may go. */
class AnyComment extends KnownFixes {
  override noise(): Span[] {
    return [{ start: 0, end: this.source.text.length }];
  }
}

const gradingIn = (project: Project): Grading => ({
  project,
  fixesIn: (source) => new AnyComment(project, source),
});

/** The names whose signatures differ, with those that only one version exports. */
export function changedExports(before: Source | undefined, after: Source | undefined): string[] {
  const [old, current] = [before?.surface.exports(), after?.surface.exports()];
  const names = new Set([...(old?.keys() ?? []), ...(current?.keys() ?? [])]);
  return [...names].filter((name) => old?.get(name) !== current?.get(name));
}

/** Two versions of a project, and the files in which they differ. */
export class Diff {
  readonly old: Project;
  readonly current: Project;
  readonly ends: readonly [Grading, Grading];
  /** All of them, whichever paths were asked for. */
  readonly changes: readonly GitChange[];
  /** Folders in the working tree that are repositories of their own, and whose work git cannot list. */
  readonly unseen: readonly string[];
  readonly #exports = new Map<string, string[]>();

  static async open(project: Project, { base, tip }: Request): Promise<Diff> {
    const objects = new GitObjects(project);
    if (tip) return new Diff(objects.at(base), objects.at(tip), changesBetween(project.root, base, tip), []);
    const { changes, unseen } = await changesInWorkingTree(project.root, base);
    return new Diff(objects.at(base), project, changes, unseen);
  }

  private constructor(
    old: Project,
    current: Project,
    changes: readonly GitChange[],
    unseen: readonly string[],
  ) {
    this.old = old;
    this.current = current;
    this.ends = [gradingIn(old), gradingIn(current)];
    this.changes = changes;
    this.unseen = unseen;
  }

  /** The first of some names that another file began or ceased to export, or gave a new signature. */
  changedExportAmong(names: readonly string[], user: string): { path: string; name: string } | undefined {
    for (const { path } of this.changes) {
      if (path === user || !areOfOneFamily(path, user) || this.current.eligibility.whyExcluded(path))
        continue;
      const name = this.#exportsChangedIn(path).find((exported) => names.includes(exported));
      if (name) return { path, name };
    }
    return undefined;
  }

  #exportsChangedIn(path: string): string[] {
    const names =
      this.#exports.get(path) ?? changedExports(this.old.tree.parsed(path), this.current.tree.parsed(path));
    this.#exports.set(path, names);
    return names;
  }
}
