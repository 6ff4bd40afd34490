import { createRequire } from "node:module";
import { join } from "node:path";
import { requireExternal } from "../../system/installation.ts";

/** The native compiler that ships with Tidyline. */
export function executable(): string {
  const { platform, arch } = process;
  const name = `@typescript/typescript-${platform}-${arch}`;
  try {
    const manifest = createRequire(requireExternal.resolve("typescript")).resolve(`${name}/package.json`);
    return join(manifest, "../lib/tsc");
  } catch {
    throw new Error(`${name} is missing; reinstall Tidyline with its optional dependencies`);
  }
}
