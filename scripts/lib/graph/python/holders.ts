import { literalPattern } from "../../system/words.ts";

export const has = (text: string, pattern: string): boolean => new RegExp(pattern).test(text);

/** The lines that have a word, each with the two words after it. A slow pattern need see no more. */
function linesAround(text: string, word: string): string {
  const rest = /([^\n]*)(?:\s+\w+){0,2}/y;
  const lines: string[] = [];
  for (let at = word ? text.indexOf(word) : -1; at >= 0; ) {
    rest.lastIndex = at;
    const [found = "", toLineEnd = ""] = rest.exec(text) ?? [];
    lines.push(text.slice(text.lastIndexOf("\n", at) + 1, at) + found);
    at = text.indexOf(word, at + toLineEnd.length + 1);
  }
  return lines.join("\n");
}

/** A pattern for the names under which a file may hold a module. */
export function holdersOf(text: string, module: string): string {
  const name = literalPattern(module);
  const aliases = new RegExp(
    `\\b${name}\\s+as\\s+(\\w+)|\\b(\\w+) ?= ?[^\\n=]{0,120}\\b${name}\\b(?!\\.(?!py\\b))`,
    "g",
  );
  const found = [...linesAround(text, module).matchAll(aliases)];
  return `(?:${[name, ...found.map(([, a, b]) => a ?? b)].join("|")})`;
}
