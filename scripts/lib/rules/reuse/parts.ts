import { linksFrom } from "../../graph/imports.ts";
import { moduleSystemOf } from "../../graph/resolution.ts";
import { areOfOneFamily } from "../../languages/registry.ts";
import { type CrossFileIndex, defineQuery } from "../../workspace/index/cross-file.ts";
import { kindOf } from "../../workspace/paths.ts";

const partOf = (index: CrossFileIndex, path: string): string =>
  moduleSystemOf(path).shippedFolderOf(index, path);

/** `lib/` may be published or deployed without `tools/`, unless it imports from there already. */
export const isShippedWith = defineQuery("shipped-with", (index, path: string, other: string): boolean => {
  const [own, wanted] = [partOf(index, path), partOf(index, other)];
  const importsFromThere = (file: string): boolean =>
    linksFrom.answer(index, file).some(({ to, isType }) => to && !isType && partOf(index, to) === wanted);
  const isPeer = (file: string): boolean =>
    file.startsWith(`${own}/`) &&
    areOfOneFamily(file, path) &&
    kindOf(file) === kindOf(path) &&
    partOf(index, file) === own;
  return (
    own === wanted ||
    kindOf(path) === "test" ||
    importsFromThere(path) ||
    index.tree.paths().filter(isPeer).some(importsFromThere)
  );
});
