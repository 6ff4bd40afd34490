import type { Source } from "../../languages/source.ts";
import { type CommentBlock, commentBlocks, mayRemove, toBlock } from "../comments/blocks.ts";
import {
  endsInEntries,
  hasEntryShape,
  hasStatementShape,
  isCode,
  mayBeCode,
  readsAsRealCode,
} from "../comments/code-like.ts";
import { ASKS_TO_KEEP } from "../comments/dead-code.ts";
import { mayIllustrate } from "../comments/illustration.ts";
import { remarksInCode, substanceOf } from "../comments/substance.ts";
import { commentedOutCode } from "../common/commented-out-code.ts";
import { code, type Rule, type RuleContext } from "../rule.ts";
import { CATEGORY } from "../traits.ts";
import { tellsOfChange } from "./change-comment.ts";
import { citeLines, isAdded, leftBy, oneMatchFor } from "./support/added.ts";

const MOST_LINES_WITH_A_REASON = 2;
const PRESENTS_CODE =
  /\b(uncomment|e\.g|example|usage|instead|equivalent|like|same as|enable|optional(ly)?|if you|you can)\b/i;

/** An editor comments out a function line by line, and leaves its blank lines as they are. */
function acrossBlankLines(source: Source): CommentBlock[] {
  const runs: CommentBlock[][] = [];
  for (const block of commentBlocks(source)) {
    const previous = runs.at(-1)?.at(-1);
    const isNext = previous && source.text.slice(previous.end, block.start).trim() === "";
    if (isNext && block.style === previous.style && mayBeCode(block)) runs.at(-1)?.push(block);
    else runs.push([block]);
  }
  return runs.map((run) => toBlock(run.flatMap(({ comments }) => comments)));
}

/** Whether prose gives some cause to keep the code. That a change has retired it is none. */
function justifies(context: RuleContext, block: CommentBlock): boolean {
  const prose = block.lines.join(" ").trim();
  if (PRESENTS_CODE.test(prose) || ASKS_TO_KEEP.test(prose)) return true;
  return !tellsOfChange(context, block) && (prose.endsWith(":") || substanceOf(prose) !== undefined);
}

/** The lines of a comment from where its code starts. */
function codeIn(source: Source, block: CommentBlock): CommentBlock | undefined {
  const first = block.lines.findIndex(hasStatementShape);
  const disabled = { ...block, lines: block.lines.slice(first) };
  if (first >= 0 && readsAsRealCode(disabled) && isCode(source, disabled)) return disabled;
  if (first >= 0 || !endsInEntries(source, block)) return undefined;
  return {
    ...block,
    lines: block.lines.slice(block.lines.findLastIndex((line) => !hasEntryShape(line)) + 1),
  };
}

/** The code that the diff switched off, with as much of the prose above it as is new too. */
function leftoverIn(context: RuleContext, block: CommentBlock): CommentBlock | undefined {
  const { source } = context;
  const added = block.comments.slice(block.comments.findLastIndex((one) => !isAdded(context, one)) + 1);
  if (added.length === 0) return undefined;
  const [leftover, disabled] = [toBlock(added), codeIn(source, block)];
  if (!disabled || disabled.lines.length > leftover.lines.length) return undefined;
  const introduction = block.lines.slice(0, -disabled.lines.length);
  // In a longer piece, a remark is about how the code worked, and not about why it is switched off.
  const remarks = disabled.lines.length > MOST_LINES_WITH_A_REASON ? [] : remarksInCode(disabled);
  const prose = [introduction, ...remarks.map((remark) => [remark])];
  if (prose.some((lines) => justifies(context, { ...block, lines }))) return undefined;
  return !mayIllustrate(source, disabled) && mayRemove(source, block) ? leftover : undefined;
}

export const likelyLeftover: Rule = {
  name: "likely-leftover",
  cat: CATEGORY.commentedOutCode,
  onlyInDiff: true,
  summary: "Code that the change seems to have commented out",
  explanation: `\`commented-out-code\` keeps code that has prose above or in it, and single entries of an object
    or a call. This rule lists such code in a diff, unless
    the prose presents it as an example or an option, or says why it is kept.

    A file gets one finding, which lists the lines. There is no fix, since the prose may be worth keeping.`,
  refactoring: "Remove commented-out code",
  examples: [
    {
      file: "commands.js",
      was: "registerInit(program);\nprogram.parse();\n",
      before: code`
        // Add the special commands
        // registerInit(program);

        program.parse();`,
    },
  ],
  check(context) {
    const likely = acrossBlankLines(context.source).flatMap((block) => leftoverIn(context, block) ?? []);
    const blocks = leftBy(context, [commentedOutCode], likely);
    return oneMatchFor(context, CATEGORY.commentedOutCode, blocks, () => ({
      message: `Commented-out code starts on ${citeLines(context, blocks)}`,
      advice: "Delete it; version control keeps old code.",
    }));
  },
};
