import { fileNaming } from "../../graph/named-comments.ts";
import { boundariesOf } from "../../languages/markers.ts";
import { type Comment, haveSameTree, type Source } from "../../languages/source.ts";
import { keepsDeadCode } from "../../rules/comments/dead-code.ts";
import { missingFrom } from "../../system/collections.ts";
import { clip } from "../../system/words.ts";
import type { Project } from "../../workspace/project.ts";
import type { ParsedChange } from "../grade.ts";
import { Hold } from "../hold.ts";
import type { Excuses } from "./surfaces.ts";

const QUOTED_LENGTH = 60;

const wordingOf = ({ body }: Comment): string => body.trim();

const hold = (what: string, comment: Comment): Hold =>
  new Hold("protected", `the edit ${what}: ${clip(wordingOf(comment), QUOTED_LENGTH)}`);

/** The lines of code that stand before the first of some comments, between each two, and after the last. */
function linesAround({ text }: Source, comments: readonly Comment[]): string[][] {
  return [0, ...comments.map(({ end }) => end)].map((start, index) =>
    text
      .slice(start, comments[index]?.start)
      .split("\n")
      .filter((line) => /\w/.test(line))
      .map((line) => line.replace(/\s+/g, "")),
  );
}

/** The first of the comments that changed places with another, or that a line of code has crossed. */
function movedAmong(before: Source, after: Source, wordings: ReadonlySet<string>): Comment | undefined {
  const among = ({ comments }: Source): Comment[] => comments.filter((one) => wordings.has(wordingOf(one)));
  const [old, current] = [among(before), among(after)];
  if (old.length === 0 || old.length !== current.length) return undefined;
  const swapped = old.find((comment, index) => wordingOf(comment) !== wordingOf(current[index] as Comment));
  if (swapped) return swapped;
  const [oldLines, newLines] = [linesAround(before, old), linesAround(after, current)];
  const gained = new Set(newLines.flatMap((lines, index) => missingFrom(oldLines[index] ?? [], lines)));
  const left = oldLines.findIndex((lines, index) =>
    missingFrom(newLines[index] ?? [], lines).some((line) => gained.has(line)),
  );
  return left < 0 ? undefined : old[Math.min(left, old.length - 1)];
}

/** The comments of which the new version has fewer. */
function lostComments(before: Source, after: Source): Comment[] {
  const lost = new Set(missingFrom(after.comments.map(wordingOf), before.comments.map(wordingOf)));
  return before.comments.filter((comment) => lost.has(wordingOf(comment)));
}

/** The rail for comments that hold code in place: another file names one, it marks a boundary, or it keeps dead code. */
export function checkAnchors(
  { index }: Project,
  { path, before, after }: ParsedChange,
  isBuiltIn: boolean,
  excuses: Excuses | undefined,
): Hold | undefined {
  if (!before || !after) return undefined;
  const counts = (comment: Comment): boolean => !excuses?.("directive", wordingOf(comment));
  const lost = lostComments(before, after).filter(counts);
  for (const comment of lost) {
    const reader = index.ask(fileNaming, path, comment.body);
    if (reader) return hold(`changes a comment that ${reader} quotes`, comment);
  }
  // Anyone else's edit is doubted for such a comment, and an approved card has settled what may go.
  const takesCode = isBuiltIn && !excuses && lost.length > 0 && !haveSameTree(before, after);
  const plea = takesCode && lost.find((comment) => keepsDeadCode(before, after, comment));
  if (plea) return hold("deletes dead code that a comment gives a reason to keep", plea);
  // No built-in fix reorders statements, which spares most runs the search of other files.
  const named = isBuiltIn ? [] : before.comments.filter(({ body }) => index.ask(fileNaming, path, body));
  const anchors = [...boundariesOf(before), ...named].filter(counts);
  const moved = movedAmong(before, after, new Set(anchors.map(wordingOf)));
  return moved && hold("moves code across a marker comment", moved);
}
