import { readFileSync, statSync } from "node:fs";
import { Finding } from "../../../../schemas/records.ts";
import { Problem } from "../../system/errors.ts";
import { checkOutputPath } from "../../system/output.ts";

function isFinding(line: string): boolean {
  try {
    return Finding.safeParse(JSON.parse(line)).success;
  } catch {
    return false;
  }
}

/** `--notes` reads like a switch, so the path after it may be one that the user meant to clean. */
export function checkNotesPath(path: string): void {
  checkOutputPath("--notes", path);
  // Under /dev it is a stream, even when that leads to a file.
  if (path.startsWith("/dev/") || !statSync(path, { throwIfNoEntry: false })?.isFile()) return;
  const [firstLine = ""] = readFileSync(path, "utf8").trim().split("\n", 1);
  if (firstLine !== "" && !isFinding(firstLine))
    throw new Problem(
      `--notes would overwrite ${path}, which holds something other than notes. Name another.`,
    );
}
