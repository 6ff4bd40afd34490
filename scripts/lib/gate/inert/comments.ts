import type { Finding } from "../../../../schemas/records.ts";
import { type Construct, constructAfter, ofKind } from "../../languages/outline.ts";
import { followsRenaming } from "../../languages/renames.ts";
import { type Comment, haveSameTree, type Source } from "../../languages/source.ts";
import { contains, differingSpans, overlapping, type Span } from "../../languages/text.ts";
import { tokensIn } from "../../languages/tokens.ts";
import { type CommentBlock, commentBlocks, mayRemove, toBlock } from "../../rules/comments/blocks.ts";
import { mayBeCode } from "../../rules/comments/code-like.ts";
import { keepsDeadCode } from "../../rules/comments/dead-code.ts";
import { showsResultOrShape } from "../../rules/comments/illustration.ts";
import { isJsxComment } from "../../rules/comments/jsx.ts";
import { sequenceOf } from "../../rules/comments/numbering.ts";
import { sentencesOf, substanceOf } from "../../rules/comments/substance.ts";
import { hasTrait } from "../../rules/traits.ts";
import { memoize, missingFrom } from "../../system/collections.ts";
import { clip } from "../../system/words.ts";
import type { Grading } from "../grading.ts";
import { changedTokens } from "../sharpness/changed-tokens.ts";
import { changedDocstring } from "./docstrings.ts";

const QUOTED_LENGTH = 60;

const DELETES_COMMENT = "it deletes a comment that";
const CHANGES_DOCSTRING = "it changes the docstring of";

/** Whether a held edit's reason is one that no test could answer. */
export const isDoubtAboutComments = (reason: string): boolean =>
  reason.includes(DELETES_COMMENT) || reason.includes(CHANGES_DOCSTRING);

const wordingOf = ({ body }: Comment): string => body.trim().replace(/\s+/g, " ");

const deletes = (what: string, text: string): string =>
  `${DELETES_COMMENT} ${what}: "${clip(text, QUOTED_LENGTH)}"`;

/** Every comment, as a reader groups them. One that shares its line with code is a block by itself. */
const blocksOf = memoize((source: Source): CommentBlock[] => {
  const standing = commentBlocks(source);
  const others = source.comments.filter((comment) => overlapping(standing, comment).length === 0);
  return [...standing, ...others.map((comment) => toBlock([comment]))];
});

/** Whether a comment is still in its place, with the name that the edit has changed. */
function isRenamed(before: Source, after: Source, comment: Comment): boolean {
  const areAsMany = before.comments.length === after.comments.length;
  const successor = areAsMany && after.comments[before.comments.indexOf(comment)];
  return successor ? followsRenaming(before, after, wordingOf(comment), wordingOf(successor)) : false;
}

/** Whether a comment is now in a new function, which the function that had it calls. */
function isShared(before: Source, after: Source, comment: Comment): boolean {
  const around = (source: Source, span: Span): Construct[] =>
    ofKind(source.outline(), "function").filter((one) => one.name !== undefined && contains(one, span));
  const named = (source: Source, name: string | undefined): Construct[] =>
    ofKind(source.outline(), "function").filter((one) => one.name === name);
  const copies = after.comments.filter((copy) => wordingOf(copy) === wordingOf(comment));
  const homes = copies
    .flatMap((copy) => around(after, copy))
    .filter(({ name }) => named(before, name).length === 0);
  return homes.some(({ name = "" }) =>
    around(before, comment)
      .slice(-1)
      .flatMap((owner) => named(after, owner.name))
      .some((caller) => tokensIn(after, caller).some(({ text }) => text === name.replace("#", ""))),
  );
}

/** The comments whose wording is gone, other than the built-in rules' noise and those that are excused. */
function lostComments(
  before: Source,
  after: Source,
  { fixesIn }: Grading,
  excused: readonly Comment[],
): Comment[] {
  const remaining = [...after.comments, ...excused].map(wordingOf);
  const lostAmong = (comments: readonly Comment[]): Comment[] => {
    const wordings = new Set(missingFrom(remaining, comments.map(wordingOf)));
    wordings.delete("");
    return comments.filter((comment) => wordings.has(wordingOf(comment)));
  };
  if (lostAmong(before.comments).length === 0) return [];
  const noise = fixesIn(before).noise();
  const expendable = new Set(noise.flatMap((span) => overlapping(before.comments, span)));
  const lost = lostAmong(before.comments.filter((comment) => !expendable.has(comment))).filter(
    (comment) => !isRenamed(before, after, comment) && !isShared(before, after, comment),
  );
  // Of several comments with one wording, those that lie outside the edit are still there.
  const [edited] = differingSpans(before.text, after.text);
  const inEdit = lost.filter(({ start, end }) => start <= edited.end && edited.start <= end);
  return inEdit.length > 0 ? inEdit : lost;
}

