import type { Lines } from "../../languages/text.ts";
import { blocks, fenced } from "../../reports/markup.ts";
import { readReferenceText } from "../../system/installation.ts";
import { printable } from "../../system/terminal.ts";

export const promptFor = (name: string): string => readReferenceText(`prompts/${name}.md`);

export const section = (title: string, ...parts: (string | string[])[]): string =>
  blocks(`--- ${title} ---`, ...parts);

export const fileHeading = (path: string, remark = ""): string =>
  `### ${printable(path)}${remark && ` (${remark})`}`;

export function numbered(lines: Lines, first = 1, last = lines.count, longest = Infinity): string {
  const numbers = Array.from({ length: Math.max(0, last - first + 1) }, (_, index) => first + index);
  return fenced(
    numbers.map((line) => `${line}| ${lines.textOf(line).slice(0, longest).toWellFormed()}`).join("\n"),
  );
}
