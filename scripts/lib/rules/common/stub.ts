import { type Construct, enclosing, ofKind, statementsOf } from "../../languages/outline.ts";
import { isOutlineOnly } from "../../languages/registry.ts";
import { type Comment, isInTestCode, type Source } from "../../languages/source.ts";
import { overlapping } from "../../languages/text.ts";
import { anyOf, clip } from "../../system/words.ts";
import { commentBlocks } from "../comments/blocks.ts";
import { nameOf } from "../measures.ts";
import { code, type Match, type Rule, type RuleContext } from "../rule.ts";

const KEPT_FOR_LATER =
  /\b(kept|reserved|left|here|added) for (future|later) (use|extension|expansion)\b(?!:)|\b(might|may) (be )?need(ed)? (this |it )?(later|in the future)\b/i;
const PLACEHOLDER = anyOf(
  "im",
  /\bfor now,? (we('ll| will)? )?(just|simply|return|use|assume|skip|simulate|mock|log|hard-?code)\b/,
  /\b(just|simply|return|returning|mock|simulated?|placeholder|stub|hard-?coded?)\b[^.]{0,40}\bfor now\b/,
  /\bin (a |the )?(real|actual|full|production) (implementation|app|application|system|scenario)\b/,
  /\bin production,? (use|you|we|this|would|replace)\b/,
  /\b(real|actual|full) implementation (would|will|should|goes)\b/,
  /^\W*(this is (just )?a )?(placeholder|stub)( implementation| logic| for (future|actual|real)|\W*$| [-:])/,
  KEPT_FOR_LATER,
  /\b(todo|fixme)\W+(actually )?implement\b(?!.* (in|using|as) )(\W+\w+){0,4}\W*$|\bwould be implemented\b|\bto be implemented later\b/,
);
/** Every placeholder has one of these words. Most files have none, and need not compile the long pattern. */
const MAY_BE_PLACEHOLDER = /for now|real|actual|full|production|placeholder|stub|future|later|implement/i;
const UNIMPLEMENTED = /not ?(yet )?implemented|unimplemented|\btodo\b/i;
const PROMISED = /\b(yet|todo|later|soon)\b/i;

/** A method that refuses is usually abstract, and a function under a condition covers a platform. */
function isUnwritten(source: Source, unit: Construct): boolean {
  const [only, ...others] = statementsOf(unit).filter(({ kind }) => kind !== "docstring");
  if (only?.kind !== "throw" || others.length > 0 || !unit.name) return false;
  const text = source.text.slice(only.start, only.end);
  const mayBeOnPurpose =
    enclosing(unit, "class", "member", "if", "try", "function") || source.text[unit.start] === "@";
  return UNIMPLEMENTED.test(text) && (PROMISED.test(text) || (!mayBeOnPurpose && !/["'`].{30}/.test(text)));
}

/** A stopgap that gives its reason is a decision, and a test's TODO is a test to write, on which nobody relies. */
function isDeliberate({ source, file }: RuleContext, comment: Comment): boolean {
  const [block] = overlapping(commentBlocks(source), comment);
  const text = block?.lines.join(" ") ?? comment.body;
  return (
    // In these languages it is a format or an API that reserves a value.
    (isOutlineOnly(source.path) && /\breserved for future\b/i.test(text)) ||
    (/\bfor now\b/i.test(text) && /\bbecause\b/i.test(text)) ||
    ((file.kind === "test" || isInTestCode(source, comment)) && /\btodo\b/i.test(text))
  );
}

function describe(words: string): Pick<Match, "message" | "advice"> {
  const quote = `"${clip(words, 100)}"`;
  return KEPT_FOR_LATER.test(words)
    ? {
        message: `A comment keeps code for a future that has not come: ${quote}`,
        advice: "Remove the code until something needs it.",
      }
    : {
        message: `A comment admits a placeholder: ${quote}`,
        advice: "Finish it, or make it fail openly so that nobody relies on a stand-in.",
      };
}

function placeholderComments(context: RuleContext): Match[] {
  const { source } = context;
  const { lines } = source;
  const matches: Match[] = [];
  let lastLine = -Infinity;
  for (const comment of source.comments) {
    if (!MAY_BE_PLACEHOLDER.test(comment.body)) continue;
    const [wording] = PLACEHOLDER.exec(comment.body) ?? [];
    if (!wording || isDeliberate(context, comment)) continue;
    const at = Math.max(source.text.indexOf(wording.trim(), comment.start), comment.start);
    const line = lines.lineAt(at);
    // One admission often takes several lines.
    if (line - lastLine > 3) {
      const words = comment.body.split("\n").find((text) => PLACEHOLDER.test(text)) ?? comment.body;
      matches.push({ span: comment, at, ...describe(words) });
    }
    lastLine = line;
  }
  return matches;
}

export const stub: Rule = {
  name: "stub",
  cat: "tc-17",
  summary: "A placeholder that stands in for the real thing",
  explanation: `Code that says "for now" or "in a real implementation" looks finished to its callers, but is
    not. The rule finds such comments, and functions that only say that they are not implemented.

    It ignores methods that seem to be abstract, stopgaps that give their reason, and TODOs in tests.`,
  refactoring: "Finish or remove the stub",
  examples: [
    {
      file: "rates.js",
      before: code`
        export function exchangeRate(currency) {
          // For now, just return a fixed rate
          return currency === "EUR" ? 1 : 1.1;
        }`,
    },
  ],
  check: (context) => [
    ...placeholderComments(context),
    ...ofKind(context.source.outline(), "function")
      .filter((unit) => isUnwritten(context.source, unit))
      .map((unit) => ({
        span: unit,
        at: unit.head?.start,
        message: `${nameOf(unit)} only says that it is not implemented`,
        advice: "Write it, or remove it with its callers.",
      })),
  ],
};
