import { build, type Metafile } from "esbuild";
import { packageRoot } from "../lib/system/installation.ts";

const CLIENT = "scripts/lib/reports/html/client";

/** The HTML report's script and styles, which are written into each report. */
export async function buildPage(outdir: string): Promise<Metafile> {
  const { metafile } = await build({
    absWorkingDir: packageRoot,
    entryPoints: [
      { in: `${CLIENT}/main.tsx`, out: "report-page" },
      { in: `${CLIENT}/style/page.css`, out: "report-page" },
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
