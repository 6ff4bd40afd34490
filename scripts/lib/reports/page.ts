import { createHash } from "node:crypto";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { Problem } from "../system/errors.ts";
import { packageRoot } from "../system/installation.ts";

export interface Page {
  title: string;
  /** The name that its script and styles have in `dist/`. */
  bundle: string;
  /** What the script reads, by the id of the element that holds it. */
  data: Record<string, unknown>;
  /** The directives of its policy that let it do more than run and draw. */
  allows?: string[];
}

export function bundled(name: string): string {
  const path = join(packageRoot, "dist", name);
  if (!existsSync(path))
    throw new Problem(`${path} is missing. Run \`npm run build\`, or reinstall Tidyline.`);
  return readFileSync(path, "utf8");
}

const hashOf = (text: string): string => `'sha256-${createHash("sha256").update(text).digest("base64")}'`;

const asText = (text: string): string => text.replace(/[&<>]/g, (mark) => `&#${mark.charCodeAt(0)};`);

/** With no `<`, nothing in it can end its element. */
const asJson = ([id, value]: [string, unknown]): string =>
  `<script id="${id}" type="application/json">${JSON.stringify(value).replaceAll("<", "\\u003c")}</script>`;

/** A page in one file. Its policy lets nothing run or load but what is written here. */
export function selfContainedPage({ title, bundle, data, allows = [] }: Page): string {
  const [script, style] = [bundled(`${bundle}.js`), bundled(`${bundle}.css`)];
  const policy = [
    "default-src 'none'",
    `script-src ${hashOf(script)}`,
    `style-src ${hashOf(style)}`,
    "img-src data:",
    "base-uri 'none'",
    "form-action 'none'",
    ...allows,
  ];
  return `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${policy.join("; ")}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="referrer" content="no-referrer">
<title>${asText(title)}</title>
<link rel="icon" href="data:,">
<style>${style}</style>
<div id="app"></div>
<noscript>This page needs JavaScript.</noscript>
${Object.entries(data).map(asJson).join("\n")}
<script>${script}</script>
</html>
`;
}
