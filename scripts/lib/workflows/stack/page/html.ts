import { createHash } from "node:crypto";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { Problem } from "../../../system/errors.ts";
import { packageRoot } from "../../../system/installation.ts";
import type { Embedded } from "./data.ts";

function bundled(name: string): string {
  const path = join(packageRoot, "dist", name);
  if (!existsSync(path))
    throw new Problem(`${path} is missing. Run \`npm run build\`, or reinstall Tidyline.`);
  return readFileSync(path, "utf8");
}

const hashOf = (text: string): string => `'sha256-${createHash("sha256").update(text).digest("base64")}'`;

const asText = (text: string): string => text.replace(/[&<>]/g, (mark) => `&#${mark.charCodeAt(0)};`);

/** With no `<`, nothing in it can end its element. */
const asJson = (value: unknown): string => JSON.stringify(value).replaceAll("<", "\\u003c");

/** The whole page. Its policy lets nothing run or load but what is written here. */
export function pageHtml(embedded: Embedded): string {
  const [script, style] = [bundled("stack-page.js"), bundled("stack-page.css")];
  const policy = [
    "default-src 'none'",
    `script-src ${hashOf(script)}`,
    `style-src ${hashOf(style)}`,
    "worker-src blob:",
    "img-src data:",
    `connect-src ${embedded.isServed ? "'self'" : "'none'"}`,
    "base-uri 'none'",
    "form-action 'none'",
  ];
  return `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${policy.join("; ")}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="referrer" content="no-referrer">
<title>${asText(embedded.page.title)}</title>
<link rel="icon" href="data:,">
<style>${style}</style>
<div id="app"></div>
<noscript>This page needs JavaScript.</noscript>
<script id="data" type="application/json">${asJson(embedded)}</script>
<script id="highlighter" type="application/json">${asJson(bundled("stack-highlighter.js"))}</script>
<script>${script}</script>
</html>
`;
}
