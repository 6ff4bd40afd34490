import type { Slice } from "../../../../../schemas/stack.ts";
import { assign, patternFor, undeclaredIn } from "../build/assign.ts";
import type { Branch, File } from "./branch.ts";
import { cut, type Proposal, patternsFor } from "./cut.ts";
import { slugFor } from "./titles.ts";

function extend(slice: Slice, files: readonly File[]): void {
  const more = patternsFor(files);
  for (const list of ["globs", "removals", "changes"] as const)
    slice[list] = [...new Set([...slice[list], ...more[list]])];
}

/**
 * Fits slices that people may have edited to a branch that has changed. What they chose stays: new paths
 * join the slice that uses them or has their companions, and a slice with nothing left goes.
 * `declared` are the paths whose rewriting the caller vouches for.
 */
export async function refit(
  earlier: readonly Slice[],
  branch: Branch,
  declared: readonly string[] = [],
): Promise<Proposal> {
  const slices = structuredClone([...earlier]);
  const notes: string[] = [];
  const { taken, unclaimed } = assign(slices, branch.files);
  const owners = new Map(
    slices.flatMap((slice, index) => (taken[index] ?? []).map((file) => [file.path, slice])),
  );
  const strays = branch.files.filter((file) => unclaimed.includes(file));
  const fresh = strays.length > 0 ? (await cut(branch)).slices : [];
  const freshFiles = assign(fresh, branch.files).taken;

  for (const [index, proposed] of fresh.entries()) {
    const paths = (freshFiles[index] ?? []).map(({ path }) => path);
    const files = strays.filter(({ path }) => paths.includes(path));
    if (files.length === 0) continue;
    const slicesOf = (held: readonly string[]): Slice[] =>
      slices.filter((slice) => held.some((path) => owners.get(path) === slice));
    const users = branch.files.filter(({ imports }) =>
      files.some(({ path, after }) => after && imports.includes(path)),
    );
    let home = slicesOf(users.map(({ path }) => path))[0] ?? slicesOf(paths).at(-1);
    if (!home) {
      const slug = slugFor(proposed.title, new Set(slices.map((slice) => slice.slug)));
      home = { ...proposed, slug, globs: [], removals: [], changes: [] };
      const isDeletion = files.every(({ after }) => !after);
      slices.splice(slices.findLastIndex(({ globs }) => isDeletion || globs.length > 0) + 1, 0, home);
    }
    extend(home, files);
    for (const { path } of files) {
      owners.set(path, home);
      notes.push(`${path} joins the slice ${home.slug}.`);
    }
  }

  const final = assign(slices, branch.files).taken;
  const kept = slices.filter((slice, index) => {
    const changes = final[index] ?? [];
    for (const { path } of undeclaredIn(slice, changes))
      if (declared.includes(path)) slice.changes.push(patternFor(path));
    if (changes.length === 0) notes.push(`The slice ${slice.slug} has nothing left, and is dropped.`);
    return changes.length > 0;
  });
  return { slices: kept, notes };
}
