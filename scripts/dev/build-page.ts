import { build, type Metafile } from "esbuild";
import { packageRoot } from "../lib/system/installation.ts";

const REPORT = "scripts/lib/web/report";
const STACK = "scripts/lib/web/review";

/** The scripts and styles that are written into each HTML report and each review page. */
export async function buildPage(outdir: string): Promise<Metafile> {
  const { metafile } = await build({
    absWorkingDir: packageRoot,
    entryPoints: [
      { in: `${REPORT}/main.tsx`, out: "report-page" },
      { in: `${REPORT}/style/page.css`, out: "report-page" },
      { in: `${STACK}/main.tsx`, out: "stack-page" },
      { in: `${STACK}/style/page.css`, out: "stack-page" },
      { in: `${STACK}/diff/highlighter.ts`, out: "stack-highlighter" },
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
