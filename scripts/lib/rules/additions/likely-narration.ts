import { byStart } from "../../languages/text.ts";
import type { CommentBlock } from "../comments/blocks.ts";
import { withoutPartsOfSeries } from "../comments/series.ts";
import { addsLittle } from "../comments/surplus.ts";
import { surroundingsOf } from "../comments/surroundings.ts";
import { bannerComment } from "../common/banner-comment.ts";
import { echoDocComment } from "../common/echo-doc-comment.ts";
import { narrationComment } from "../common/narration-comment.ts";
import { code, type Rule, type RuleContext } from "../rule.ts";
import { CATEGORY } from "../traits.ts";
import { tellsOfChange } from "./change-comment.ts";
import { marksSection } from "./section-marker.ts";
import { citeLines, leftBy, oneMatchFor } from "./support/added.ts";
import { addedComments, addedDocstrings, linesOfProse, quotedComment } from "./support/comments.ts";

const MOST_LINES = 2;
/** A line that starts with a small letter or a bracket goes on from the one above. */
const WRAPPED_LINE = /\n(?=[a-z("`])/;
/** What comes before the description of a parameter or a result. A type in braces is not part of it, and so stays. */
const TAG = /^(@param \w+|@returns?|:param \w+:|:?\w+:)( -)?\s*((the|an?) )?/i;

function sentencesIn(block: CommentBlock): string[] {
  const lines = linesOfProse(block);
  if (block.style === "doc")
    return lines.map((line, index) => (index > 0 ? line.replace(TAG, "") : line)).filter(Boolean);
  return lines.length > MOST_LINES ? [] : lines.join("\n").replace(WRAPPED_LINE, " ").split("\n");
}

/** Whoever writes a second sentence usually has something to add, so that one may have no word of its own. */
function seemsToNarrate(context: RuleContext, block: CommentBlock): boolean {
  const { source } = context;
  const [first, ...others] = sentencesIn(block);
  if (!first || tellsOfChange(context, block) || marksSection(source, block)) return false;
  const surroundings = surroundingsOf(source, block);
  return (
    addsLittle(first, surroundings) &&
    others.every((other) => addsLittle(other, { ...surroundings, place: "signature" }))
  );
}

export const likelyNarration: Rule = {
  name: "likely-narration",
  cat: CATEGORY.narration,
  onlyInDiff: true,
  summary: "New comments that seem only to repeat their code",
  explanation: `\`narration-comment\` and \`echo-doc-comment\` delete a comment only when it certainly says nothing. This rule
    lists the comments of a diff that probably say nothing: they have at most ${MOST_LINES} lines, few words that their code
    lacks, and no reason, warning, order, limit or example. Operators count as the words that read them out, so \`||\` says "default".

    It covers comments above and beside statements, arguments and properties, headings such as "Constants", and labels in JSX.
    Beside a pattern or a number, which may need explaining, a comment is listed only if it has no word of its own. The same goes for a
    docstring and the tags of a doc comment. A doc comment with a type, and the docstring of a decorated function, are left alone.

    A file gets one finding, which lists the lines. There is no fix, since some of these are worth keeping.`,
  refactoring: "Remove narration",
  examples: [
    {
      file: "release.js",
      was: "export function release() {}\n",
      before: code`
        export function release(version, dryRun) {
          // First, publish the finished package
          publish(
            packageOf(version),
            dryRun, // Pass dryRun
          );
        }`,
    },
  ],
  check(context) {
    const likely = [...addedComments(context), ...addedDocstrings(context)]
      .sort(byStart)
      .filter((block) => seemsToNarrate(context, block));
    const blocks = leftBy(
      context,
      [narrationComment, bannerComment, echoDocComment],
      withoutPartsOfSeries(context.source, likely, (block) => block),
    );
    return oneMatchFor(context, CATEGORY.narration, blocks, () => ({
      message:
        blocks.length > 1
          ? `${blocks.length} comments seem only to repeat their code, on ${citeLines(context, blocks)}`
          : `${blocks.map(quotedComment)} seems only to repeat its code`,
      advice: "Delete what the code already says.",
    }));
  },
};
