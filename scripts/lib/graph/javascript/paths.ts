import { posix } from "node:path";
import type { Tree } from "../../workspace/tree.ts";

const EXTENSIONS = [".js", ".jsx", ".ts", ".tsx"];
const SUFFIXES = [
  "",
  ...EXTENSIONS,
  ...[".mjs", ".cjs", ".mts", ".cts", ".d.ts", ".json"],
  ...[...EXTENSIONS, ".d.ts"].map((extension) => `/index${extension}`),
];
const BUILD_FOLDER = /(?:\.|src|source|lib|dist|build|out|esm\d*|cjs|mjs|dts|types)\//.source;
const LEADING_BUILD_FOLDERS = new RegExp(`^(${BUILD_FOLDER})+`);
const ANY_BUILD_FOLDER = new RegExp(`(?<=^|/)${BUILD_FOLDER}`, "g");

export const isRelative = (specifier: string): boolean => /^\.\.?(\/|$)/.test(specifier);

/** A bundler's query, such as `?worker`, goes with the extension. */
export const withoutExtension = (path: string): string =>
  path.replace(/\?.*/, "").replace(/(\.d)?\.([cm]?[jt]sx?|vue|svelte)$/, "");

/** The shortest path that names a module: `shop/cart` for `shop/cart.js` and for `shop/cart/index.ts`. */
export const moduleOf = (path: string): string =>
  withoutExtension(path).replace(/(^|\/)(index)?$/, "") || ".";

/** What a path from a package's folder has in common with the same file in a build: `a` for `dist/esm/a.js`. */
export const sourceStemOf = (path: string): string =>
  withoutExtension(path.replace(LEADING_BUILD_FOLDERS, ""));

/** The same for a path from the root, wherever its package starts. */
export const withoutBuildFolders = (path: string): string => path.replace(ANY_BUILD_FOLDER, "");

/** Every file that a path can mean once a tool adds an extension or an index, or looks for its TypeScript. */
export function filesAt(tree: Tree, path: string): string[] {
  if (/^(\.\.(\/|$)|\/)/.test(path)) return [];
  const spellings = [
    ...SUFFIXES.map((suffix) => path + suffix),
    path.replace(/\.([cm]?)js(x?)$/, ".$1ts$2"),
    path.replace(/\.js$/, ".tsx"),
    path.replace(/\.([cm]?)js$/, ".d.$1ts"),
  ];
  return [...new Set(spellings.map((one) => posix.normalize(one)))].filter((one) => tree.document(one));
}
