import { posix } from "node:path";
import { isOwnOutput } from "../workspace/eligibility/own-output.ts";
import { type CrossFileIndex, defineQuery } from "../workspace/index/cross-file.ts";
import { whyNeverInScope } from "../workspace/paths.ts";

export const WORD = /[\p{L}_$][\p{L}\p{N}_$]*/gu;
const MOST_NAMED = 50;
const PROSE =
  /\.(mdx?|mdc|markdown|rst|txt|adoc|log|snap|patch|diff|map)$|(^|\/)(CHANGELOG|README|LICENSE)$/i;

export const isProse = (path: string): boolean => PROSE.test(path);

/** A saved report names the code that it finds unused, which must not make that code used. */
export function textWithUses(index: CrossFileIndex, path: string): string {
  const text = whyNeverInScope(path) === "a lockfile" ? "" : (index.searchable(path)?.text ?? "");
  return isOwnOutput(path, text) ? "" : text;
}

const STARTS_WORD = /(?<![\p{L}_$]\p{N}*)/uy;
const ENDS_WORD = /(?![\p{L}\p{N}_$])/uy;

export function hasWord(text: string, word: string): boolean {
  const isAt = (edge: RegExp, at: number): boolean => {
    edge.lastIndex = at;
    return edge.test(text);
  };
  for (let at = word ? text.indexOf(word) : -1; at >= 0; at = text.indexOf(word, at + 1))
    if (isAt(ENDS_WORD, at + word.length) && isAt(STARTS_WORD, at)) return true;
  return false;
}

/** Whether a file other than `except` has all of the words. */
function mentionTest(
  index: CrossFileIndex,
  except: string,
  words: readonly string[],
): (path: string) => boolean {
  const mayHave = index.havingWords(words);
  return (path) =>
    path !== except && mayHave(path) && words.every((word) => hasWord(textWithUses(index, path), word));
}

const mayBeMentionedUnseen = (index: CrossFileIndex, mentions: (path: string) => boolean): boolean =>
  index.isPartial() || [...index.hidden().documents.keys()].some(mentions);

/** Whether another text file has every one of these words. Also true when some files cannot be searched. */
export const isMentioned = defineQuery("is-mentioned", (index, except: string, words: string[]) => {
  const mentions = mentionTest(index, except, words);
  return index.tree.paths().some(mentions) || mayBeMentionedUnseen(index, mentions);
});

/**
 * The other text files that have every one of these words, in code, strings or prose. Null when
 * there are too many to tell apart, when some files cannot be searched, or when a hidden file has the words:
 * callers can neither parse nor quote one.
 */
export const filesMentioning = defineQuery("mentions", (index, except: string, words: string[]) => {
  const mentions = mentionTest(index, except, words);
  if (mayBeMentionedUnseen(index, mentions)) return null;
  const paths: string[] = [];
  for (const path of index.tree.paths()) if (mentions(path) && paths.push(path) > MOST_NAMED) return null;
  return paths;
});

/** Whether a test that mounts this Vue component may read one of its top-level names from the `vm`. */
export const mayBeReadFromVm = defineQuery("read-from-vm", (index, path: string, name: string) => {
  const [stem = ""] = posix.basename(path).match(WORD) ?? [];
  return isMentioned.answer(index, path, [name, "vm", stem]);
});

/** Each line of another file that has this word. Null when the files are too many to tell apart. */
export const linesMentioning = defineQuery(
  "mentioning-lines",
  (index, except: string, word: string) =>
    filesMentioning
      .answer(index, except, [word])
      ?.flatMap((file) =>
        (index.tree.document(file)?.text.split(/\r?\n/) ?? []).flatMap((text, at) =>
          hasWord(text, word) ? { file, line: at + 1, text } : [],
        ),
      ) ?? null,
);
