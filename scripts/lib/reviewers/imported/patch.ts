import { parsePatch, type StructuredPatch } from "diff";
import type { Edit } from "../../../../schemas/records.ts";
import { applyReplacements } from "../../languages/text.ts";
import { Problem } from "../../system/errors.ts";
import { count } from "../../system/words.ts";
import { editOf } from "../../workspace/document.ts";
import { type Diagnostic, type ImportContext, OUTSIDE, projectPath } from "./diagnostic.ts";
import {
  findLines,
  type Hunk,
  leadingContext,
  newSide,
  oldSide,
  replacementOf,
  toHunk,
  withoutBom,
} from "./hunks.ts";

const NO_FILE = "/dev/null";
const PLAIN_FILE = "100644";

const diagnostic = (file: string, line: number, message: string, edits: Edit[]): Diagnostic => ({
  tool: "diff",
  file,
  line,
  sev: "low",
  message,
  edits,
});

function parse(text: string): StructuredPatch[] {
  if (text.includes("\r@@ ") && !text.includes("\n@@ "))
    throw new Problem("the diff is broken: its lines end in a carriage return alone. Make it again.");
  try {
    return parsePatch(text).filter(({ oldFileName }) => oldFileName !== undefined);
  } catch (error) {
    throw new Problem(`the diff is broken: ${(error as Error).message}. Make it again.`);
  }
}

/** Git's paths start at the root, behind `a/` and `b/` or its other one-letter prefixes, unless it was told not to. */
function pathsOf({ root }: ImportContext, patch: StructuredPatch): (string | undefined)[] {
  const { oldFileName: from = NO_FILE, newFileName: to = NO_FILE, isGit } = patch;
  const names = [from, to];
  const prefix = isGit ? /^[abciow]\// : /^[ab]\//;
  const hasPrefixes = from[0] !== to[0] && names.every((name) => name === NO_FILE || prefix.test(name));
  const folders = isGit ? [root, process.cwd()] : [process.cwd(), root];
  return names.map((name) =>
    name === NO_FILE ? NO_FILE : projectPath(root, hasPrefixes ? name.slice(2) : name, folders),
  );
}

function fromHunk({ tree, leaveOut }: ImportContext, file: string, hunk: Hunk): Diagnostic | undefined {
  const tally = (wanted: string): number => hunk.lines.filter(({ mark }) => mark === wanted).length;
  const message = `A hunk that removes ${count(tally("-"), "line")} and adds ${tally("+")}`;
  const document = tree.document(file);
  const replacement = document && replacementOf(document, hunk);
  if (replacement)
    return diagnostic(file, document.lines().lineAt(replacement.start), message, [
      editOf(file, document, replacement),
    ]);
  if (document && tally(" ") + tally("+") > 0 && findLines(document, newSide(hunk), hunk.line)) {
    leaveOut("hunks that are already applied", `${file}:${hunk.line}`);
    return undefined;
  }
  // An earlier patch in a series may yet write these lines. If none does, the gate calls the edit stale.
  const edit = { file, old_string: oldSide(hunk).join(""), new_string: newSide(hunk).join("") };
  return diagnostic(file, Math.max(1, hunk.line + leadingContext(hunk)), message, [edit]);
}

function fromMove(
  context: ImportContext,
  from: string,
  to: string,
  hunks: Hunk[],
  isCopy: boolean,
): Diagnostic[] {
  const document = context.tree.document(from);
  const replacements = hunks.map((hunk) => document && replacementOf(document, withoutBom(hunk)));
  if (!document || !replacements.every((replacement) => replacement !== undefined)) {
    context.leaveOut("renames and copies that do not fit the file", from);
    return [];
  }
  const moved = document.withText(applyReplacements(document.text, replacements));
  const creation = { file: to, old_string: null, new_string: moved.wholeText };
  if (isCopy) return [diagnostic(from, 1, `A copy to ${to}`, [creation])];
  const deletion = { file: from, old_string: document.text, new_string: null, file_hash: document.hash() };
  return [diagnostic(from, 1, `A rename to ${to}`, [creation, deletion])];
}

/** A file that has gained lines since the diff was made must not go with them. */
function fromDeletion({ tree, leaveOut }: ImportContext, file: string, hunks: Hunk[]): Diagnostic[] {
  const document = tree.document(file);
  const removed = hunks.map(withoutBom).flatMap(oldSide).join("");
  if (!document || document.text.replaceAll("\r\n", "\n") !== removed.replaceAll("\r\n", "\n")) {
    leaveOut("deletions of files that differ from the diff", file);
    return [];
  }
  const edit = { file, old_string: document.text, new_string: null, file_hash: document.hash() };
  return [diagnostic(file, 1, "A deleted file", [edit])];
}

function fromFilePatch(context: ImportContext, patch: StructuredPatch): Diagnostic[] {
  const { isBinary, isCreate, isDelete, isRename, isCopy = false, newMode = PLAIN_FILE, oldMode } = patch;
  const [from, to] = pathsOf(context, patch);
  const hunks = patch.hunks.map(toHunk).filter((hunk) => leadingContext(hunk) >= 0);
  // `diff -u a.js /tmp/a.js` and `diff -u a.js.orig a.js` both mean a.js.
  const named = [to, from].filter((path): path is string => path !== undefined && path !== NO_FILE);
  const fits = (path: string): boolean => {
    const document = context.tree.document(path);
    return document !== undefined && hunks.every((hunk) => replacementOf(document, withoutBom(hunk)));
  };
  const file = named.find(fits) ?? named[0];
  if (!file || isBinary) {
    context.leaveOut(file ? "binary files" : OUTSIDE, file ?? patch.newFileName ?? "");
    return [];
  }
  if (isDelete || to === NO_FILE) return fromDeletion(context, file, hunks);
  if (newMode !== PLAIN_FILE || oldMode) context.leaveOut("file modes", file);
  if (isCreate || from === NO_FILE) {
    const edit = { file, old_string: null, new_string: hunks.flatMap(newSide).join("") };
    return newMode.startsWith("100") ? [diagnostic(file, 1, "A new file", [edit])] : [];
  }
  if ((isRename || isCopy) && from && to) return fromMove(context, from, to, hunks, isCopy);
  if (hunks.length === 0 && !oldMode) context.leaveOut("files that the diff names but has no hunk for", file);
  return hunks.flatMap((hunk) => fromHunk(context, file, withoutBom(hunk)) ?? []);
}

/** Undefined when the text is no diff. */
export function fromPatch(text: string, context: ImportContext): Diagnostic[] | undefined {
  const patches = parse(text);
  return patches.length > 0 ? patches.flatMap((patch) => fromFilePatch(context, patch)) : undefined;
}
