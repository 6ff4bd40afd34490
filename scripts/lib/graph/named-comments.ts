// A manual cuts a snippet out of a file at a comment, and a script inserts code at one. Such a comment can
// read like any narration, so only the other file shows that it matters.
import { memoize } from "../system/collections.ts";
import type { Document } from "../workspace/document.ts";
import { type CrossFileIndex, defineQuery, type TableKind } from "../workspace/index/cross-file.ts";
import { textWithUses } from "./mentions.ts";

/** A string or a pattern that holds one comment, as `"// Add routes\n"` or sed's `/^# Set up/` does. */
const QUOTED_COMMENT =
  /(["'`/])(?:[ (^*+]|\\[nst]){0,16}(?:#|\\?\/\\?[/*]|\\\/\\\*) ?(\w[^\n]{2,120}?)(?:[ )$]|\\n|\\?\*\\?\/){0,6}\1/g;
/** An option of an include, as in `:start-after: Set up` or `end="Tear down"`. A part of a comment will do. */
const INCLUDE_OPTIONS = [
  /[-_](?:after|before|at)(?<=\b(?:start|end)[-_](?:after|before|at))(?::|[ ]?=) *(.+)/g,
  /=(?=["'])(?<=\b(?:start|end|from|to|after|before)=)("[^"\n]+"|'[^'\n]+')/g,
];
const QUOTED_PHRASE = /(["'`/])\^?(\w[^"'`/\n]{2,120})(?=\1)/g;
/** Looking for the extension first is five times faster. */
const SOURCE_FILE_NAME = /\.(?:pyi?|[cm]?[jt]sx?|vue|svelte|go|rs|java)\b(?<=([\w-]{1,80}\.\w+))/g;
/** These quote code to record or to change it, and do not depend on it. */
const RECORD = /\.(jsonl|sarif|diff|patch|map|log)$/;
const SHORTEST_PART = 4;

interface Row {
  path: string;
}

/** A comment's words, without the quotes, escapes and comment markers that another file may put around them. */
const bare = (text: string): string =>
  text
    .replace(/\\s[*+]?/g, " ")
    .replaceAll("\\", "")
    .replace(/^[\s"'#/*]+|[\s"'*/]+$/g, "")
    .replace(/\s+/g, " ");

function textOf(index: CrossFileIndex, path: string): string {
  const text = RECORD.test(path) ? "" : textWithUses(index, path);
  return text.includes('"old_string"') ? "" : text;
}

const captured = (text: string, pattern: RegExp): string[] =>
  [...text.matchAll(pattern)].map((match) => bare(match.findLast(Boolean) ?? ""));

const rowsFor = (keys: readonly string[], path: string): [string, Row][] =>
  [...new Set(keys)].map((key) => [key, { path }]);

const byQuotedComment: TableKind<string, Row> = {
  rowsOf: (index, path) => rowsFor(captured(textOf(index, path), QUOTED_COMMENT), path),
};

const byFileName: TableKind<string, Row> = {
  rowsOf: (index, path) => rowsFor(captured(textOf(index, path), SOURCE_FILE_NAME), path),
};

/** The other files that have this one's name, with its extension. */
export function filesNaming(index: CrossFileIndex, path: string): string[] {
  const name = captured(path, SOURCE_FILE_NAME).at(-1) ?? "";
  return index
    .lookUp(byFileName, name)
    .map((row) => row.path)
    .filter((other) => other !== path);
}

const partsIn = memoize(({ text }: Document): string[] =>
  [...INCLUDE_OPTIONS, QUOTED_COMMENT]
    .flatMap((pattern) => captured(text, pattern))
    .filter(({ length }) => length >= SHORTEST_PART),
);

const phrasesIn = memoize(
  ({ text }: Document) => new Set(captured(text, QUOTED_PHRASE).filter((phrase) => phrase.includes(" "))),
);

/**
 * Another file that names a comment of this one. It quotes the comment with its marker, or else it names this
 * file and quotes the words. A file that only has the same comment does not count.
 */
export const fileNaming = defineQuery("naming-comment", (index, path: string, comment: string) => {
  const wording = bare(comment);
  if (!wording) return undefined;
  const anchorsOnIt = (other: string): boolean => {
    const document = index.tree.document(other);
    if (!document) return false;
    return phrasesIn(document).has(wording) || partsIn(document).some((part) => wording.includes(part));
  };
  return (
    index.lookUp(byQuotedComment, wording).find((row) => row.path !== path)?.path ??
    filesNaming(index, path).find(anchorsOnIt)
  );
});
