import { once } from "../system/collections.ts";
import { type Project, viewOf } from "./project.ts";
import { withVersions } from "./snapshot.ts";
import type { TextChange } from "./tree.ts";

/** A copy of the project that starts from its edited files. Edits to the copy leave the project alone. */
export function forkOf(project: Project): Project {
  const { tree } = project;
  const edited = tree.changes().map(({ path, after }) => [path, after] as const);
  const versions = new Map([...(tree.snapshot.versions ?? []), ...edited]);
  const paths = tree.paths().filter((path) => !versions.has(path) || versions.get(path));
  return viewOf(project, {
    versions,
    listing: once(() => ({ ...tree.snapshot.listing(), paths })),
    read: (path) => (versions.has(path) ? versions.get(path) : tree.original(path)),
    whyUnwritable: (path) => tree.snapshot.whyUnwritable(path),
  });
}

/** The project as it would be with some more changes. For reading only. */
export function withChanges(project: Project, changes: readonly TextChange[]): Project {
  const { tree } = project;
  const versions = new Map([...tree.changes(), ...changes].map(({ path, after }) => [path, after]));
  const snapshot = withVersions(tree.snapshot, versions);
  // Files that are read already keep their identity, and so what is known about them.
  return viewOf(project, {
    ...snapshot,
    read: (path) => (versions.has(path) ? versions.get(path) : tree.original(path)),
  });
}

/** Takes over the edits that were made in a fork. */
export function absorb({ tree }: Project, fork: Project): void {
  for (const change of fork.tree.changes()) {
    const whole = { start: 0, end: change.before?.text.length ?? 0, text: change.after?.text ?? "" };
    tree.accept({ ...change, replacements: [whole] });
  }
}
