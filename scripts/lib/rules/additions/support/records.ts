// Statements that return the same record, written out each time with other values.
import type { Construct } from "../../../languages/outline.ts";
import type { Source } from "../../../languages/source.ts";
import type { Span } from "../../../languages/text.ts";
import { tokensIn } from "../../../languages/tokens.ts";
import { groupBy } from "../../../system/collections.ts";
import { linesOfCode } from "../../measures.ts";
import type { RuleContext } from "../../rule.ts";
import { newCopyFirst } from "./copies.ts";
import type { Coverage } from "./coverage.ts";

const FEWEST_KEYS = 4;
const FEWEST_COPIES = 4;
const FEWEST_LINES = 3;

/** The keys in order, each with its value if that is a flag, which tells a success from a failure. */
function keysOf(source: Source, statement: Construct): string[] {
  const texts = tokensIn(source, statement).map(({ text }) => text);
  if (texts[1] !== "{") return [];
  return texts.flatMap((text, at) => {
    const [before = "", after, value = ""] = [texts[at - 1], texts[at + 1], texts[at + 2]];
    if (!/^[{,]$/.test(before) || after !== ":") return [];
    return /^(true|false)$/i.test(value) ? `${text}:${value}` : text;
  });
}

/** Groups of `return`s whose literals have the same keys, each with a new one first. */
export function sameRecords(
  context: RuleContext,
  statements: readonly Construct[],
  taken: Coverage,
): Span[][] {
  const { source } = context;
  const records = statements
    .filter((one) => one.kind === "return" && taken.isFree(one) && linesOfCode(source, one) >= FEWEST_LINES)
    .map((statement) => ({ start: statement.start, end: statement.end, keys: keysOf(source, statement) }))
    .filter(({ keys }) => keys.length >= FEWEST_KEYS);
  return [...groupBy(records, ({ keys }) => keys.join()).values()]
    .map((copies) => newCopyFirst(context, copies))
    .filter((copies) => copies.length >= FEWEST_COPIES);
}
