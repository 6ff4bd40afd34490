import { build, type Metafile } from "esbuild";
import { packageRoot } from "../lib/system/installation.ts";

const CLIENT = "scripts/lib/workflows/stack/client";

/** The review page's script, worker and styles, which `stack page` writes into each page. */
export async function buildPage(outdir: string): Promise<Metafile> {
  const { metafile } = await build({
    absWorkingDir: packageRoot,
    entryPoints: [
      { in: `${CLIENT}/main.tsx`, out: "stack-page" },
      { in: `${CLIENT}/style/page.css`, out: "stack-page" },
      { in: `${CLIENT}/diff/highlighter.ts`, out: "stack-highlighter" },
    ],
    outdir,
    bundle: true,
    minify: true,
    metafile: true,
    target: ["chrome123", "firefox120", "safari17.5"],
    logLevel: "warning",
  });
  return metafile;
}
