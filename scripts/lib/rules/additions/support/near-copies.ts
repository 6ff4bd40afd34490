// Statements that were copied and then given a field or a step more, so that their shapes differ.
import type { Construct } from "../../../languages/outline.ts";
import type { Source } from "../../../languages/source.ts";
import type { Span } from "../../../languages/text.ts";
import { isMostlyNew } from "../../clones/repeats.ts";
import { linesOfCode } from "../../measures.ts";
import type { RuleContext } from "../../rule.ts";
import { codeTokens, isClearOf, newCopyFirst } from "./copies.ts";

const FEWEST_LINES = 4;
const FEWEST_PAIRS = 26;
const LEAST_SHARED = 0.72;
/** Every new statement is compared with every other, so a huge file is left to the clone hashes. */
const MOST_STATEMENTS = 1500;

interface Sketch {
  statement: Construct;
  /** Each token with the one after it. */
  pairs: Set<string>;
}

function sketchOf(source: Source, statement: Construct): Sketch {
  const texts = codeTokens(source, statement).map(({ text }) => text);
  return { statement, pairs: new Set(texts.slice(1).map((text, index) => `${texts[index]} ${text}`)) };
}

function areAlike(a: Sketch, b: Sketch): boolean {
  const needed = LEAST_SHARED * Math.max(a.pairs.size, b.pairs.size);
  if (a.statement.kind !== b.statement.kind || Math.min(a.pairs.size, b.pairs.size) < needed) return false;
  let shared = 0;
  for (const pair of a.pairs) shared += Number(b.pairs.has(pair));
  return shared >= needed;
}

/** Groups of statements that are mostly the same tokens in the same order, each with a new one first. */
export function nearCopies(
  context: RuleContext,
  statements: readonly Construct[],
  taken: readonly Span[],
): Span[][] {
  const { source } = context;
  const sketches = statements
    .filter((statement) => isClearOf(taken, statement) && linesOfCode(source, statement) >= FEWEST_LINES)
    .map((statement) => sketchOf(source, statement))
    .filter(({ pairs }) => pairs.size >= FEWEST_PAIRS);
  if (sketches.length > MOST_STATEMENTS) return [];
  const groups: Span[][] = [];
  const grouped: Span[] = [];
  for (const sketch of sketches) {
    if (!isMostlyNew(context, sketch.statement) || !isClearOf(grouped, sketch.statement)) continue;
    const copies = [sketch.statement];
    for (const other of sketches)
      if (areAlike(sketch, other) && isClearOf([...copies, ...grouped], other.statement))
        copies.push(other.statement);
    const group = copies.length > 1 ? newCopyFirst(context, copies) : [];
    if (group.length > 0) groups.push(group);
    grouped.push(...group);
  }
  return groups;
}
