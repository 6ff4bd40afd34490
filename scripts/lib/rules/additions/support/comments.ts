import { directivesOf } from "../../../languages/directives.ts";
import { ofKind, statementsOf } from "../../../languages/outline.ts";
import type { Comment } from "../../../languages/source.ts";
import { byStart, overlapping } from "../../../languages/text.ts";
import { clip } from "../../../system/words.ts";
import { isFramed } from "../../comments/banners.ts";
import { type CommentBlock, commentBlocks, mayRemove, toBlock } from "../../comments/blocks.ts";
import { endsInEntries, mayBeCode } from "../../comments/code-like.ts";
import { isJsxComment } from "../../comments/jsx.ts";
import type { RuleContext } from "../../rule.ts";
import { isAdded } from "./added.ts";

const OPENS_SENTENCE = /^\s*\p{Lu}/u;
const DOC_SENTENCE = /(?<=\* )\(?[A-Z].*/g;

/** A framed heading is a comment of its own, and so is a sentence that the diff put next to an old one. */
function remarksIn(context: RuleContext, { comments }: CommentBlock): CommentBlock[] {
  const remarks: Comment[][] = [];
  for (const comment of comments) {
    const previous = remarks.at(-1)?.at(-1);
    const isApart =
      !previous ||
      isFramed(previous.body) ||
      isFramed(comment.body) ||
      (isAdded(context, previous) !== isAdded(context, comment) && OPENS_SENTENCE.test(comment.body));
    if (isApart) remarks.push([comment]);
    else remarks.at(-1)?.push(comment);
  }
  return remarks.map(toBlock);
}

/** The prose comments that the diff wrote, above code or beside it, whose place allows them to go. */
export function addedComments(context: RuleContext): CommentBlock[] {
  const { source } = context;
  const alone = commentBlocks(source);
  const beside = source.comments.filter((comment) => overlapping(alone, comment).length === 0);
  return [...alone, ...beside.map((comment) => toBlock([comment]))]
    .filter(
      (block) =>
        block.comments.some((comment) => isAdded(context, comment)) &&
        !mayBeCode(block) &&
        !endsInEntries(source, block) &&
        overlapping(directivesOf(source), block).length === 0 &&
        (mayRemove(source, block) || isJsxComment(source, block)),
    )
    .flatMap((block) => remarksIn(context, block))
    .filter((remark) => isAdded(context, remark))
    .sort(byStart);
}

/** The sentences that the diff put into old doc comments, below the summary. */
export function addedDocLines(context: RuleContext): CommentBlock[] {
  const { source, focus = [] } = context;
  return source.comments
    .filter((doc) => doc.style === "doc" && overlapping(focus, doc).length > 0 && !isAdded(context, doc))
    .flatMap((doc) =>
      [...source.text.slice(doc.start, doc.end).matchAll(DOC_SENTENCE)]
        .slice(1)
        .map(({ 0: body, index }) =>
          toBlock([{ start: doc.start + index, end: doc.start + index + body.length, style: "line", body }]),
        ),
    )
    .filter((line) => isAdded(context, line));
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
