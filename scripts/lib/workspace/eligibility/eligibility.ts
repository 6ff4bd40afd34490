import { languageOf } from "../../languages/registry.ts";
import { Skipped } from "../../languages/source.ts";
import { memoizeBy, once } from "../../system/collections.ts";
import { whyMalformed } from "../../system/files.ts";
import { CONFIG_FILE, type Config } from "../config/config.ts";
import { hasCarriageReturnLines, whyNotHandWritten } from "../document.ts";
import { foldersFromRoot, whyNeverInScope } from "../paths.ts";
import type { Tree } from "../tree.ts";
import { pastedScripts } from "./component-scripts.ts";
import { generatedSites, isSiteAsset } from "./generated-sites.ts";
import { SourcePackages } from "./source-packages.ts";

const CARRIAGE_RETURNS = "has lines that end in a carriage return without a line feed";

/** Which files Tidyline may review and edit. */
export class Eligibility {
  readonly #tree: Tree;
  readonly #isIgnored: (path: string) => boolean;
  readonly #listed = once(() => new Set(this.#tree.snapshot.listing().paths));
  readonly #pasted = once(() => pastedScripts(this.#tree));
  readonly #sites = once(() => generatedSites(this.#tree));
  readonly #packages: SourcePackages;
  readonly #verdicts = new Map<string, string | undefined>();

  constructor(tree: Tree, config: Config) {
    this.#tree = tree;
    this.#isIgnored = config.isIgnored;
    this.#packages = new SourcePackages(tree);
  }

  /** Why a file is left out of every scope, whatever its own text is. */
  readonly whyExcluded = memoizeBy((path: string): string | undefined => {
    if (this.#isIgnored(path)) return `ignored in ${CONFIG_FILE}`;
    return (
      whyMalformed(path) ??
      whyNeverInScope(path, this.#packages.has) ??
      this.#tree.snapshot.listing().excluded.get(path) ??
      (this.#isInGeneratedSite(path) ? "part of a generated site" : undefined)
    );
  });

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
      verdicts.set(
        path,
        hasCarriageReturnLines(original)
          ? CARRIAGE_RETURNS
          : whyNotHandWritten(path, original, languageOf(path) !== undefined),
      );
    return verdicts.get(path);
  }

  #isInGeneratedSite(path: string): boolean {
    return isSiteAsset(path) && foldersFromRoot(path).some((folder) => this.#sites().has(folder));
  }
}
