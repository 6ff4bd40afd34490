import { functionAround } from "../../languages/outline.ts";
import type { Source } from "../../languages/source.ts";
import { titleOf } from "../comments/banners.ts";
import type { CommentBlock } from "../comments/blocks.ts";
import { explainsNothing } from "../comments/history.ts";
import { END_MARKER } from "../comments/series.ts";
import { bannerComment } from "../common/banner-comment.ts";
import { code, type Rule } from "../rule.ts";
import { CATEGORY } from "../traits.ts";
import { tellsOfChange } from "./change-comment.ts";
import { citeLines, leftBy, oneMatchFor } from "./support/added.ts";
import { addedComments, quotedComment } from "./support/comments.ts";

const OPENS_WITH_A_WORD = /^\s*\p{L}/u;
/** "HTTP 200 with no body" names a case. A single digit numbers a step. */
const FIGURE = /\d\d/;
const ONLY_CLOSES = /^\s*[})\]]+[;,]?\s*$/;

export function marksSection(source: Source, block: CommentBlock): boolean {
  const { lines, text } = source;
  const title = OPENS_WITH_A_WORD.test(block.lines.join("")) ? undefined : titleOf(block);
  if (title === undefined) {
    const before = text.slice(lines.startOf(lines.lineAt(block.start)), block.start);
    return END_MARKER.test(block.lines.join(" ")) && ONLY_CLOSES.test(before);
  }
  const isInFunction = functionAround(source.outline(), block) !== undefined;
  return (
    title !== "" && (isInFunction || END_MARKER.test(title)) && !FIGURE.test(title) && explainsNothing(title)
  );
}

export const sectionMarker: Rule = {
  name: "section-marker",
  cat: CATEGORY.narration,
  onlyInDiff: true,
  summary: "New banners inside a function, and comments that mark an end",
  explanation: `Ruled headings inside a function, and comments such as "End of loop", do by hand what functions and
    indentation do, and go out of date when the code moves. The rule lists those in a diff that \`banner-comment\` keeps,
    unless they give a reason, a warning or a figure.

    A file gets one finding. There is no fix, because a heading may be the only name that its step has.`,
  refactoring: "Remove banner",
  examples: [
    {
      file: "report.js",
      was: "export function report() {}\n",
      before: code`
        export function report(rows) {
          // --- Post-processing (totals) ---
          const total = sum(rows);
          // --- End Post-processing ---
          return total;
        }`,
    },
  ],
  check(context) {
    const markers = addedComments(context).filter(
      (block) => marksSection(context.source, block) && !tellsOfChange(context, block),
    );
    const blocks = leftBy(context, [bannerComment], markers);
    return oneMatchFor(context, CATEGORY.narration, blocks, () => ({
      message:
        blocks.length > 1
          ? `${blocks.length} comments only mark where a section starts or ends, on ${citeLines(context, blocks)}`
          : `${blocks.map(quotedComment)} only marks where a section starts or ends`,
      advice: "Delete the markers, or make each section a function with that name.",
    }));
  },
};
