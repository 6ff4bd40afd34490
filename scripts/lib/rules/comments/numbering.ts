import { type Construct, functionAround } from "../../languages/outline.ts";
import type { Comment, Source } from "../../languages/source.ts";
import { overlapping, spanOf } from "../../languages/text.ts";
import { appendTo, groupBy, memoize } from "../../system/collections.ts";
import { anyOf } from "../../system/words.ts";
import type { Match } from "../rule.ts";
import { withoutPartsOfSeries } from "./series.ts";

/** "Section 2: Costs", "2.1) Costs", "[2/3] Costs", "Part B - Costs" or "Step 2 adds costs". */
const HEADING = anyOf(
  "m",
  /^[^\w\n]*(?:([A-Za-z]+) #?)?(\d{1,2}|[IVX]{1,4}|[A-Ha-h])(?:\.\d+)*[a-z]?(?:\/\d+)?(?:[:.)\]](?: |$)| [-–—] )/,
  /^[^\w\n]*([Ss]tep|STEP|[Pp]hase|PHASE|[Ss]tage|[Pp]art|PART|[Ss]ection|SECTION|[Tt]est|[Cc]ase) ?#?(\d{1,2})\b/,
);
const ROMAN = "I II III IV V VI VII VIII IX X XI XII".split(" ");

interface Heading {
  comment: Comment;
  number: number;
  owner: Construct | undefined;
}

function numberOf(numeral: string): number {
  if (/\d/.test(numeral)) return Number(numeral);
  return ROMAN.indexOf(numeral) + 1 || "abcdefgh".indexOf(numeral.toLowerCase()) + 1;
}

/** A count may go on in another function, and a second count may run inside one of its steps. */
function continuedBy(sequences: readonly Heading[][], { number, owner }: Heading): Heading[] | undefined {
  const endingIn = (fits: (last: Heading) => boolean): Heading[] | undefined =>
    sequences.findLast((sequence) => fits(sequence.at(-1) as Heading));
  const near = endingIn((last) => last.owner === owner);
  if (number <= 1) return near?.every((heading) => heading.number <= 1) ? near : undefined;
  return (
    endingIn((last) => last.owner === owner && last.number === number - 1) ??
    near ??
    endingIn((last) => last.number <= number)
  );
}

const sequencesOf = memoize((source: Source): Map<Comment, Heading[]> => {
  const byLabel = new Map<string, Heading[][]>();
  const byComment = new Map<Comment, Heading[]>();
  for (const comment of source.comments) {
    const match = HEADING.exec(comment.body);
    if (!match) continue;
    const label = (match[1] ?? match[3] ?? "").toLowerCase();
    const number = numberOf(match[2] ?? match[4] ?? "");
    const heading = { comment, number, owner: functionAround(source.outline(), comment) };
    const sequence = continuedBy(byLabel.get(label) ?? [], heading) ?? [];
    if (sequence.push(heading) === 1) appendTo(byLabel, label, sequence);
    byComment.set(comment, sequence);
  }
  return byComment;
});

/** All the headings that are numbered along with this comment, if it has a number. */
export const sequenceOf = (source: Source, comment: Comment): Comment[] | undefined =>
  sequencesOf(source)
    .get(comment)
    ?.map((heading) => heading.comment);

function asOne([first, ...others]: [Match, ...Match[]]): Match {
  if (others.length === 0) return first;
  const span = spanOf(first.span, others.at(-1)?.span);
  const replacements = [first, ...others].flatMap(({ fix }) => fix?.replacements ?? []);
  return {
    span,
    at: first.at,
    message: `${first.message}; so ${others.length === 1 ? "does the heading" : `do the ${others.length} headings`} numbered after it`,
    advice: "Delete them together.",
    fix: first.fix && { replacements, footprint: span },
  };
}

/** Makes one match of all the headings of a count, and none of only some: "Step 3" alone would be a riddle. */
export function withWholeSequences(source: Source, matches: readonly Match[]): Match[] {
  const sequenceAt = ({ span }: Match): Heading[] | undefined =>
    overlapping(source.comments, span)
      .map((comment) => sequencesOf(source).get(comment))
      .find(Boolean);
  const whole = withoutPartsOfSeries(source, matches, ({ span }) => span);
  return [...groupBy(whole, sequenceAt)].flatMap(([sequence, own]) => {
    if (!sequence) return own;
    // One that starts in the middle quotes the steps of something else, such as a standard.
    const goesWhole = own.length === sequence.length && (sequence[0] as Heading).number <= 1;
    return goesWhole ? asOne(own as [Match, ...Match[]]) : [];
  });
}
