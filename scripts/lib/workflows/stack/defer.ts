import type { BuiltSlice, Slice, StackRecord } from "../../../../schemas/stack.ts";
import { Problem, Refusal } from "../../system/errors.ts";
import { listSome } from "../../system/words.ts";
import { assign } from "./build/assign.ts";
import { type Built, build } from "./build/build.ts";
import { type Branch, readBranch } from "./cut/branch.ts";
import { needsIn } from "./cut/needs.ts";
import { readSlices, writeEdited } from "./files.ts";
import type { History } from "./git/history.ts";
import { publishAgain } from "./page/publish.ts";
import { type Stack, sliceNamed } from "./select.ts";

function requireSlice(record: StackRecord, name: string): BuiltSlice {
  const slice = sliceNamed(record, name);
  if (slice) return slice;
  const slugs = record.slices.map(({ slug }) => slug);
  throw new Problem(`${record.prefix} has no slice ${name}. It has ${listSome(slugs, slugs.length)}.`);
}

function refuseNeedOfDeferred(slices: readonly Slice[], branch: Branch): void {
  const { taken } = assign(slices, branch.files);
  const owners = new Map(taken.flatMap((files, index) => files.map(({ path }) => [path, slices[index]])));
  for (const [user, needed] of needsIn(branch)) {
    const [early, late] = [owners.get(user.path), owners.get(needed.path)];
    if (early && !early.deferred && late?.deferred)
      throw new Refusal(
        `${early.slug} cannot land without ${late.slug}, since ${user.path} needs ${needed.path}. Defer both or neither.`,
      );
  }
}

/**
 * Moves slices to the top of the stack, so that the rest can land without them, and publishes that. With no
 * reason, puts them back.
 */
export async function deferSlices(
  history: History,
  { store, record }: Stack,
  names: readonly string[],
  why: string | undefined,
): Promise<Built> {
  const { slicesFile, test, base, baseName, baseRef, tip, source } = record;
  const range = { base, baseName, baseRef, tip, source };
  const slugs = names.map((name) => requireSlice(record, name).slug);
  const slices = readSlices(slicesFile).map((slice) =>
    slugs.includes(slice.slug) ? { ...slice, deferred: why } : slice,
  );
  refuseNeedOfDeferred(slices, await readBranch(history, range));
  writeEdited(slicesFile, slices);
  const built = await build(history, store, { range, slicesFile, test, keepsPasses: true });
  if (record.versions.length > 0) await publishAgain(history, { store, record: built.record });
  return built;
}
