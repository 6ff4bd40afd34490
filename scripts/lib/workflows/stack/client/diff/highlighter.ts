// A worker, so that a long file or a slow grammar never holds up the page.
import dockerfile from "highlight.js/lib/languages/dockerfile";
import { common, createLowlight } from "lowlight";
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

type Node = ReturnType<typeof lowlight.highlight>["children"][number];

function tokensOf({ language, text }: Question): Token[][] {
  if (!lowlight.registered(language)) return [];
  let line: Token[] = [];
  const lines = [line];
  const visit = (node: Node, scope: string): void => {
    if (node.type === "element")
      for (const child of node.children) visit(child, [node.properties.className].flat().join(" "));
    if (node.type !== "text") return;
    for (const [index, part] of node.value.split("\n").entries()) {
      if (index > 0) {
        line = [];
        lines.push(line);
      }
      if (part) line.push([(line.at(-1)?.[0] ?? 0) + part.length, scope]);
    }
  };
  for (const node of lowlight.highlight(language, text).children) visit(node, "");
  return lines;
}

addEventListener("message", ({ data }: MessageEvent<Question>) => {
  postMessage({ key: data.key, lines: tokensOf(data).map((line) => JSON.stringify(line)) } satisfies Answer);
});
