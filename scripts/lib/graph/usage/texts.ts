// Files that are not parsed can still use code: settings, templates, notebooks, and what git ignores.

import { areOfOneFamily } from "../../languages/registry.ts";
import { memoize } from "../../system/collections.ts";
import { literalPattern } from "../../system/words.ts";
import type { Document } from "../../workspace/document.ts";
import type { CrossFileIndex } from "../../workspace/index/cross-file.ts";
import { isDeclarationFile, isManifest } from "../../workspace/paths.ts";
import { hasWord, isProse, textWithUses } from "../mentions.ts";

/** These repeat the project's own names without using them. */
const DERIVED =
  /(^|\/)(dist|coverage|htmlcov|node_modules)\/|\.(map|log|snap|patch|diff|tsbuildinfo|svg)$|(^|\/)CHANGELOG[^/]*$/;

export interface Text {
  path: string;
  text: string;
  /** `code` is in the language that is asked about, and its facts can be had. */
  kind: "code" | "prose" | "other";
}

const searchedPaths = (index: CrossFileIndex): string[] =>
  [...index.tree.paths(), ...index.hidden().documents.keys()].filter((path) => !DERIVED.test(path));

export const allPaths = (index: CrossFileIndex): string[] => index.remember(searchedPaths, "");

function kindOfText(index: CrossFileIndex, path: string, sibling: string): Text["kind"] {
  if (isProse(path)) return "prose";
  const isCode = areOfOneFamily(path, sibling) && !isDeclarationFile(path);
  return isCode && !index.eligibility.whyIneligible(path) ? "code" : "other";
}

const JSON_STRING = /"[^"\\\n]*(?:\\.[^"\\\n]*)*"/g;
const SENTENCE = /\b(the|and|that|with|to|for) [a-z]+ [a-z]|( [a-z]+,?){6} |\\n\\n/;

/** JSON may hold prose, such as a description or a list of things to do, which uses nothing that it names. */
const withoutSentences = memoize(({ text }: Document): string =>
  text.replace(JSON_STRING, (string) => (SENTENCE.test(string) ? '""' : string)),
);

function searchedText(index: CrossFileIndex, path: string): string {
  const text = textWithUses(index, path);
  const data = text && path.endsWith(".json") && !isManifest(path) && index.searchable(path);
  return data ? withoutSentences(data) : text;
}

/** The files other than `about` that have a word. */
export function* textsHaving(
  index: CrossFileIndex,
  about: string,
  word: string,
  among: readonly string[] = allPaths(index),
): Generator<Text> {
  const mayHave = index.havingWords([word]);
  for (const path of among) {
    const text = path !== about && mayHave(path) ? searchedText(index, path) : "";
    if (hasWord(text, word)) yield { path, text, kind: kindOfText(index, path, about) };
  }
}

const COMMENT = /^\s*(\/\/|\/?\*|#(?!!))/;

/** The lines that have some text or match a pattern, except those that are comments. */
export function linesHaving(text: string, part: string | RegExp): string[] {
  const pattern = new RegExp(typeof part === "string" ? literalPattern(part) : part, "g");
  const lines: string[] = [];
  for (let match = pattern.exec(text); match; match = pattern.exec(text)) {
    pattern.lastIndex = text.indexOf("\n", match.index) + 1 || text.length;
    lines.push(text.slice(text.lastIndexOf("\n", match.index) + 1, pattern.lastIndex));
  }
  return lines.filter((line) => !COMMENT.test(line));
}

/** What may be a path or a dotted name, and the text before it in its line. */
export interface Mention {
  token: string;
  before: string;
}

/** The runs of characters around each place where a line has a word, as far as they could be one path or dotted name. */
export function tokensAround(line: string, word: string): Mention[] {
  return [...line.matchAll(/[\p{L}\p{N}_$@./:-]+/gu)]
    .filter(([token]) => token.includes(word))
    .map(({ 0: token, index }) => ({ token, before: line.slice(Math.max(index - 200, 0), index) }));
}
