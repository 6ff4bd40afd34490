import { printable } from "../system/terminal.ts";

const longestRun = (text: string): number =>
  (text.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 0);

const BREAK = /[\r\n]/;

const oneLine = (text: string): string =>
  printable(BREAK.test(text) ? text.replace(/\s+/g, (blanks) => (BREAK.test(blanks) ? " " : blanks)) : text);

export function inlineCode(text: string): string {
  const ticks = "`".repeat(longestRun(text) + 1);
  const padding = /^[` ]|[` ]$/.test(text) ? " " : "";
  return ticks + padding + oneLine(text) + padding + ticks;
}

/** One line that reads as text in Markdown. Only its `code spans` keep their meaning. */
export function prose(text: string): string {
  const escaped = oneLine(text).replace(/(?<!`)`[^`]+`(?!`)|[\\`*_[\]<>&|~$]/g, (found) =>
    found.length > 1 ? found : `\\${found}`,
  );
  return escaped
    .trim()
    .replace(/^[#+=-]/, "\\$&")
    .replace(/^(\d+)([.)] )/, "$1\\$2");
}

/** The fence is longer than any run of backticks inside, so the text cannot close it. */
export function fenced(text: string, language = ""): string {
  const fence = "`".repeat(Math.max(3, longestRun(text) + 1));
  return [fence + language, text.replace(/\n$/, ""), fence].join("\n");
}

export const codeBlock = (code: string, language = ""): string =>
  fenced(code.split(/\r?\n/).map(printable).join("\n"), language);

export function table(header: string[], rows: (string | number)[][]): string {
  const line = (cells: (string | number)[]): string =>
    `| ${cells.map((cell) => String(cell).replace(/(?<!\\)\|/g, "\\|")).join(" | ")} |`;
  return [line(header), line(header.map(() => "---")), ...rows.map(line)].join("\n");
}

/** Joins blocks with blank lines, leaving out the empty ones. */
export const blocks = (...parts: (string | false | undefined | string[])[]): string =>
  parts.flat().filter(Boolean).join("\n\n");

/** A labelled item of a list; text of several lines is code, and goes in a fence. */
export function item(label: string, text: string): string {
  if (!text.includes("\n")) return `- **${label}:** ${prose(text)}`;
  return `- **${label}:**\n\n${codeBlock(text).replace(/^/gm, "  ")}\n`;
}
