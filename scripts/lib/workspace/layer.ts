import { once } from "../system/collections.ts";
import { type Project, viewOf } from "./project.ts";

/** The project as its edits leave it, with those as the starting point for more. */
export function layerOver(project: Project): Project {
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

/** Takes over the edits that were made in a layer. */
export function absorb({ tree }: Project, layer: Project): void {
  for (const change of layer.tree.changes()) {
    const whole = { start: 0, end: change.before?.text.length ?? 0, text: change.after?.text ?? "" };
    tree.accept({ ...change, replacements: [whole] });
  }
}
