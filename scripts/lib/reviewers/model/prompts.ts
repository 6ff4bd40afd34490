import type { Finding } from "../../../../schemas/records.ts";
import type { Lines } from "../../languages/text.ts";
import { blocks, fenced } from "../../reports/markup.ts";
import { categoryName } from "../../reports/report.ts";
import { readReferenceText } from "../../system/installation.ts";
import { printable } from "../../system/terminal.ts";
import type { Tree } from "../../workspace/tree.ts";

const WINDOW_LINES = 20;
const WINDOW_LINE_LENGTH = 400;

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

/** A finding and the code around it, for another reviewer to judge. */
export function exhibitOf(tree: Tree, finding: Finding): string {
  const { file, line, cat, sev, smell, principle, refactoring, suggested } = finding;
  const record = {
    file,
    line,
    cat: `${cat} ${categoryName(cat)}`,
    sev,
    smell,
    principle,
    refactoring,
    suggested,
  };
  const lines = tree.document(file)?.lines();
  const [first, last] = [Math.max(1, line - WINDOW_LINES), Math.min(lines?.count ?? 0, line + WINDOW_LINES)];
  return blocks(
    fenced(JSON.stringify(record, null, 1), "json"),
    lines && numbered(lines, first, last, WINDOW_LINE_LENGTH),
  );
}
