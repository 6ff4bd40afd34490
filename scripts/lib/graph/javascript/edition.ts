import { toolSettingsFor, yearOfEdition } from "../../workspace/config/build-tools.ts";
import { defineQuery } from "../../workspace/index/cross-file.ts";
import { packageSettings } from "./loading.ts";
import { compileTargetsOf } from "./tsconfig.ts";

/** Stands for no limit, since an answer must be JSON. */
const ANY_EDITION = 9999;

/** The first release of Node that has the syntax of each edition that a fix writes. */
const FIRST_NODE_BY_EDITION = [
  [2019, 10],
  [2020, 14],
  // `#` methods came with 14.6.
  [2022, 15],
] as const;

function editionOfNode(major: number | null): number {
  const lacking = FIRST_NODE_BY_EDITION.find(([, first]) => major !== null && major < first);
  return lacking ? lacking[0] - 1 : ANY_EDITION;
}

/**
 * The year of the newest syntax that a fix may write in a file, going by `engines`, a linter's `ecmaVersion` and
 * the compiler's `target`. The compiler rewrites TypeScript for its target, so there only `engines` counts.
 */
export const newestEdition = defineQuery("newest-edition", (index, path: string): number => {
  const ofNode = editionOfNode(packageSettings.answer(index, path).oldestNode);
  if (/\.[cm]?tsx?$/.test(path)) return ofNode;
  const targets = compileTargetsOf(index.tree, path).flatMap((target) => /\d+/.exec(target) ?? []);
  return Math.min(
    ofNode,
    toolSettingsFor(index.tree, path).edition,
    ...targets.map((target) => yearOfEdition(Number(target))),
  );
});