/** The code that a comment speaks of: its own line, or else the statement and the paragraph under it. */
function subjectOf(source: Source, block: CommentBlock): Span {
  const { lines, text } = source;
  if (!lines.standsAlone(block) && !isJsxComment(source, block)) return lines.around(block);
  const next = constructAfter(source.outline(), block.end);
  const from = next && text.slice(block.end, next.start).trim() === "" ? next.end : block.end;
  const length = text.slice(from).search(/\n\s*\n|$/);
  return { start: block.start, end: from + length };
}

function changedCode(before: Source, after: Source): Span[] {
  const whole = (source: Source) => ({
    source,
    start: 0,
    end: source.text.length,
    literals: source.outline().literals,
  });
  return changedTokens(whole(before), whole(after)).before;
}

/** The first sentence in these blocks that gives a reason or the like, and that the new version lacks. */
function lostSubstance(before: Source, after: Source, blocks: readonly CommentBlock[]): string | undefined {
  const weighty = blocks.flatMap((block) => sentencesOf(before, block)).filter(substanceOf);
  if (weighty.length === 0) return undefined;
  const proseOf = (source: Source): string => source.comments.map(wordingOf).filter(Boolean).join(" ");
  const [old, current] = [proseOf(before), proseOf(after)];
  const isKept = (sentence: string): boolean =>
    current.includes(sentence) && current.split(sentence).length >= old.split(sentence).length;
  const lost = weighty.find((sentence) => !isKept(sentence));
  return lost && deletes(`gives ${substanceOf(lost)}`, lost);
}

/** Whether a heading is numbered along with one that says something, and so will stay. */
function isInLastingSequence(source: Source, { comments }: CommentBlock): boolean {
  const headings = comments.flatMap((comment) => sequenceOf(source, comment) ?? []);
  return headings.some((heading) => sentencesOf(source, toBlock([heading])).some(substanceOf));
}

/** A proposer may delete or reword narration: in an edit that is about comments, or along with its code. */
function doubtAboutJudgement(
  before: Source,
  after: Source,
  lost: readonly Comment[],
  finding: Finding,
): string | undefined {
  const blocks = blocksOf(before).filter((block) => overlapping(lost, block).length > 0);
  const substance = lostSubstance(before, after, blocks);
  if (substance) return substance;
  const firstFailing = (what: string, mayGo: (block: CommentBlock) => boolean): string | undefined => {
    const block = blocks.find((one) => !mayGo(one));
    return block && deletes(what, wordingOf(overlapping(lost, block)[0] as Comment));
  };
  if (!haveSameTree(before, after)) {
    const changed = changedCode(before, after);
    return firstFailing("is about code that it leaves alone", (block) => {
      const subject = subjectOf(before, block);
      return !before.needsComments?.(block) && changed.some((token) => contains(subject, token));
    });
  }
  return (
    firstFailing("says something", () => hasTrait(finding, "judgesComments")) ??
    firstFailing(
      "gives an example or a shape",
      (block) => !(mayBeCode(block) && showsResultOrShape(block)),
    ) ??
    firstFailing(
      "is numbered along with one that must stay",
      (block) => !isInLastingSequence(before, block),
    ) ??
    firstFailing(
      "is needed where it stands",
      (block) => isJsxComment(before, block) || mayRemove(before, block),
    )
  );
}

/** Why what an edit does to comments needs a person. `excused` are those that moved, or went with dead code. */
export function doubtAboutComments(
  before: Source,
  after: Source,
  grading: Grading,
  excused: readonly Comment[] = [],
): string | undefined {
  const { finding } = grading;
  const owner = finding && changedDocstring(before, after);
  if (owner) return `${CHANGES_DOCSTRING} ${owner}, which a program can read`;
  const mayGo = (comment: Comment): boolean =>
    !before.comments.includes(comment) || !keepsDeadCode(before, after, comment);
  const lost = lostComments(before, after, grading, excused.filter(mayGo));
  if (!lost[0]) return undefined;
  return finding
    ? doubtAboutJudgement(before, after, lost, finding)
    : deletes("says something", wordingOf(lost[0]));
}
