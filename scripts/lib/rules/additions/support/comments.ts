import { directivesOf } from "../../../languages/directives.ts";
import { byStart, overlapping } from "../../../languages/text.ts";
import { clip } from "../../../system/words.ts";
import { type CommentBlock, commentBlocks, mayRemove, toBlock } from "../../comments/blocks.ts";
import { mayBeCode } from "../../comments/code-like.ts";
import { isJsxComment } from "../../comments/jsx.ts";
import type { RuleContext } from "../../rule.ts";
import { isAdded } from "./added.ts";

/** The prose comments that the diff wrote, above code or beside it, whose place allows them to go. */
export function addedComments(context: RuleContext): CommentBlock[] {
  const { source } = context;
  const alone = commentBlocks(source);
  const beside = source.comments.filter((comment) => overlapping(alone, comment).length === 0);
  return [...alone, ...beside.map((comment) => toBlock([comment]))]
    .filter(
      (block) =>
        isAdded(context, block) &&
        !mayBeCode(block) &&
        overlapping(directivesOf(source), block).length === 0 &&
        (mayRemove(source, block) || isJsxComment(source, block)),
    )
    .sort(byStart);
}

export const proseOf = ({ lines }: CommentBlock): string => lines.join(" ").trim();

export const quotedComment = (block: CommentBlock): string => `"${clip(proseOf(block), 60)}"`;
