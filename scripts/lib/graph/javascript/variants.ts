import { posix } from "node:path";
import { groupBy, memoize } from "../../system/collections.ts";
import { nearest, readJson } from "../../workspace/config/manifests.ts";
import type { Listing } from "../../workspace/listing.ts";
import { isDeclarationFile, kindOf } from "../../workspace/paths.ts";
import type { Tree } from "../../workspace/tree.ts";

const EXTENSION = /\.[cm]?[jt]sx?$/;
const QUALIFIED = /\.[\w-]+\.[cm]?[jt]sx?$/;
/** The fields of a `package.json` that swap one file for another. */
const SWAPPING_FIELDS = ["browser", "react-native"];

const qualifiedByStem = memoize(({ paths }: Listing) =>
  groupBy(
    paths.filter((path) => QUALIFIED.test(path) && !isDeclarationFile(path) && kindOf(path) === "app"),
    (path) => path.replace(QUALIFIED, ""),
  ),
);

function swappedInFor(tree: Tree, stem: string): string[] {
  const manifest = nearest(tree, stem, "package.json");
  if (!manifest) return [];
  const fromRoot = (path: string): string => posix.join(posix.dirname(manifest), path);
  return SWAPPING_FIELDS.flatMap((field) => Object.entries(Object(readJson(tree, manifest)[field]))).flatMap(
    ([from, to]) =>
      typeof to === "string" && fromRoot(from).replace(EXTENSION, "") === stem ? fromRoot(to) : [],
  );
}

/** The files that a build for some platform may load in place of this one, as `a.ios.js` for `a.js`. */
export function variantsOf(tree: Tree, path: string): string[] {
  const stem = path.replace(EXTENSION, "");
  return [...(qualifiedByStem(tree.snapshot.listing()).get(stem) ?? []), ...swappedInFor(tree, stem)];
}
