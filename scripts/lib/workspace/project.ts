import { openAnswerCache, openCache } from "../../../state/cache.ts";
import { StateDirectory } from "../../../state/directory.ts";
import { noStore, type Store } from "../../../state/store.ts";
import { warn } from "../system/terminal.ts";
import { listSome } from "../system/words.ts";
import { CONFIG_FILE, type Config } from "./config/config.ts";
import { loadConfig } from "./config/load-config.ts";
import { Eligibility } from "./eligibility/eligibility.ts";
import { CrossFileIndex } from "./index/cross-file.ts";
import { findRoot } from "./root.ts";
import { type Snapshot, workingTree } from "./snapshot.ts";
import { Tree } from "./tree.ts";

interface Home {
  root: string;
  config: Config;
  state: StateDirectory;
  cache: Store;
  answerCache: Store;
}

/** The context of every stage that reads source. */
export interface Project extends Home {
  tree: Tree;
  eligibility: Eligibility;
  index: CrossFileIndex;
}

/** The same project with no edits laid over it, seen through a snapshot. */
export function viewOf(
  { root, config, state, cache, answerCache }: Home,
  snapshot: Snapshot = workingTree(root),
): Project {
  const tree = new Tree(snapshot);
  const eligibility = new Eligibility(tree, config);
  return {
    root,
    config,
    state,
    cache,
    answerCache,
    tree,
    eligibility,
    index: new CrossFileIndex(root, tree, eligibility, cache),
  };
}

export async function openProject({ cache = true }: { cache?: boolean } = {}): Promise<Project> {
  const root = findRoot();
  const state = new StateDirectory(root);
  return viewOf({
    root,
    config: await loadConfig(root),
    state,
    cache: cache ? openCache(state) : noStore,
    answerCache: cache ? openAnswerCache(state) : noStore,
  });
}

export function warnOfUntrustedSettings({ untrusted }: Config): void {
  if (!untrusted) return;
  const { keys, haveChanged } = untrusted;
  const why = haveChanged ? "changed since you trusted it" : "not trusted yet";
  warn(
    `ignored ${listSome(keys, keys.length)} in ${CONFIG_FILE}: ${why}. Read it, then run \`tidyline trust\`.`,
  );
}
