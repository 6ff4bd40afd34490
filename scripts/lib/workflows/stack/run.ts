import { existsSync } from "node:fs";
import type { StackStore } from "../../../../state/stack.ts";
import type { TestCommand } from "../../gate/tested/suite.ts";
import type { Model } from "../../models/model.ts";
import { type Built, build } from "./build/build.ts";
import { readBranch } from "./cut/branch.ts";
import { cut, type Proposal } from "./cut/cut.ts";
import { refit } from "./cut/refit.ts";
import { metaBeside, PAGE_FILE, readMeta, readSlices, SLICES_FILE, writeEdited } from "./files.ts";
import type { History } from "./git/history.ts";
import type { Range } from "./git/refs.ts";
import { type Published, publish } from "./page/publish.ts";

export interface RunOptions {
  range: Range;
  test: TestCommand | undefined;
  title: string | undefined;
  out: string | undefined;
  /** Drops the slices of the last run, and any edits to them. */
  recut: boolean;
}

export interface Ran extends Built, Published {
  notes: string[];
}

/** A cut of the branch: a fresh one, or `earlier` made to fit. */
export async function propose(
  history: History,
  range: Range,
  model: Model | undefined,
  earlier?: string,
): Promise<Proposal> {
  const branch = await readBranch(history, range);
  const kept = earlier ? readSlices(earlier) : [];
  const { slices, notes } = await (earlier ? refit(kept, branch) : cut(branch));
  if (!model) return { slices, notes };
  const { withDraftedClaims } = await import("./cut/claims.ts");
  return { slices: await withDraftedClaims(slices, branch, model, kept), notes };
}

/** Cut, build, check and page, with their files in the state directory. */
export async function runStack(
  history: History,
  store: StackStore,
  options: RunOptions,
  model: Model | undefined,
): Promise<Ran> {
  const { range, test, title, recut } = options;
  const slicesFile = store.pathOf(SLICES_FILE);
  const { slices, notes } = await propose(
    history,
    range,
    model,
    !recut && existsSync(slicesFile) ? slicesFile : undefined,
  );
  writeEdited(slicesFile, slices);
  const built = await build(history, store, { range, slicesFile, test });
  const page = { meta: readMeta(metaBeside(slicesFile)), title, out: options.out ?? store.pathOf(PAGE_FILE) };
  return { ...built, ...(await publish(history, { store, record: built.record }, page)), notes };
}
