import { readdirSync } from "node:fs";
import { join } from "node:path";
import { CHECKOUT } from "../support/project.ts";

export const PAGES = [
  "README.md",
  ...readdirSync(join(CHECKOUT, "docs"), { recursive: true, encoding: "utf8" })
    .filter((name) => name.endsWith(".md"))
    .map((name) => `docs/${name}`),
];

const FENCED = /^( *)(`{3,}|~{3,})(\w*)[^\n]*\n(.*?)^\1\2$/gms;
const SHELLS = ["", "sh", "bash", "zsh", "shell"];
const END_OF_COMMAND = /(?<!\\|\||&&)\n/;
const COMMENT = /(^|\s+)# .*$/;

function commandsIn(language, body) {
  if (language === "console")
    return body
      .split(/^\$ /m)
      .slice(1)
      .map((part) => part.split(/\n(.*)/s))
      .map(([text, shown]) => ({ text, shown: shown.trim() }));
  if (!SHELLS.includes(language)) return [];
  const texts = body.split(END_OF_COMMAND).map((line) => line.replace(COMMENT, "").trim());
  return texts.filter(Boolean).map((text) => ({ text, shown: undefined }));
}

/** Each command of a page, with the number of its block and the output that the page shows for it. */
export const commandsOn = (markdown) =>
  [...markdown.matchAll(FENCED)].flatMap(([, , , language, body], block) =>
    commandsIn(language, body).map((command) => ({ ...command, block })),
  );
