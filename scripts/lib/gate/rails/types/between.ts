import { messageOf } from "../../../diagnostics/diagnostic.ts";
import { loadParserFor } from "../../../languages/registry.ts";
import { Skipped } from "../../../languages/source.ts";
import { warn } from "../../../system/terminal.ts";
import type { Project } from "../../../workspace/project.ts";
import { differOnlyInTypes } from "../../inert/erasure.ts";
import { mayBeChecked } from "./coverage.ts";
import type { FaultFinder } from "./faults.ts";

async function isCandidate(before: Project, after: Project, path: string): Promise<boolean> {
  if (!mayBeChecked(before, path)) return false;
  await loadParserFor(path);
  const [old, current] = [before.tree.source(path), after.tree.source(path)];
  if (old instanceof Skipped || current instanceof Skipped) return false;
  return [before, after].every((project) => differOnlyInTypes(project, old, current));
}

/**
 * Those of `paths` in which only types changed between two views of a project, with no new diagnostic and no
 * change to an export's type. `before` has no edits laid over it. The checker starts once at most.
 */
export async function typesOnlyChanges(
  before: Project,
  after: Project,
  paths: readonly string[],
): Promise<Set<string>> {
  const candidates: string[] = [];
  for (const path of paths) if (await isCandidate(before, after, path)) candidates.push(path);
  if (candidates.length === 0) return new Set();
  const differing = [before, after].flatMap(({ tree }) => [
    ...(tree.snapshot.versions?.keys() ?? []),
    ...tree.log,
  ]);
  const overlay = new Map([...paths, ...differing].map((path) => [path, after.tree.read(path)]));
  let finder: FaultFinder | undefined;
  try {
    finder = new (await import("./faults.ts")).FaultFinder(before);
    const covered = new Set<string>();
    for (const path of candidates) if (await finder.covers(path, overlay)) covered.add(path);
    const faulty = new Set((await finder.faultsOf(overlay, covered)).map(({ path }) => path));
    // Any of them could have caused a fault in another file.
    if ([...faulty].some((path) => !covered.has(path))) return new Set();
    return new Set([...covered].filter((path) => !faulty.has(path)));
  } catch (error) {
    warn(`the type checker failed: ${messageOf(error)}.`);
    return new Set();
  } finally {
    await finder?.close();
  }
}
