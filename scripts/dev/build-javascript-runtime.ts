import { join } from "node:path";
import { build } from "esbuild";
import { packageRoot } from "../lib/system/installation.ts";

/** The script that runs compared JavaScript, inside QuickJS. */
export async function buildJavaScriptRuntime(outdir: string): Promise<void> {
  await build({
    absWorkingDir: packageRoot,
    entryPoints: ["scripts/lib/gate/compared/javascript/runtime/main.ts"],
    outfile: join(outdir, "javascript-runtime.js"),
    globalName: "runtime",
    bundle: true,
    minify: true,
    platform: "neutral",
    format: "iife",
    target: "es2023",
    logLevel: "warning",
  });
}
