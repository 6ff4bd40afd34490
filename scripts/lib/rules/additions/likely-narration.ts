import { constructAround } from "../../languages/outline.ts";
import type { Source } from "../../languages/source.ts";
import { type CommentBlock, subjectOf } from "../comments/blocks.ts";
import { isJsxComment } from "../comments/jsx.ts";
import { codeWords, OPAQUE_LINE, readPassage } from "../comments/passage.ts";
import { asLabel, type Phrase } from "../comments/prose.ts";
import { substanceOf } from "../comments/substance.ts";
import { isPlain, lexicon } from "../comments/vocabulary.ts";
import { echoDocComment } from "../common/echo-doc-comment.ts";
import { narrationComment } from "../common/narration-comment.ts";
import { code, type Rule } from "../rule.ts";
import { CATEGORY } from "../traits.ts";
import { tellsOfChange } from "./change-comment.ts";
import { citeLines, oneMatchFor } from "./support/added.ts";
import { addedComments, proseOf, quotedComment } from "./support/comments.ts";
import { Coverage } from "./support/coverage.ts";

/** Words that stop a deletion, since they can matter, and that mostly do not. */
const PADDING =
  /\b(first|simple|simply|just|quick|our|we|can|already|(?<=\w )after|recursively|automatically|gracefully|directly|properly)\b|\(\)|["'`]/gi;
/** A full stop, a case before a colon, or a closing order or purpose shows more thought than goes into a step's heading. */
const TAKES_CARE = /\.$|^\D+: | first$| for (\w{4,}ing|tests)$/;
const LINES_OF_AN_ELEMENT = 8;
const MOST_STRAY_WORDS = 3;

/** Whether a word is in the code that a comment is about. Undefined when that code needs a comment. */
function readerOf(source: Source, block: CommentBlock): ((word: string) => boolean) | undefined {
  const { lines } = source;
  const line = lines.lineAt(block.start);
  if (!lines.startsLine(block.start)) {
    const isLabel = isJsxComment(source, block);
    if (!isLabel && OPAQUE_LINE.test(lines.textOf(line))) return undefined;
    const said = codeWords(source, lines.spanOf(line, isLabel ? line + LINES_OF_AN_ELEMENT : line));
    return (word) => said.has(word);
  }
  const subject = subjectOf(source, block);
  // Among the entries of a table or the imports, a comment is a heading.
  const isHeading = subject && !subject.isStatement && subject.kind !== "function" && block.style !== "doc";
  if (!subject || isHeading || constructAround(source.outline(), block).kind === "call") return undefined;
  const { said, implied, context, isOpaque } = readPassage(source, subject);
  return isOpaque ? undefined : (word) => said.has(word) || implied.hasExactly(word) || context.has(word);
}

function isMostlySaid({ words, form }: Phrase, isSaid: (word: string) => boolean, isBeside: boolean) {
  const said = words.filter(isSaid).length;
  const stray = words.filter(
    (word, index) => !isSaid(word) && !isPlain(word) && (index > 0 || form !== "command"),
  );
  if (form === "statement") return false;
  if (isBeside && words.some((word) => lexicon().qualifiers.has(word) && !isSaid(word))) return false;
  // Beside a value, one word more is usually what the value means.
  if (isBeside) return said > 0 && stray.length <= Number(form === "command");
  return stray.length <= Math.min(MOST_STRAY_WORDS, said + Number(form === "command"));
}

function seemsToNarrate(source: Source, block: CommentBlock): boolean {
  const text = proseOf(block);
  if (block.lines.filter((line) => line.trim()).length > 1 || substanceOf(text) || tellsOfChange(block))
    return false;
  if (block.style !== "doc" && TAKES_CARE.test(text)) return false;
  const phrase = asLabel(text.replace(PADDING, "").replace(/^[\s,]+/, ""));
  const isSaid = phrase && phrase.words.length > 0 && readerOf(source, block);
  const isBeside = !source.lines.startsLine(block.start) && !isJsxComment(source, block);
  return !!isSaid && isMostlySaid(phrase, isSaid, isBeside);
}

export const likelyNarration: Rule = {
  name: "likely-narration",
  cat: CATEGORY.narration,
  onlyInDiff: true,
  summary: "New comments that seem only to repeat their code",
  explanation: `\`narration-comment\` and \`echo-doc-comment\` delete a comment only when it certainly says nothing. This rule
    lists the one-line comments of a diff that probably say nothing: at least half of their words are in their code, and they
    give no reason, warning, limit or example. It covers comments beside arguments and properties, doc comments and labels in JSX.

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
    const likely = addedComments(context).filter((block) => seemsToNarrate(context.source, block));
    const certain =
      likely.length > 0 ? [narrationComment, echoDocComment].flatMap((rule) => rule.check(context)) : [];
    const reported = new Coverage(
      context.source.text,
      certain.map(({ span }) => span),
    );
    const blocks = likely.filter((block) => reported.isFree(block));
    return oneMatchFor(context, CATEGORY.narration, blocks, () => ({
      message:
        blocks.length > 1
          ? `${blocks.length} comments seem only to repeat their code, on ${citeLines(context, blocks)}`
          : `${blocks.map(quotedComment)} seems only to repeat its code`,
      advice: "Delete what the code already says.",
    }));
  },
};
