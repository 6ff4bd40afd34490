import { cpSync } from "node:fs";
import { join } from "node:path";
import { build } from "esbuild";
import { packageRoot } from "../lib/system/installation.ts";

const SOURCE = join(packageRoot, "scripts/lib/gate/compared/python");

/** The process that runs compared Python, and the Python that it runs it with. */
export async function buildPythonSandbox(outdir: string): Promise<void> {
  const folder = join(outdir, "python-sandbox");
  await build({
    entryPoints: [join(SOURCE, "child.ts")],
    outfile: join(folder, "child.mjs"),
    bundle: true,
    format: "esm",
    platform: "node",
    target: "node20.19",
    logLevel: "warning",
  });
  cpSync(join(SOURCE, "runtime"), folder, {
    recursive: true,
    filter: (path) => !path.includes("__pycache__"),
  });
}
