import { existsSync } from "node:fs";
import { displacements, matcherOf, undeclaredIn } from "../build/assign.ts";
import { readSlices } from "../files.ts";
import type { Check } from "./subject.ts";

export const checkDeclaredChanges: Check = ({ files, slicesFile }) => {
  if (!existsSync(slicesFile)) return { skipped: `${slicesFile} is gone` };
  const slices = readSlices(slicesFile);
  const displaced = new Set(displacements(files).map(([deletion]) => deletion));
  return files.flatMap((file) => {
    const { slice, path, after } = file;
    const { changes = [], removals = [] } = slices.find(({ slug }) => slug === slice) ?? {};
    if (undeclaredIn({ changes }, [file]).length > 0)
      return { slice, path, message: `is rewritten, but not in the slice's "changes"` };
    const isDeclared = after || displaced.has(file) || matcherOf(removals)(path);
    return isDeclared ? [] : { slice, path, message: `is deleted, but not in the slice's "removals"` };
  });
};
