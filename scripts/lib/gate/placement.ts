import type { Edit } from "../../../schemas/records.ts";
import { Skipped } from "../languages/source.ts";
import { byStart, type Replacement } from "../languages/text.ts";
import { groupBy } from "../system/collections.ts";
import type { Document } from "../workspace/document.ts";
import { type Draft, draftOf, type Tree } from "../workspace/tree.ts";
import { Hold } from "./hold.ts";

/** A finding's edits to one file, located in the text that the file has now. */
export interface Placement {
  path: string;
  before: Document | undefined;
  replacements: Replacement[];
  deletesFile: boolean;
}

const toCrlf = (text: string): string => text.replace(/\r?\n/g, "\r\n");

/** Models and diffs speak LF whatever the file has. What is written follows the text that it replaces. */
function inLineEndsOf(document: Document, { start, end, text }: Replacement): Replacement {
  const replaced = document.text.slice(start, end);
  const usesCrlf = !/(?<!\r)\n/.test(replaced) && document.lines().breakAt(start) === "\r\n";
  return { start, end, text: usesCrlf && !text.includes("\r\n") ? toCrlf(text) : text };
}

function search({ text }: Document, file: string, old: string): { start: number; end: number } | Hold {
  const wanted = text.includes(old) ? old : toCrlf(old);
  const start = text.indexOf(wanted);
  if (start < 0) return new Hold("stale", `the text to replace is not in ${file}`);
  const isUnique = text === "" || text.indexOf(wanted, start + 1) < 0;
  if (!isUnique)
    return new Hold(
      "ambiguous",
      `the text to replace is in ${file} more than once; add context or an offset`,
    );
  return { start, end: start + wanted.length };
}

function locate(tree: Tree, document: Document, edit: Edit): Replacement | Hold {
  const { file, old_string: old, offset, file_hash: hash } = edit;
  const text = edit.new_string ?? "";
  if (old === null) return new Hold("stale", `${file} exists already`);
  if (hash !== undefined && !tree.hasHad(file, hash))
    return new Hold("stale", `${file} has changed since it was reviewed`);
  if (offset !== undefined) {
    const span = tree.follow(file, { start: offset, end: offset + old.length }, hash);
    if (!span) return new Hold("overlap", "an earlier edit changed the same text; review the file again");
    const isThere = span.end <= document.text.length && document.text.startsWith(old, span.start);
    if (isThere) return inLineEndsOf(document, { ...span, text });
  }
  const span = search(document, file, old);
  return span instanceof Hold ? span : inLineEndsOf(document, { ...span, text });
}

function placeInFile(tree: Tree, path: string, edits: Edit[]): Placement | Hold {
  const before = tree.document(path);
  const deletesFile = edits.some((edit) => edit.new_string === null);
  const createsFile = edits.some((edit) => edit.old_string === null);
  if ((deletesFile || createsFile) && edits.length > 1) {
    return new Hold("ambiguous", `an edit that creates or deletes ${path} must be the only one to it`);
  }
  const contents = tree.read(path);
  if (contents instanceof Skipped) return new Hold("ineligible", `${path} is ${contents.reason}`);
  if (!before) {
    if (!createsFile) return new Hold("stale", `${path} does not exist`);
    return {
      path,
      before,
      deletesFile,
      replacements: [{ start: 0, end: 0, text: edits[0]?.new_string ?? "" }],
    };
  }
  const replacements: Replacement[] = [];
  for (const edit of edits) {
    const replacement = locate(tree, before, edit);
    if (replacement instanceof Hold) return replacement;
    replacements.push(replacement);
  }
  replacements.sort(byStart);
  const overlap = replacements.some(({ start }, index) => start < (replacements[index - 1]?.end ?? 0));
  if (overlap) return new Hold("ambiguous", `two of the edits to ${path} overlap`);
  return { path, before, replacements, deletesFile };
}

/** Locates all of a finding's edits, or says why one of them cannot be. */
export function place(tree: Tree, edits: readonly Edit[]): Placement[] | Hold {
  const placements = [...groupBy(edits, ({ file }) => file)].map(([path, own]) =>
    placeInFile(tree, path, own),
  );
  return placements.find((placement) => placement instanceof Hold) ?? (placements as Placement[]);
}

export function toDraft({ path, before, replacements, deletesFile }: Placement): Draft {
  if (!deletesFile) return draftOf(path, before, replacements);
  return {
    path,
    before,
    after: undefined,
    replacements: [{ start: 0, end: before?.text.length ?? 0, text: "" }],
  };
}
