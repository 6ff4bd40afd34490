import { constructAfter } from "../../languages/outline.ts";
import type { Source } from "../../languages/source.ts";
import { tokensIn } from "../../languages/tokens.ts";
import { clip } from "../../system/words.ts";
import { type CommentBlock, commentBlocks, mayRemove, removal } from "../comments/blocks.ts";
import { asLabel, stepNumber } from "../comments/prose.ts";
import { lexicon, stem, Vocabulary } from "../comments/vocabulary.ts";
import { code, type Match, type Rule } from "../rule.ts";

const RULER = /[-=*#~_+/─━═]{4,}/;
const DECORATION = /^[-=*#~_+/─━═\s]+|[-=*#~_+/─━═\s]+$/g;
const FRAMED = /^\s*([-=*─━═])\1+ .* \1{2,}\s*$/;
const MAX_TITLE_WORDS = 5;
const LINES_IN_SECTION = 60;

/** The text inside the decoration: empty for a bare ruler, undefined when this is no banner. */
function titleOf({ lines }: CommentBlock): string | undefined {
  const written = lines.filter((line) => line.trim());
  const titles = written.map((line) => line.replace(DECORATION, "")).filter(Boolean);
  if (titles.length > 1 || !written.some((line) => RULER.test(line) || FRAMED.test(line))) return undefined;
  return titles[0] ?? "";
}

const isBanner = (block: CommentBlock): boolean => titleOf(block) !== undefined;

/** A title says something when the section under it does not show the same by its names. */
function isEvident(
  source: Source,
  title: string,
  block: CommentBlock,
  next: CommentBlock | undefined,
): boolean {
  const words = asLabel(title)?.words;
  if (!words || words.length > MAX_TITLE_WORDS || stepNumber(title) !== undefined) return false;
  const limit = source.lines.startOf(source.lines.lastLineOf(block) + LINES_IN_SECTION);
  const section = tokensIn(source, { start: block.end, end: Math.min(next?.start ?? limit, limit) });
  const said = new Vocabulary([source.path, ...section.map(({ text }) => text)]);
  const { sectionNames, filler, plainVerbs } = lexicon();
  return words.every(
    (word) => [sectionNames, filler, plainVerbs].some((list) => list.has(stem(word))) || said.has(word),
  );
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
  explanation: `Rulers and boxed headings such as "Helpers" take room and drift from what is under them. A banner
    goes when its title names a kind of code, or only uses words from its section.

    When some banners of a file say more than that, all of its banners stay: without the others, code would
    fall under the wrong heading.`,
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
    const banners = blocks.flatMap((block, index) =>
      isBanner(block) && !touchesComment(source, block, [blocks[index - 1], blocks[index + 1]]) ? block : [],
    );
    const canGo = (block: CommentBlock, index: number): boolean =>
      isEvident(source, titleOf(block) ?? "", block, banners[index + 1]) && mayRemove(source, block);
    // A banner heads everything down to the next, so only those above the first that stays can go.
    const firstKept = banners.findIndex((block, index) => !canGo(block, index));
    if (firstKept >= 0) return [];
    return banners
      .filter((block) => constructAfter(source.outline(), block.end))
      .map((block): Match => {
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
  },
};
