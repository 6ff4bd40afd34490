// Comments without numbers that make sense only together. numbering.ts has those with numbers.
import { constructAround, functionAround } from "../../languages/outline.ts";
import type { Comment, Source } from "../../languages/source.ts";
import { overlapping, type Span } from "../../languages/text.ts";
import { groupBy, memoize } from "../../system/collections.ts";
import { wordsOf } from "./vocabulary.ts";

export const END_MARKER = /^\W*end (?:of )?(.+)/i;
const TEST_PHASE = /^\W*(arrange|act|assert)\b/i;
const TAKES_A_TURN = /^\W*\w+ .* (first|next|last)\W*$/;
/** An opener is looked for among this many comments, so that a file of end markers takes linear time. */
const MOST_COMMENTS_IN_SECTION = 100;

/** Each "End …" comment, after the one that opens its section. */
const sectionsOf = ({ comments }: Source): Comment[][] =>
  comments.flatMap((end, index) => {
    const title = wordsOf(END_MARKER.exec(end.body)?.[1] ?? "").join(" ");
    if (!title) return [];
    const opener = comments
      .slice(Math.max(0, index - MOST_COMMENTS_IN_SECTION), index)
      .findLast(({ body }) => !END_MARKER.test(body) && wordsOf(body).join(" ").includes(title));
    return opener ? [[opener, end]] : [];
  });

/** "Arrange", "Act" and "Assert" in one test. Several that all say "Assert" are no series. */
function testPhases(source: Source): Comment[][] {
  const phases = source.comments.filter(({ body }) => TEST_PHASE.test(body));
  return [...groupBy(phases, (comment) => functionAround(source.outline(), comment)).values()].filter(
    (ofTest) => ofTest.some(({ body }) => wordsOf(body)[0] !== "assert"),
  );
}

/** "Handle deletions next", and the steps around it that open with the same verb. */
function turns(source: Source): Comment[][] {
  const { comments } = source;
  return comments.flatMap((turn, index) => {
    if (!TAKES_A_TURN.test(turn.body)) return [];
    const [verb] = wordsOf(turn.body);
    const owner = constructAround(source.outline(), turn);
    const isParallel = (other: Comment): boolean =>
      wordsOf(other.body)[0] === verb && constructAround(source.outline(), other) === owner;
    return [comments.slice(Math.max(0, index - 1), index + 2).filter(isParallel)];
  });
}

const seriesOf = memoize((source: Source) => [
  ...sectionsOf(source),
  ...testPhases(source),
  ...turns(source),
]);

/** Without those that belong to a series of which some comment is not among them. */
export function withoutPartsOfSeries<Item>(
  source: Source,
  items: readonly Item[],
  spanOf: (item: Item) => Span,
): Item[] {
  if (items.length === 0) return [];
  const commentsOf = (item: Item): readonly Comment[] => overlapping(source.comments, spanOf(item));
  const chosen = new Set(items.flatMap(commentsOf));
  const kept = new Set(
    seriesOf(source).flatMap((series) => (series.every((one) => chosen.has(one)) ? [] : series)),
  );
  return items.filter((item) => !commentsOf(item).some((comment) => kept.has(comment)));
}
