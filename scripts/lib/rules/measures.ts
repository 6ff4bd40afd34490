import { type Construct, type ConstructKind, enclosing, isUnit, ofKind } from "../languages/outline.ts";
import type { Source } from "../languages/source.ts";
import type { Span } from "../languages/text.ts";
import { tokensIn } from "../languages/tokens.ts";
import { memoize } from "../system/collections.ts";
import type { Match } from "./rule.ts";

const NESTING_KINDS: ConstructKind[] = ["if", "loop", "switch"];

export const nests = ({ kind }: Construct): boolean => NESTING_KINDS.includes(kind);

export const isDefinition = ({ kind }: Construct): boolean => kind === "function" || kind === "class";

export const functionsOf = memoize((source: Source): Construct[] =>
  ofKind(source.outline(), "function").filter(isUnit),
);

export function unitsIn(construct: Construct): Construct[] {
  return construct.children.flatMap((child) => (isUnit(child) ? child : unitsIn(child)));
}

/** Lines on which a token starts: neither comments, blank lines nor the inside of a long string. */
export function linesOfCode(source: Source, span: Span): number {
  let [lines, lineEnd] = [0, -1];
  for (const { start } of tokensIn(source, span)) {
    if (start < lineEnd) continue;
    lines += 1;
    lineEnd = source.lines.startOf(source.lines.lineAt(start) + 1);
  }
  return lines;
}

/** What a language calls a group of values, or of values and methods. */
export const aggregateIn = ({ path }: Source, otherwise: string): string =>
  /\.(go|rs)$/.test(path) ? "struct" : otherwise;

export function nameOf(construct: Construct): string {
  if (construct.name) return `\`${construct.name}\``;
  const { parent } = construct;
  if (construct.kind === "function" && parent?.kind === "call" && parent.name)
    return `The function passed to \`${parent.name}\``;
  let owner = enclosing(construct, "function");
  while (owner && !owner.name) owner = enclosing(owner, "function");
  return owner ? `A ${construct.kind} in ${nameOf(owner)}` : `This ${construct.kind}`;
}

/** A match on a whole function or class whose measure is over the threshold. */
export const overThreshold = (
  construct: Construct,
  value: number,
  threshold: number,
): Pick<Match, "span" | "at" | "facts"> => ({
  span: construct,
  at: construct.head?.start,
  facts: { value, threshold },
});
