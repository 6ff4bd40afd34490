import type { Construct } from "../../languages/outline.ts";
import type { Source } from "../../languages/source.ts";
import { clip } from "../../system/words.ts";
import { type CommentBlock, commentBlocks, mayRemove, removal, subjectOf } from "../comments/blocks.ts";
import { definitionIn, restatesNames } from "../comments/definitions.ts";
import { withWholeSequences } from "../comments/numbering.ts";
import { restatesCode } from "../comments/restates.ts";
import { Vocabulary, wordsOf } from "../comments/vocabulary.ts";
import { code, type Match, type Rule } from "../rule.ts";

const PARAMETER_TAG = /^@param\s+([\w$]+)\s*-?\s*(.*)$/;
const RETURN_TAG = /^@returns?\s*-?\s*(.*)$/;

/** A tag with a type is not matched here: in JavaScript, that is the only place where the type is written. */
function tagEchoes(line: string, subject: Construct): boolean {
  const [, parameter, description] = PARAMETER_TAG.exec(line) ?? [];
  if (parameter) return !description || restatesNames(description, [parameter], [subject.name]);
  const returned = RETURN_TAG.exec(line)?.[1];
  return returned !== undefined && (!returned || restatesNames(returned, [subject.name], []));
}

function echoes(source: Source, summary: string, subject: Construct): boolean {
  if (definitionIn(subject)) return restatesCode(source, summary, subject);
  const isNamed = subject.kind === "member" || subject.kind === "declaration";
  // One that leaves out most of the name is a heading for the entries that follow.
  const [said, parts] = [new Vocabulary([summary]), wordsOf(subject.name ?? "")];
  const spellsName = parts.filter((part) => said.has(part)).length >= parts.length / 2;
  return isNamed && spellsName && restatesNames(summary, [subject.name], [subject.parent?.name]);
}

function matchOf(source: Source, block: CommentBlock): Match | undefined {
  const [summary, ...tags] = block.lines.map((line) => line.trim()).filter(Boolean);
  const subject = subjectOf(source, block);
  if (!summary || !subject?.name) return undefined;
  if (!tags.every((tag) => tagEchoes(tag, subject)) || !echoes(source, summary, subject)) return undefined;
  if (!mayRemove(source, block)) return undefined;
  return {
    span: block,
    at: source.text.indexOf(summary, block.start),
    message: `"${clip(summary, 80)}" repeats the name \`${subject.name}\``,
    advice: "Delete the comment, or say what the name cannot.",
    fix: removal(source, block),
  };
}

export const echoDocComment: Rule = {
  name: "echo-doc-comment",
  cat: "tc-19",
  fixes: "comments",
  summary: "A doc comment that repeats the name",
  explanation: `A doc comment that only spells out the name and the parameters adds nothing to the signature.

    It is kept if it has a type, or any tag other than a plain \`@param\` or \`@returns\`, because tools read
    those. Python docstrings are always kept, because a running program can read them. So is all documentation
    in Go, Rust and Java.`,
  refactoring: "Remove redundant documentation",
  examples: [
    {
      file: "price.ts",
      before: code`
        /**
         * Formats the price.
         */
        export function formatPrice(cents: number): string {
          return (cents / 100).toFixed(2);
        }`,
      after: code`
        export function formatPrice(cents: number): string {
          return (cents / 100).toFixed(2);
        }`,
    },
  ],
  check: ({ source }) =>
    withWholeSequences(
      source,
      commentBlocks(source).flatMap((block) => (block.style === "doc" && matchOf(source, block)) || []),
    ),
};
