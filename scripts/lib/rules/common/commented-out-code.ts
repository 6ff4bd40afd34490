import {
  type Construct,
  constructAfter,
  constructAround,
  enclosing,
  statementsOf,
} from "../../languages/outline.ts";
import type { Source } from "../../languages/source.ts";
import { tokensIn } from "../../languages/tokens.ts";
import { clip, count } from "../../system/words.ts";
import { type CommentBlock, commentBlocks, mayRemove, removal, subjectOf } from "../comments/blocks.ts";
import { isCode, readsAsRealCode } from "../comments/code-like.ts";
import { mayIllustrate, printsOutput } from "../comments/illustration.ts";
import { code, type Match, type Rule } from "../rule.ts";

/** A result shown beside a call marks an example. */
const SHOWS_RESULT = /\)\s*(=>|->|===?)\s*[^{(]*$/m;
const INNER_PROSE = /(^|\s)(\/\/|#|\/\*)\s*\S+\s+\S+|\S\s+(\/\/|#) \S/m;
const INTRODUCES =
  /:\s*$|\b(uncomment|e\.g|example|usage|instead|equivalent|like|below|following|disabled|enable|for now|todo|fixme)\b/i;

const DECLARES_OR_OWNS = /^(const|let|var|this|self|await|return|throw|raise)$/;

const isBranch = ({ kind }: Construct): boolean => ["if", "else-if", "else", "switch", "case"].includes(kind);

/** Prose just above, even across a blank line, may be presenting the code. */
function isIntroduced(source: Source, block: CommentBlock, previous: CommentBlock | undefined): boolean {
  if (!previous || source.text.slice(previous.end, block.start).trim() !== "") return false;
  return INTRODUCES.test(previous.lines.join(" ").trim()) || !isCode(source, previous);
}

/** A one-line comment that spells out the line under it, as `# x = y << 1` over `x = 2 * y`, explains it. */
function explainsSubject(source: Source, block: CommentBlock): boolean {
  const subject = subjectOf(source, block);
  const isInExpression = !subject?.isStatement && constructAround(source.outline(), block).kind !== "class";
  if (subject && isInExpression) return true;
  const target = /^\s*([\w.]+) \S?= /.exec(block.lines[0] ?? "")?.[1];
  return (
    target !== undefined &&
    subject !== undefined &&
    source.lines.textOf(source.lines.lineAt(subject.start)).includes(target)
  );
}

/** Above or at the top of a branch, code that uses none of the variables here shows which case the branch handles. */
function labelsBranch(source: Source, block: CommentBlock): boolean {
  const outline = source.outline();
  const around = constructAround(outline, block);
  const owner = around.kind === "function" ? around : enclosing(around, "function");
  const text = block.lines.join("\n");
  if (!owner || block.lines.length > 2 || printsOutput(text)) return false;
  const next = constructAfter(outline, block.end);
  const opensBranch =
    isBranch(around) &&
    statementsOf(around).every(({ start }) => start > block.start || next?.parent !== around);
  if (!opensBranch && !(next && isBranch(next))) return false;
  const used = new Set(
    tokensIn(source, owner).flatMap(({ kind, text: name }) => (kind === "name" ? name : [])),
  );
  const variables = text.replace(/(["'`]).*?\1/g, "").match(/(?<![\w$./])[a-z_$][\w$]*(?![\w$(/])/g) ?? [];
  return (
    /^\s*(new|import|export)\b/.test(text) ||
    !variables.some((name) => used.has(name) || DECLARES_OR_OWNS.test(name))
  );
}

function isLeftover(source: Source, block: CommentBlock, previous: CommentBlock | undefined): boolean {
  const text = block.lines.join("\n");
  if (!readsAsRealCode(block) || SHOWS_RESULT.test(text) || INNER_PROSE.test(text)) return false;
  if (explainsSubject(source, block) || labelsBranch(source, block) || !isCode(source, block)) return false;
  return !mayIllustrate(source, block) && !isIntroduced(source, block, previous) && mayRemove(source, block);
}

export const commentedOutCode: Rule = {
  name: "commented-out-code",
  cat: "tc-13",
  fixes: "comments",
  summary: "Code that was turned into a comment",
  explanation: `Commented-out code is never compiled or tested, and version control already has it. The whole
    comment must parse as code.

    It is kept if it has prose above or in it, or seems to be documentation: a formula, a sample value or
    setting, a data shape, an example call, or a line that explains the code below it. In Go, Rust and Java it
    is only reported.`,
  refactoring: "Remove commented-out code",
  examples: [
    {
      file: "slug.js",
      before: code`
        export function slugify(title) {
          // const legacy = title.split(" ").join("_");
          // console.debug("slug", legacy);
          return title.toLowerCase().replaceAll(" ", "-");
        }`,
      after: code`
        export function slugify(title) {
          return title.toLowerCase().replaceAll(" ", "-");
        }`,
    },
  ],
  check({ source }) {
    const blocks = commentBlocks(source);
    return blocks
      .filter((block, index) => isLeftover(source, block, blocks[index - 1]))
      .map((block): Match => {
        const written = block.lines.filter((line) => line.trim());
        return {
          span: block,
          message: `${count(written.length, "line")} of commented-out code: ${clip(written[0] ?? "", 60)}`,
          advice: "Delete it; version control keeps old code.",
          fix: removal(source, block),
        };
      });
  },
};
