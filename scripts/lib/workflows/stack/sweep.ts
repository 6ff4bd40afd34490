import { existsSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import { type Deferral, InvokerWorkflows, type StackRecord } from "../../../../schemas/stack.ts";
import type { StateDirectory } from "../../../../state/directory.ts";
import { listStacks, readDeferrals, saveDeferrals } from "../../../../state/stack.ts";
import { Problem } from "../../system/errors.ts";
import { excerptOf } from "../../system/secrets.ts";
import { clip, count, listSome } from "../../system/words.ts";
import { type Commit, changesBetween, commitsIn } from "../../workspace/git/changes.ts";
import { wasMade } from "./build/branches.ts";
import { META_FILE, PAGE_FILE, SLICES_FILE } from "./files.ts";
import {
  branchTip,
  commitNamed,
  findCommit,
  localBranches,
  refNamed,
  uncommittedPaths,
  worktrees,
} from "./git/refs.ts";

const INVOKER = "invoker-cli";
const INVOKER_SECONDS = 30;

export interface Work extends Pick<Deferral, "kind" | "name"> {
  detail: string;
  /** Why it stays out. */
  deferred?: string | undefined;
}

export interface SweepOptions {
  target: string;
  skipPrefixes?: readonly string[] | undefined;
  invoker?: boolean | undefined;
  /** For a stack: what its base has is not its to add, and the slices of stacks are not work. */
  stackBase?: string;
}

export interface Sweep {
  target: string;
  missing: Work[];
  deferred: Work[];
  invoker?: string | undefined;
}

/** The commits of a branch that change a file to something that the target does not hold. */
function patchesMissing(root: string, target: string, branch: string, except: string[] = []): Commit[] {
  const commits = commitsIn(root, "--no-merges", branch, "--not", target, ...except);
  if (commits.length === 0) return [];
  const inTarget = new Map(changesBetween(root, target, branch).map(({ path, before }) => [path, before]));
  return commits.filter(({ changes }) =>
    changes.some(({ path, after }) => {
      const held = inTarget.get(path);
      return inTarget.has(path) && (held?.id !== after?.id || held?.mode !== after?.mode);
    }),
  );
}

const describeCommits = (commits: Commit[]): string =>
  `${count(commits.length, "commit")}, the last "${clip(commits.at(-1)?.subject ?? "", 60)}"`;

function unmergedBranches(state: StateDirectory, target: string, options: SweepOptions): Work[] {
  const { root } = state;
  const { stackBase, skipPrefixes = [] } = options;
  const slices = stackBase ? listStacks(state).flatMap(({ made }) => made) : [];
  const except = stackBase ? [commitNamed(root, stackBase)] : [];
  return [...localBranches(root)].flatMap(([name, commit]) => {
    if (skipPrefixes.some((prefix) => name.startsWith(prefix)) || wasMade(slices, name, commit)) return [];
    const commits = patchesMissing(root, target, commit, except);
    return commits.length > 0 ? { kind: "branch", name, detail: describeCommits(commits) } : [];
  });
}

/** The files that `stack` itself leaves in a worktree are not work. */
function uncommittedWork(state: StateDirectory, worktree: string): string[] {
  if (!existsSync(join(worktree, ".git"))) return [];
  const own = new Set(listStacks(state).flatMap(({ slicesFile, pageFile }) => [slicesFile, pageFile]));
  const isOwn = (path: string): boolean =>
    own.has(join(worktree, path)) || [SLICES_FILE, META_FILE, PAGE_FILE].includes(basename(path));
  const tracked = new Set(uncommittedPaths(worktree, "no"));
  return uncommittedPaths(worktree, "all").filter((path) => tracked.has(path) || !isOwn(path));
}

const dirtyWorktrees = (state: StateDirectory): Work[] =>
  worktrees(state.root).flatMap(({ path }) => {
    const paths = uncommittedWork(state, path);
    return paths.length > 0
      ? { kind: "worktree", name: path, detail: `uncommitted: ${listSome(paths)}` }
      : [];
  });

function whyWorkflowIsMissing(root: string, target: string, branch: string): string | undefined {
  const commit = branchTip(root, branch) ?? findCommit(root, `refs/remotes/origin/${branch}`);
  if (!commit) return "its branch is not in this clone";
  const commits = patchesMissing(root, target, commit);
  return commits.length > 0 ? describeCommits(commits) : undefined;
}

/** Gives the reason when Invoker could not be asked. */
async function invokerWorkflows(root: string, target: string): Promise<Work[] | string> {
  const { execaSync } = await import("execa");
  const query = ["query", "workflows", "--output", "json"];
  const { code, failed, exitCode, originalMessage, stdout, stderr } = execaSync(INVOKER, query, {
    cwd: root,
    timeout: INVOKER_SECONDS * 1000,
    maxBuffer: 2 ** 28,
    reject: false,
  });
  if (code === "ENOENT") return `${INVOKER} is not installed`;
  if (failed) return `${INVOKER} failed (${excerptOf(originalMessage || stderr || `exit ${exitCode}`, 120)})`;
  let workflows: ReturnType<typeof InvokerWorkflows.parse>;
  try {
    workflows = InvokerWorkflows.parse(JSON.parse(stdout));
  } catch {
    return `${INVOKER} did not print a JSON list of workflows`;
  }
  return workflows.flatMap(({ id, name, status, featureBranch }) => {
    const why = featureBranch && whyWorkflowIsMissing(root, target, featureBranch);
    const which = [id, name, status && `(${status})`].filter(Boolean).join(" ");
    return featureBranch && why ? { kind: "workflow", name: featureBranch, detail: `${which}: ${why}` } : [];
  });
}

/** The deferred work that has neither landed nor been dropped. */
export function standingDeferrals(state: StateDirectory): Deferral[] {
  const { root } = state;
  return readDeferrals(state).filter(({ kind, name, target }) => {
    if (kind === "worktree") return uncommittedWork(state, name).length > 0;
    const [commit, branch] = [findCommit(root, target), branchTip(root, name)];
    if (!commit) return branch !== undefined;
    if (kind === "workflow") return whyWorkflowIsMissing(root, commit, name) !== undefined;
    return branch !== undefined && patchesMissing(root, commit, branch).length > 0;
  });
}

/** A stack's deferred slices that have not landed on its base. */
export function deferredSlices(root: string, { slices, baseRef, base }: StackRecord) {
  const target = baseRef ?? base;
  const landed = findCommit(root, target) ?? base;
  return slices.flatMap(({ slug, commit, deferred }) =>
    deferred && findCommit(root, commit) && patchesMissing(root, landed, commit, [`${commit}^`]).length > 0
      ? { kind: "slice", name: slug, why: deferred, target }
      : [],
  );
}

export async function sweep(state: StateDirectory, options: SweepOptions): Promise<Sweep> {
  const target = commitNamed(state.root, options.target);
  const workflows = options.invoker ? await invokerWorkflows(state.root, target) : undefined;
  const deferrals = standingDeferrals(state);
  // Otherwise new work under the same name would pass as deferred.
  if (deferrals.length < readDeferrals(state).length) saveDeferrals(state, deferrals);
  const all = [
    ...unmergedBranches(state, target, options),
    ...dirtyWorktrees(state),
    ...(Array.isArray(workflows) ? workflows : []),
  ].map((work) => ({ ...work, deferred: deferrals.find(({ name }) => name === work.name)?.why }));
  return {
    target: options.target,
    missing: all.filter(({ deferred }) => !deferred),
    deferred: all.filter(({ deferred }) => deferred),
    invoker: typeof workflows === "string" ? `not checked: ${workflows}` : workflows && "checked",
  };
}

/** Records why some of what a sweep found stays out. */
export function defer(
  state: StateDirectory,
  found: Sweep,
  names: readonly string[] | "all",
  why: string,
): void {
  const { root } = state;
  const find = (name: string): Work => {
    const work = [...found.missing, ...found.deferred].find(
      (one) => one.name === (one.kind === "worktree" ? resolve(name) : name),
    );
    if (!work)
      throw new Problem(`${name} has no work that ${found.target} lacks, so there is nothing to defer.`);
    return work;
  };
  const target = refNamed(root, found.target) ?? commitNamed(root, found.target);
  const added = (names === "all" ? found.missing : names.map(find)).map(({ kind, name }) => ({
    kind,
    name,
    why,
    target,
  }));
  const byName = new Map([...readDeferrals(state), ...added].map((deferral) => [deferral.name, deferral]));
  saveDeferrals(state, [...byName.values()]);
}
