import { once } from "../system/collections.ts";
import { type Project, viewOf } from "./project.ts";

/** A copy of the project that starts from its edited files. Edits to the copy leave the project alone. */
export function forkOf(project: Project): Project {
  const { tree } = project;
  const versions = new Map(tree.changes().map(({ path, after }) => [path, after]));
  const paths = tree.paths().filter((path) => !versions.has(path) || versions.get(path));
  return viewOf(project, {
    versions,
    listing: once(() => ({ ...tree.snapshot.listing(), paths })),
    read: (path) => (versions.has(path) ? versions.get(path) : tree.original(path)),
    whyUnwritable: (path) => tree.snapshot.whyUnwritable(path),
  });
}

/** Takes over the edits that were made in a fork. */
export function absorb({ tree }: Project, fork: Project): void {
  for (const change of fork.tree.changes()) {
    const whole = { start: 0, end: change.before?.text.length ?? 0, text: change.after?.text ?? "" };
    tree.accept({ ...change, replacements: [whole] });
  }
}
