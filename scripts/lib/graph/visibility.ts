import { type CrossFileIndex, defineQuery } from "../workspace/index/cross-file.ts";
import { moduleSystemOf } from "./resolution.ts";

/** Whether a file belongs to a package that is made for others to import. */
export const isInLibrary = defineQuery("in-library", (index, path: string): boolean =>
  moduleSystemOf(path).isInLibrary(index, path),
);

/** Whether a manifest or a framework lets code outside the repository load a file. */
export const isEntryPoint = (index: CrossFileIndex, path: string): boolean =>
  moduleSystemOf(path).isEntryPoint(index, path);
