import { spawnSync } from "node:child_process";

/**
 * Gives each staged file the extended attributes and access control list of the file that it will replace.
 * Node has no call for those, so this takes GNU's `cp`, and does nothing where there is none.
 */
export function copyAttributes(pairs: readonly (readonly [from: string, to: string])[]): void {
  if (process.platform !== "linux" || pairs.length === 0) return;
  const copy = ["cp", "--attributes-only", "--preserve=mode,xattr", "--"];
  spawnSync("xargs", ["-0", "-n", "2", ...copy], { input: pairs.flat().join("\0") });
}
