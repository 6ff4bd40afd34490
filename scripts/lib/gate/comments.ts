import type { Comment, Source } from "../languages/source.ts";
import { overlapping, type Span } from "../languages/text.ts";
import { missingFrom } from "../system/collections.ts";
import { clip } from "../system/words.ts";
import type { Grading } from "./grading.ts";

const wordingOf = ({ body }: Comment): string => body.trim().replace(/\s+/g, " ");

/**
 * The first comment that says something and is gone. `noise` is where the built-in rules find none that
 * do, and `excused` are those that went with dead code.
 */
function lostComment(
  before: Source,
  after: Source,
  noise: () => Span[],
  excused: readonly Comment[] = [],
): string | undefined {
  const remaining = [...after.comments, ...excused].map(wordingOf);
  const lostAmong = (comments: readonly Comment[]): string | undefined =>
    missingFrom(remaining, comments.map(wordingOf)).find((wording) => wording !== "");
  if (lostAmong(before.comments) === undefined) return undefined;
  const expendable = new Set(noise().flatMap((span) => overlapping(before.comments, span)));
  const lost = lostAmong(before.comments.filter((comment) => !expendable.has(comment)));
  return lost && clip(lost, 60);
}

export function doubtAboutComments(
  before: Source,
  after: Source,
  { fixesIn }: Grading,
  excused: readonly Comment[] = [],
): string | undefined {
  const lost = lostComment(before, after, () => fixesIn(before).noise(), excused);
  return lost && `it deletes a comment that says something: "${lost}"`;
}
