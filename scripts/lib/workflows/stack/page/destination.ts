import { readFileSync, statSync } from "node:fs";
import { dirname } from "node:path";
import { Problem } from "../../../system/errors.ts";
import { checkOutputPath } from "../../../system/output.ts";
import { isPageHtml } from "./html.ts";

const statOf = (path: string) => statSync(path, { throwIfNoEntry: false });

/** A page replaces only an earlier page: any other file may be the only copy of someone's work. */
export function canTakePage(path: string): boolean {
  if (!statOf(dirname(path))?.isDirectory()) return false;
  const stats = statOf(path);
  if (!stats) return true;
  return stats.isFile() ? stats.size === 0 || isPageHtml(readFileSync(path, "utf8")) : !stats.isDirectory();
}

export function checkPagePath(path: string): void {
  checkOutputPath("--out", path);
  if (!canTakePage(path))
    throw new Problem(`--out would overwrite ${path}, which is not a review page. Name another file.`);
}
