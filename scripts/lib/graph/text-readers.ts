// A build or a test may open a source file and search its text.

import { posix } from "node:path";
import { Recent } from "../system/recent.ts";
import { literalPattern } from "../system/words.ts";
import { type CrossFileIndex, defineQuery } from "../workspace/index/cross-file.ts";
import { isProse, textWithUses, WORD } from "./mentions.ts";
import { filesNaming } from "./named-comments.ts";

const READS_TEXT = /\b(read(Text)?File(Sync)?|read_text|Bun\.file|open)\(|\?raw\b|\b(grep|sed|awk|cat) /;
const IMPORTED_PATH = /\b(from |import[ (]|require\()["'][^"'?\n]*["']/g;
/** A shell command that runs a file, such as `npx tsx cli.ts`. */
const RUN_PATH =
  /(?<!\\\r?\n)(^|&& |\$\()[ \t]*(npx )?(node|tsx|ts-node|bun|python3?) [\w./][\w./-]*(?![^\s)])/gm;
const PHRASE = /(["'`])((?:\\.|(?!\1)[^\\\n]){0,200})\1/g;
const SHORTEST_PHRASE = 4;
const CHARACTERS_KEPT = 4_000_000;
/** The regular expression in `/a/.exec(`, `.match(/a/` or `re.search("a"`. */
const PATTERN =
  /\/((?:\\.|[^/\\\n]){1,200})\/\w*\.(?:exec|test)\(|\.(?:match|matchAll|replace|replaceAll|toMatch)\(\/((?:\\.|[^/\\\n]){1,200})\/|\bre\.\w+\(\s*r?(["'])(.{1,200}?)\3/g;
/** Such a word joins the parts of a message, and is in nearly any file. */
const JOINING_WORD = /^[\s,]*(an?|and|at|by|on|or|the|to)[\s,]*$/;
const DATA_FILE = /\.(json[c5l]?|ndjson|[ct]sv)$/;
const COMMENT_LINE = /^[ \t]*(\/\/|\/?\*|#).*/gm;
const TAKES_ALL = /\b(createHash|hashlib|ast\.parse)\b/;

/** One large reader may be asked about hundreds of files. */
const stripped = new Recent<string, { text: string }>(CHARACTERS_KEPT);

/** Without the places that import or run a file, which do not read it as text. */
const withoutLoads = (text: string): string =>
  stripped.get(text, text.length, () => ({ text: text.replace(IMPORTED_PATH, "").replace(RUN_PATH, "") }))
    .text;

/** Whether a program or a script may read a file as text, to search, join or evaluate it. */
export function readsAsText(text: string, path: string): boolean {
  const name = new RegExp(`(?<![\\w.-])${literalPattern(posix.basename(path))}(?!\\w)`);
  return READS_TEXT.test(text) && name.test(withoutLoads(text));
}

/** Whether one line both reads and has the end of this path, so that no other file of that name is meant. */
const opens = (text: string, path: string): boolean =>
  text
    .split("\n")
    .filter((line) => READS_TEXT.test(line))
    .flatMap(phrasesIn)
    .some((phrase) => `/${path}`.endsWith(`/${phrase.replace(/^[./]+/, "")}`));

const phrasesIn = (text: string): string[] =>
  [...text.matchAll(PHRASE)]
    .map(([, , phrase = ""]) => phrase.replace(/\\(.)/g, (_, one) => (one === "n" ? "\n" : one)))
    .filter((phrase) => phrase.length >= SHORTEST_PHRASE && !JOINING_WORD.test(phrase));

/** Patterns from the repository are never run, so the longest word of each stands for it. */
const keywordsIn = (text: string): string[] =>
  [...text.matchAll(PATTERN)]
    .map(([, called, passed, , quoted]) => (called ?? passed ?? quoted ?? "").replace(/\\.|\[.*?\]/g, " "))
    .flatMap((pattern) => pattern.match(WORD)?.toSorted((a, b) => b.length - a.length)[0] ?? [])
    .filter(({ length }) => length >= SHORTEST_PHRASE);

const linesWhere = (text: string, isWanted: (line: string) => boolean): string =>
  text
    .split(/\n|\\n/)
    .filter(isWanted)
    .join("\n");

/** Empty for a file that reads no other. A large file may name hundreds, so it is searched only once. */
function textOfReader(index: CrossFileIndex, path: string): string {
  const text = isProse(path) ? "" : textWithUses(index, path);
  if (!READS_TEXT.test(text)) return "";
  return DATA_FILE.test(path) ? linesWhere(text, (line) => READS_TEXT.test(line)) : text;
}

/** The part of a reader's text that may be a program which reads this file. */
function programIn(reader: string, text: string, path: string): string {
  // Data can hold a command, as package.json's scripts do, but then one line has both the reading and the file.
  if (DATA_FILE.test(reader)) return linesWhere(text, (line) => readsAsText(line, path));
  // A header comment has the name of its own file.
  return posix.basename(reader) === posix.basename(path) ? text.replace(COMMENT_LINE, "") : text;
}

/** Each file that reads this one as text, with what it may look for there. */
export const textReadersOf = defineQuery("text-readers", (index, path: string) =>
  filesNaming(index, path).flatMap((reader) => {
    const text = programIn(reader, index.rememberOwn(textOfReader, reader), path);
    if (!readsAsText(text, path)) return [];
    const isCertain = opens(text, path);
    return {
      reader,
      phrases: phrasesIn(text),
      keywords: isCertain ? keywordsIn(text) : [],
      takesAll: isCertain && TAKES_ALL.test(text),
    };
  }),
);
