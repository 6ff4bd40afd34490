import { directivesOf } from "../../../languages/directives.ts";
import { ofKind, statementsOf } from "../../../languages/outline.ts";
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

/** The docstrings that the diff gave to functions. A decorator may publish one, as help or as a tool's description. */
export function addedDocstrings(context: RuleContext): CommentBlock[] {
  const { source } = context;
  return ofKind(source.outline(), "docstring").flatMap((docstring) => {
    const { parent, start, end } = docstring;
    const isPlain = parent?.kind === "function" && source.text[parent.start] !== "@";
    if (!isPlain || statementsOf(parent).length === 1 || !isAdded(context, docstring)) return [];
    const body = source.text.slice(start, end).replace(/^\w*["']+|["']+$/g, "");
    return toBlock([{ start, end, style: "doc", body }]);
  });
}

/** Without blank lines and rulers. */
export const linesOfProse = ({ lines }: CommentBlock): string[] =>
  lines.map((line) => line.trim()).filter((line) => /[\p{L}\d]/u.test(line));

export const quotedComment = (block: CommentBlock): string => `"${clip(linesOfProse(block).join(" "), 60)}"`;
