// Statements that were copied and then given a field or a step more, so that their shapes differ.
import type { Construct } from "../../../languages/outline.ts";
import type { Source } from "../../../languages/source.ts";
import type { Span } from "../../../languages/text.ts";
import { appendTo } from "../../../system/collections.ts";
import { isMostlyNew } from "../../clones/repeats.ts";
import { linesOfCode } from "../../measures.ts";
import type { RuleContext } from "../../rule.ts";
import { codeTokens, isClearOf, newCopyFirst } from "./copies.ts";
import { Coverage } from "./coverage.ts";

const FEWEST_LINES = 4;
const FEWEST_PAIRS = 26;
const LEAST_SHARED = 0.72;
/** A huge file is left to the clone hashes. */
const MOST_STATEMENTS = 1500;

interface Sketch {
  statement: Construct;
  order: number;
  /** Each token with the one after it. */
  pairs: Set<string>;
}

function sketchOf(source: Source, statement: Construct, order: number): Sketch {
  const texts = codeTokens(source, statement).map(({ text }) => text);
  return { statement, order, pairs: new Set(texts.slice(1).map((text, index) => `${texts[index]} ${text}`)) };
}

function areAlike(a: Sketch, b: Sketch): boolean {
  const needed = LEAST_SHARED * Math.max(a.pairs.size, b.pairs.size);
  if (a.statement.kind !== b.statement.kind || Math.min(a.pairs.size, b.pairs.size) < needed) return false;
  let mostShared = a.pairs.size;
  for (const pair of a.pairs) {
    mostShared -= Number(!b.pairs.has(pair));
    if (mostShared < needed) return false;
  }
  return true;
}

/** Finds the sketches that may be like one, in order. A sketch that lacks all of its rarest pairs shares too few. */
function candidatesAmong(sketches: readonly Sketch[]): (sketch: Sketch) => Sketch[] {
  const holders = new Map<string, Sketch[]>();
  for (const sketch of sketches) for (const pair of sketch.pairs) appendTo(holders, pair, sketch);
  return ({ pairs }) => {
    const rarestFirst = [...pairs].map((pair) => holders.get(pair) ?? []).sort((a, b) => a.length - b.length);
    const mayLack = Math.ceil(pairs.size * (1 - LEAST_SHARED));
    return [...new Set(rarestFirst.slice(0, mayLack + 1).flat())].sort((a, b) => a.order - b.order);
  };
}

/** Groups of statements that are mostly the same tokens in the same order, each with a new one first. */
export function nearCopies(
  context: RuleContext,
  statements: readonly Construct[],
  taken: Coverage,
): Span[][] {
  const { source } = context;
  const sketches = statements
    .filter((statement) => taken.isFree(statement) && linesOfCode(source, statement) >= FEWEST_LINES)
    .map((statement, order) => sketchOf(source, statement, order))
    .filter(({ pairs }) => pairs.size >= FEWEST_PAIRS);
  if (sketches.length > MOST_STATEMENTS) return [];
  const groups: Span[][] = [];
  const grouped = new Coverage(source.text);
  const candidatesFor = candidatesAmong(sketches);
  for (const sketch of sketches) {
    if (!isMostlyNew(context, sketch.statement) || !grouped.isFree(sketch.statement)) continue;
    const copies = [sketch.statement];
    for (const other of candidatesFor(sketch))
      if (areAlike(sketch, other) && grouped.isFree(other.statement) && isClearOf(copies, other.statement))
        copies.push(other.statement);
    const group = copies.length > 1 ? newCopyFirst(context, copies) : [];
    if (group.length > 0) groups.push(group);
    grouped.add(group);
  }
  return groups;
}
