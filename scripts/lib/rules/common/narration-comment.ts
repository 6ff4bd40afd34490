import { type Construct, enclosing } from "../../languages/outline.ts";
import { isOutlineOnly } from "../../languages/registry.ts";
import { isInTestCode, type Source } from "../../languages/source.ts";
import { clip } from "../../system/words.ts";
import { kindOf } from "../../workspace/paths.ts";
import { type CommentBlock, commentBlocks, mayRemove, removal, subjectOf } from "../comments/blocks.ts";
import { mayBeCode } from "../comments/code-like.ts";
import { definitionIn } from "../comments/definitions.ts";
import { jsxNarration } from "../comments/jsx.ts";
import { withWholeSequences } from "../comments/numbering.ts";
import { asLabel } from "../comments/prose.ts";
import { restatesCode } from "../comments/restates.ts";
import { trailingNarration, trailingRemoval } from "../comments/trailing.ts";
import { code, type Rule } from "../rule.ts";

/** Over imports, fields or constants, a comment is a heading: without it they would fall under the one above. */
function isHeading(source: Source, subject: Construct): boolean {
  if (definitionIn(subject)) return false;
  const isReExport = subject.kind === "other" && source.text.startsWith("export", subject.start);
  const isInFunction = enclosing(subject, "function", "class")?.kind === "function";
  if (!subject.isStatement || (subject.kind === "import" && !isInFunction) || isReExport) return true;
  const isList = !isInFunction && ["declaration", "assignment"].includes(subject.kind);
  return isList && !source.lines.isBlank(source.lines.lastLineOf(subject) + 1);
}

/** Until a nested ternary is unfolded, a comment on it helps. */
const isDense = (subject: Construct): boolean =>
  ["declaration", "assignment", "return"].includes(subject.kind) &&
  subject.children.some(
    ({ kind, children }) => kind === "ternary" && children.some((inner) => inner.kind === "ternary"),
  );

const BLANK_LINE = /\n\s*\n/;
const NAMES_A_TEST = /^\s*(now )?(test|ensure|(check|verify|make sure) that)\b/i;

/** Go, Rust and Java have no `it("…")`. One function holds many cases, and only comments name them. */
function namesCase(source: Source, text: string, subject: Construct): boolean {
  if (!isOutlineOnly(source.path) || definitionIn(subject) === subject) return false;
  const isTest = kindOf(source.path) === "test" || isInTestCode(source, subject);
  return asLabel(text)?.form === "label" || (isTest && NAMES_A_TEST.test(text));
}

function narrates(source: Source, block: CommentBlock): boolean {
  const [text, ...more] = block.lines;
  if (text === undefined || more.length > 0 || block.style === "doc" || mayBeCode(block)) return false;
  const subject = subjectOf(source, block);
  if (!subject || subject.kind === "docstring" || isHeading(source, subject)) return false;
  if (isDense(subject) || namesCase(source, text, subject)) return false;
  return restatesCode(source, text, subject) && mayRemove(source, block);
}

/** With no blank line in its place, the code under a comment that goes would fall under one that stays. */
function endingAnother(source: Source, narration: ReadonlySet<CommentBlock>): CommentBlock[] {
  if (!isOutlineOnly(source.path)) return [];
  const lastKept = new Map<Construct | undefined, CommentBlock>();
  return commentBlocks(source).filter((block) => {
    const subject = subjectOf(source, block);
    if (!subject || definitionIn(subject)) return false;
    const above = lastKept.get(subject.parent);
    const endsIt = above !== undefined && !BLANK_LINE.test(source.text.slice(above.end, block.start));
    if (endsIt || !(narration.has(block) || mayBeCode(block))) lastKept.set(subject.parent, block);
    return endsIt;
  });
}

export const narrationComment: Rule = {
  name: "narration-comment",
  cat: "tc-18",
  fixes: "comments",
  summary: "A comment that repeats its code",
  explanation: `A comment that only restates its code wastes the reader's time and goes out of date. It is
    removed if nearly all its words appear in the code below, describe that code's syntax, or are filler.

    It is kept if it gives a reason, an order, a limit, a negation, an example, a link or a fact. It is also
    kept if it explains something hard to read, such as a regular expression, names a branch's case, heads a
    list of fields, is longer than a line, or is all that a block contains. Numbered headings are removed
    together or not at all, and so are "Arrange", "Act" and "Assert", and steps such as "Handle moves first" and "Handle the rest".

    A trailing comment is removed only if it is as plain as \`cache.clear() // Clear the cache\`, and the
    neighbouring lines have none. A JSX comment is removed if its words appear at the start of the next
    element.

    In Go, Rust and Java, narration is only reported, and only if all its words are in the next statement. It
    is not reported if that code would then fall under an earlier comment.`,
  refactoring: "Remove narration",
  examples: [
    {
      file: "cart.js",
      before: code`
        export function total(items) {
          // Initialize the sum
          let sum = 0;
          // Loop through the items
          for (const item of items) sum += item.price;
          // Round up so that we never undercharge
          return Math.ceil(sum);
        }`,
      after: code`
        export function total(items) {
          let sum = 0;
          for (const item of items) sum += item.price;
          // Round up so that we never undercharge
          return Math.ceil(sum);
        }`,
    },
  ],
  check({ source }) {
    const narration = new Set(commentBlocks(source).filter((block) => narrates(source, block)));
    const kept = new Set(endingAnother(source, narration));
    const expendable = [...narration, ...jsxNarration(source)].filter((block) => !kept.has(block));
    const matches = expendable.map((block) => ({
      span: block,
      message: `"${clip(block.lines.join(" "), 80)}" repeats the code under it`,
      advice: "Delete the comment.",
      fix: removal(source, block),
    }));
    const trailing = (isOutlineOnly(source.path) ? [] : trailingNarration(source)).map((block) => ({
      span: block,
      message: `"${clip(block.lines.join(" "), 80)}" repeats the code beside it`,
      advice: "Delete the comment.",
      fix: { replacements: [trailingRemoval(source, block)], footprint: source.lines.around(block) },
    }));
    return withWholeSequences(source, [...matches, ...trailing]);
  },
};
