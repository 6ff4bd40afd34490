import { diffArrays } from "diff";
import type { Source } from "../../languages/source.ts";
import { overlapping, type Span } from "../../languages/text.ts";
import type { Side } from "./goals.ts";

const TOKEN = /[\p{L}\p{N}_$]+|[-+*/%&|^<>=!?.]+|\S/gu;
/** Beyond this many changed tokens, all of the code counts as changed. */
const MOST_DIFFERENCES = 2000;

interface Token extends Span {
  text: string;
}

export interface Excerpt extends Span {
  source: Source;
  /** Where white space is part of a value: strings, templates and the like. In order. */
  literals: readonly Span[];
}

function tokensOf({ source, start, end, literals }: Excerpt): Token[] {
  const whole = overlapping(literals, { start, end });
  const characters = source.text.slice(start, end).split("");
  for (const span of [...overlapping(source.comments, { start, end }), ...whole])
    characters.fill(" ", Math.max(0, span.start - start), span.end - start);
  const code = characters.join("");
  const words = [...code.matchAll(TOKEN)].map(({ index, 0: text }) => ({
    start: start + index,
    end: start + index + text.length,
  }));
  const token = (span: Span, mark: string): Token => ({
    start: span.start,
    end: span.end,
    text: mark + source.text.slice(span.start, span.end),
  });
  // The text of a string must not pass for a name that is spelled alike.
  return [...words.map((word) => token(word, "")), ...whole.map((literal) => token(literal, '"'))].sort(
    (a, b) => a.start - b.start,
  );
}

/** The tokens that differ between two pieces of code, whatever their layout and comments. */
export function changedTokens(before: Excerpt, after: Excerpt): Record<Side, Span[]> {
  const tokens = { before: tokensOf(before), after: tokensOf(after) };
  const texts = (side: Side): string[] => tokens[side].map(({ text }) => text);
  const parts = diffArrays(texts("before"), texts("after"), { maxEditLength: MOST_DIFFERENCES });
  if (!parts) return tokens;
  const changed: Record<Side, Span[]> = { before: [], after: [] };
  const next = { before: 0, after: 0 };
  for (const { count, added, removed } of parts) {
    const [side, other] = added ? (["after", "before"] as const) : (["before", "after"] as const);
    if (added || removed) {
      const gap = tokens[other][next[other] - 1]?.end ?? { before, after }[other].start;
      changed[side].push(...tokens[side].slice(next[side], next[side] + count));
      changed[other].push({ start: gap, end: gap });
    } else next[other] += count;
    next[side] += count;
  }
  return changed;
}
