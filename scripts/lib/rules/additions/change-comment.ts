import { anyOf } from "../../system/words.ts";
import type { CommentBlock } from "../comments/blocks.ts";
import { code, type Rule } from "../rule.ts";
import { CATEGORY } from "../traits.ts";
import { citeLines, oneMatchFor } from "./support/added.ts";
import { addedComments, linesOfProse, quotedComment } from "./support/comments.ts";

const MOST_LINES = 2;

const TELLS_OF_A_CHANGE = anyOf(
  "",
  /(^|[-(] ?)(NEW|ADDED|CHANGED|UPDATED|FIXED|REMOVED|MODIFIED)\b|(^|[-(] ?)(New|Added|Changed|Updated|Fixed|Removed):/,
  /^(Added|Removed|Renamed|Moved|Replaced|Refactored|Reverted|Enhanced|Improved) (?!\w+ - |\w+s (are|go|stay)\b)(?!to\b|by\b|when\b)\w/,
  /^(Changed|Updated|Switched|Increased|Reduced|Decreased|Lowered|Raised|Moved) (from|to)\b|\((changed|increased|reduced) from\b/,
  // "Now holds the lock" and "is now empty" tell of the running program.
  /(?<!\b(for|right) )\b[Nn]ow (always |only |also |just )?(?!(has|holds|contains|points|equals|owns|exists|ours|\w+ss|this|its)\b)([a-z]{3,}s|use|using|always)\b/,
  /\b(is|are) now in\b|\b[Nn]ow (handled|done|imported|managed|provided|passed|defined|included)\b|\b(handled|done|happens?|passed|imported|defaults?)\b.*(?<!\b(for|right|by|to)) now\b(?! that)/,
  /^Simplified (for (?!now|demo|test|brevity|this|example)|to \w|from )|\((previously|formerly) \w+ |\b(was|were) previously\b.*\bnow\b|^Previously\b|\bUse the new \w+ (function|helper|service|module)/,
  /^(Updated|Corrected|Adjusted|Modified) (call|import|path|logic|description|signature|condition)s?\b|^<{3,} ?[A-Z]|^\.{3} ?\(?(existing|rest of|other)\b/,
  /\b([Ss]ame as before|as before\W*$|\((unchanged|new|existing|(was|no need for) [^)]+)\)|(logic|code|rest) (remains |is )?(unchanged|the same))/,
  /\b[Nn]o longer (needed|needs|used|using|uses)\b|^(?![Aa]lready|[Ii]f )[\w ]{1,30} (moved to \w|removed\W*$|removed [-(])/,
  /^(Keep|Use) (the )?(existing|original) (logic|code|implementation)\b|^Add(ed)? this\b|^<-+ ?[Aa]dd/,
);

export function tellsOfChange(block: CommentBlock): boolean {
  const lines = linesOfProse(block);
  // A doc comment opens with a name, which may well be "Enhanced parser".
  const remarks = block.style === "doc" ? lines.slice(1) : lines;
  return lines.length <= MOST_LINES && remarks.some((line) => TELLS_OF_A_CHANGE.test(line));
}

export const changeComment: Rule = {
  name: "change-comment",
  cat: CATEGORY.narration,
  onlyInDiff: true,
  summary: "New comments that describe the change instead of the code",
  explanation: `Comments such as "NEW:", "now uses", "moved to" and "same as before" make sense only to
    someone who saw the old code, so they belong in the commit message. The rule ignores comments of more than
    ${MOST_LINES} lines, where the history is usually part of a reason.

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
    const blocks = addedComments(context).filter(tellsOfChange);
    return oneMatchFor(context, CATEGORY.narration, blocks, () => ({
      message:
        blocks.length > 1
          ? `${blocks.length} comments tell of the change and not of the code, on ${citeLines(context, blocks)}`
          : `${blocks.map(quotedComment)} tells of the change and not of the code`,
      advice: "Say what is true now, or leave it to the commit message.",
    }));
  },
};
