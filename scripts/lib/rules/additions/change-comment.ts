import { byStart } from "../../languages/text.ts";
import { memoize, missingFrom } from "../../system/collections.ts";
import type { CommentBlock } from "../comments/blocks.ts";
import { isHistory, mayCompare } from "../comments/history.ts";
import { code, type Rule, type RuleContext } from "../rule.ts";
import { CATEGORY } from "../traits.ts";
import { citeLines, oneMatchFor } from "./support/added.ts";
import { addedComments, addedDocLines, linesOfProse, quotedComment } from "./support/comments.ts";

const MOST_LINES = 2;

const linesOf = (text: string): string[] => text.split("\n").flatMap((line) => line.trim() || []);

const deletesLines = memoize(
  ({ source, past }: RuleContext): boolean =>
    missingFrom(linesOf(source.text), linesOf(past()?.documentOf(source.path)?.text ?? "")).length > 0,
);

export function tellsOfChange(context: RuleContext, block: CommentBlock): boolean {
  const lines = linesOfProse(block);
  // A doc comment opens with a name, which may well be "Enhanced parser". Its tags describe values.
  const remarks = block.style === "doc" ? lines.slice(1).filter((line) => !line.startsWith("@")) : lines;
  if (remarks.length > MOST_LINES) return false;
  return remarks.some(isHistory) || (mayCompare(remarks.join(" ")) && deletesLines(context));
}

export const changeComment: Rule = {
  name: "change-comment",
  cat: CATEGORY.narration,
  onlyInDiff: true,
  summary: "New comments that describe the change instead of the code",
  explanation: `Comments such as "NEW:", "now uses", "moved to" and "same as before" make sense only to
    someone who saw the old code, so they belong in the commit message. Wordings such as "still
    send" and "ONCE" count only in a file from which the change deleted something. The rule ignores comments
    of more than ${MOST_LINES} lines, where the history is usually part of a reason.

    A file gets one finding. There is no fix, because the comment may also say something worth keeping.`,
  refactoring: "Remove narration",
  examples: [
    {
      file: "retry.py",
      was: "ATTEMPTS = 3\n",
      before: code`
        ATTEMPTS = 5  # Increased from 3`,
    },
  ],
  check(context) {
    const blocks = [...addedComments(context), ...addedDocLines(context)]
      .sort(byStart)
      .filter((block) => tellsOfChange(context, block));
    return oneMatchFor(context, CATEGORY.narration, blocks, () => ({
      message:
        blocks.length > 1
          ? `${blocks.length} comments tell of the change and not of the code, on ${citeLines(context, blocks)}`
          : `${blocks.map(quotedComment)} tells of the change and not of the code`,
      advice: "Say what is true now, or leave it to the commit message.",
    }));
  },
};
