import { posix } from "node:path";
import { type CrossFileIndex, defineQuery, type TableKind } from "./cross-file.ts";
import { isOwnOutput } from "./own-output.ts";
import { whyNeverInScope } from "./paths.ts";

export const WORD = /[\p{L}_$][\p{L}\p{N}_$]*/gu;
const MOST_NAMED = 50;

/** A saved report names the code that it finds unused, which must not make that code used. */
export function textWithUses(index: CrossFileIndex, path: string): string {
  const text = whyNeverInScope(path) === "a lockfile" ? "" : (index.searchable(path)?.text ?? "");
  return isOwnOutput(path, text) ? "" : text;
}

const filesByWord: TableKind<string, { path: string }> = {
  searchesHidden: true,
  rowsOf(index, path) {
    const row = { path };
    return [...new Set(textWithUses(index, path).match(WORD))].map((word) => [word, row]);
  },
  compare: (a, b) => Number(a.path > b.path) - Number(a.path < b.path),
};

/**
 * The other text files that have every one of these words, in code, strings or prose. Null when
 * there are too many to tell apart, when some files cannot be searched, or when a hidden file has the words:
 * callers can neither parse nor quote one.
 */
export const filesMentioning = defineQuery("mentions", (index, except: string, words: string[]) => {
  if (index.isPartial()) return null;
  const sieve = index.havingWords(words);
  const [rarest = [], ...others] = words
    .map((word) => index.lookUp(filesByWord, word, sieve))
    .sort((a, b) => a.length - b.length);
  const paths = rarest.filter((row) => row.path !== except && others.every((rows) => rows.includes(row)));
  const isHidden = paths.some(({ path }) => index.hidden().documents.has(path));
  return isHidden || paths.length > MOST_NAMED ? null : paths.map(({ path }) => path);
});

/** Whether a test that mounts this Vue component may read one of its top-level names from the `vm`. */
export const mayBeReadFromVm = defineQuery("read-from-vm", (index, path: string, name: string) => {
  const [stem = ""] = posix.basename(path).match(WORD) ?? [];
  return filesMentioning.answer(index, path, [name, "vm", stem])?.length !== 0;
});

/** Each line of another file that has this word. Null when the files are too many to tell apart. */
export const linesMentioning = defineQuery(
  "mentioning-lines",
  (index, except: string, word: string) =>
    filesMentioning
      .answer(index, except, [word])
      ?.flatMap((file) =>
        (index.tree.document(file)?.text.split(/\r?\n/) ?? []).flatMap((text, at) =>
          text.includes(word) && text.match(WORD)?.includes(word) ? { file, line: at + 1, text } : [],
        ),
      ) ?? null,
);
