import type { Source } from "../../languages/source.ts";
import { overlapping } from "../../languages/text.ts";
import { tokensIn } from "../../languages/tokens.ts";
import { clip } from "../../system/words.ts";
import { titleOf } from "../comments/banners.ts";
import { type CommentBlock, commentBlocks, mayRemove, removal } from "../comments/blocks.ts";
import { sequenceOf, withWholeSequences } from "../comments/numbering.ts";
import { asLabel } from "../comments/prose.ts";
import { lexicon, stem, Vocabulary } from "../comments/vocabulary.ts";
import { code, type Match, type Rule } from "../rule.ts";

/** "File -> DB" and "Sync: first pass" relate two things, which their words alone do not show. */
const RELATES = /\p{L}{2}: \S|->/u;
const MAX_TITLE_WORDS = 5;
const LINES_IN_SECTION = 60;
const LONG_FILE_LINES = 400;

const isBanner = (block: CommentBlock): boolean => titleOf(block) !== undefined;

/** The words of a title that only names its section, as opposed to a warning or a remark. */
function headingWords(block: CommentBlock): string[] | undefined {
  const phrase = asLabel(titleOf(block) ?? "");
  return phrase && phrase.form !== "statement" && phrase.words.length <= MAX_TITLE_WORDS
    ? phrase.words
    : undefined;
}

/** Over numbered steps, a title says what they are the steps of. */
function headsSteps(source: Source, block: CommentBlock): boolean {
  const below = source.lines.lastLineOf(block) + 1;
  const [step] = overlapping(source.comments, source.lines.spanOf(below, below + 1));
  const steps = step && sequenceOf(source, step);
  return steps !== undefined && steps.length > 1 && steps[0] === step;
}

/** A heading is evident when most of its words name a kind of code, or are in its section. */
function isEvident(source: Source, block: CommentBlock, next: CommentBlock | undefined): boolean {
  if (headsSteps(source, block) || RELATES.test(titleOf(block) ?? "")) return false;
  const words = headingWords(block) ?? [];
  const limit = source.lines.startOf(source.lines.lastLineOf(block) + LINES_IN_SECTION);
  const section = tokensIn(source, { start: block.end, end: Math.min(next?.start ?? limit, limit) });
  const said = new Vocabulary([source.path, ...section.map(({ text }) => text)]);
  const { sectionNames, filler, plainVerbs, qualifiers } = lexicon();
  const isKnown = (word: string): boolean =>
    said.has(word) || [sectionNames, filler, plainVerbs].some((list) => list.has(stem(word)));
  const unknown = words.filter((word) => !isKnown(word));
  return unknown.length <= Math.min(1, words.length / 2) && !unknown.some((word) => qualifiers.has(word));
}

/** In a long file, headings that name topics are how a reader finds the way. */
function areSignposts(source: Source, headings: CommentBlock[]): boolean {
  const { sectionNames, filler } = lexicon();
  const isTopic = (word: string): boolean => !sectionNames.has(stem(word)) && !filler.has(stem(word));
  return source.lines.count > LONG_FILE_LINES && headings.some((block) => headingWords(block)?.some(isTopic));
}

/** A ruler next to prose may be the edge of a table, or underline a heading. */
function touchesComment(
  source: Source,
  block: CommentBlock,
  neighbours: (CommentBlock | undefined)[],
): boolean {
  const { lines } = source;
  return neighbours.some(
    (other) =>
      other &&
      other.style !== "doc" &&
      (lines.lastLineOf(other) + 1 === lines.lineAt(block.start) ||
        lines.lastLineOf(block) + 1 === lines.lineAt(other.start)),
  );
}

export const bannerComment: Rule = {
  name: "banner-comment",
  cat: "tc-18",
  fixes: "comments",
  summary: "A ruled heading that names the obvious",
  explanation: `Boxed headings such as "Helpers" take up space and go out of date. A banner is removed if its
    title only names a kind of code, or repeats words from its section.

    A banner with a warning or a remark, or over numbered steps, is kept, along with all the headings below it, so that no code ends up
    under the wrong one. A heading and its "End" marker go together or not at all. In a file of over
    ${LONG_FILE_LINES} lines, all are kept if one names a topic,
    because readers navigate by them. In Go, Rust and Java, banners are only reported.`,
  refactoring: "Remove banner",
  examples: [
    {
      file: "units.py",
      before: code`
        # ==================================================
        # Constants
        # ==================================================
        SECONDS_PER_MINUTE = 60`,
      after: code`
        SECONDS_PER_MINUTE = 60`,
    },
  ],
  check({ source }) {
    const blocks = commentBlocks(source);
    const headings = blocks.filter(
      (block, index) =>
        isBanner(block) &&
        headingWords(block) &&
        !touchesComment(source, block, [blocks[index - 1], blocks[index + 1]]),
    );
    if (areSignposts(source, headings)) return [];
    const firstKept = headings.findIndex((block, index) => !isEvident(source, block, headings[index + 1]));
    const evident = firstKept < 0 ? headings : headings.slice(0, firstKept);
    const expendable = evident.filter((block) => mayRemove(source, block));
    const matches = expendable.map((block): Match => {
      const title = titleOf(block);
      return {
        span: block,
        at: title ? source.text.indexOf(title, block.start) : undefined,
        message: title
          ? `The banner "${clip(title, 60)}" names what the code shows`
          : "A ruler that says nothing",
        advice: "Delete the banner.",
        fix: removal(source, block),
      };
    });
    return withWholeSequences(source, matches);
  },
};
