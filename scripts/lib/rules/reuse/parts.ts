import { posix } from "node:path";
import { linksFrom } from "../../graph/imports.ts";
import { languageOf } from "../../languages/registry.ts";
import { type CrossFileIndex, defineQuery } from "../../project/cross-file.ts";
import { nearest } from "../../project/manifests.ts";
import { kindOf } from "../../project/paths.ts";
import { topPackageOf } from "./python-import.ts";

/** The folder that is surely shipped with a file: its outermost Python package, or its top folder in an npm one. */
function partOf(index: CrossFileIndex, path: string): string {
  if (languageOf(path)?.family === "python") return topPackageOf.answer(index, path) ?? posix.dirname(path);
  const home = posix.dirname(nearest(index.tree, path, "package.json") ?? ".");
  const [top = ""] = posix.relative(home, posix.dirname(path)).split("/");
  return posix.join(home, top);
}

/** `lib/` may be published or deployed without `tools/`, unless it imports from there already. */
export const isShippedWith = defineQuery("shipped-with", (index, path: string, other: string): boolean => {
  const [own, wanted] = [partOf(index, path), partOf(index, other)];
  const importsFromThere = (file: string): boolean =>
    linksFrom.answer(index, file).some(({ to, isType }) => to && !isType && partOf(index, to) === wanted);
  const isPeer = (file: string): boolean =>
    file.startsWith(`${own}/`) &&
    languageOf(file)?.family === languageOf(path)?.family &&
    kindOf(file) === kindOf(path) &&
    partOf(index, file) === own;
  return (
    own === wanted ||
    kindOf(path) === "test" ||
    importsFromThere(path) ||
    index.tree.paths().filter(isPeer).some(importsFromThere)
  );
});
