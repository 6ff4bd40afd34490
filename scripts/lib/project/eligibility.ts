import { languageOf } from "../languages/registry.ts";
import { Skipped } from "../languages/source.ts";
import { once } from "../system/collections.ts";
import { whyMalformed } from "../system/files.ts";
import { pastedScripts } from "./component-scripts.ts";
import { CONFIG_FILE, type Config } from "./config.ts";
import { whyNotHandWritten } from "./document.ts";
import { whyNeverInScope } from "./paths.ts";
import type { Tree } from "./tree.ts";

/** Which files Tidyline may review and edit. */
export class Eligibility {
  readonly #tree: Tree;
  readonly #isIgnored: (path: string) => boolean;
  readonly #listed = once(() => new Set(this.#tree.snapshot.listing().paths));
  readonly #pasted = once(() => pastedScripts(this.#tree));
  readonly #verdicts = new Map<string, string | undefined>();

  constructor(tree: Tree, config: Config) {
    this.#tree = tree;
    this.#isIgnored = config.isIgnored;
  }

  /** Why a file is left out of every scope, without reading it. */
  whyExcluded(path: string): string | undefined {
    if (this.#isIgnored(path)) return `ignored in ${CONFIG_FILE}`;
    return whyMalformed(path) ?? whyNeverInScope(path) ?? this.#tree.snapshot.listing().excluded.get(path);
  }

  /** Why a file may not be reviewed or edited. A file that does not exist may be created. */
  whyIneligible(path: string): string | undefined {
    const excluded = this.whyExcluded(path);
    if (excluded) return excluded;
    const original = this.#tree.original(path);
    if (!original) return undefined;
    if (original instanceof Skipped) return original.reason;
    if (!this.#listed().has(path)) return "ignored by git";
    if (this.#pasted().has(path)) return "the script of a Svelte component in another file";
    const verdicts = this.#verdicts;
    if (!verdicts.has(path))
      verdicts.set(path, whyNotHandWritten(path, original, languageOf(path) !== undefined));
    return verdicts.get(path);
  }
}
