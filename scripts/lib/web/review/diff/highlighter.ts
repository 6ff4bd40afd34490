// A worker, so that a long file or a slow grammar never holds up the page.
import dockerfile from "highlight.js/lib/languages/dockerfile";
import { common, createLowlight } from "lowlight";
import { scopedLines } from "../../../reports/scoped-lines.ts";
import type { Token } from "./pieces.ts";

export interface Question {
  key: string;
  language: string;
  text: string;
}

export interface Answer {
  key: string;
  /** The JSON of each line's tokens: strings cross to the page many times faster than objects do. */
  lines: string[];
}

const lowlight = createLowlight({ ...common, dockerfile });
lowlight.registerAlias({ xml: ["vue", "svelte", "astro"], json: ["jsonl", "json5"] });

function tokensOf({ language, text }: Question): Token[][] {
  if (!lowlight.registered(language)) return [];
  return scopedLines(lowlight.highlight(language, text)).map((line) => {
    let end = 0;
    return line.map(([part, scope]): Token => {
      end += part.length;
      return [end, scope];
    });
  });
}

addEventListener("message", ({ data }: MessageEvent<Question>) => {
  postMessage({ key: data.key, lines: tokensOf(data).map((line) => JSON.stringify(line)) } satisfies Answer);
});
