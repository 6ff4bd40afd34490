import { diffArrays } from "diff";
import { type Construct, constructAround, constructsIn, enclosing } from "../languages/outline.ts";
import type { Source } from "../languages/source.ts";
import type { Span } from "../languages/text.ts";
import { type Token, tokensIn } from "../languages/tokens.ts";
import { isLayout, shapeOf } from "../project/clone-facts.ts";
import { similarFunctions } from "../project/clones.ts";
import { clip, listSome } from "../system/words.ts";
import { linesOfCode } from "./measures.ts";
import type { RuleContext } from "./rule.ts";

const MAX_DIFFERING_TOKENS = 400;
/** When more of the literals than this differ, two pieces share an idiom and not their logic. */
const MAX_DIFFERING_LITERALS = 0.5;
const MIN_TOKENS = { identical: 30, identicalAtTopLevel: 14, differing: 70 };
const MIN_DIFFERING_LINES = 8;

export interface Excerpt {
  source: Source;
  span: Span;
}

export interface Comparison {
  tokens: number;
  /** Literals that differ where the code is otherwise the same. */
  values: [own: string, other: string][];
  literals: number;
  /** Lines of the first excerpt where the code itself differs. */
  lines: number[];
}

const contentOf = ({ kind, text }: Token): string =>
  kind === "literal" ? text.slice(1, -1).replace(/\s+/g, " ") : text;

function significantTokens({ source, span }: Excerpt): Token[] {
  const [first] = constructsIn(source.outline(), span);
  const start = first?.kind === "docstring" ? first.end : span.start;
  return tokensIn(source, { start, end: span.end }).filter((token) => !isLayout(token));
}

/** Lines up two pieces of code, names aside. Undefined when they are far apart. */
export function compare(own: Excerpt, other: Excerpt): Comparison | undefined {
  const [left, right] = [significantTokens(own), significantTokens(other)];
  const shapes = (tokens: Token[]): string[] => tokens.map((_, index) => shapeOf(tokens, index));
  const parts = diffArrays(shapes(left), shapes(right), { maxEditLength: MAX_DIFFERING_TOKENS });
  if (!parts) return undefined;

  const comparison: Comparison = { tokens: left.length, values: [], literals: 0, lines: [] };
  const renamed = new Map<string, string>();
  const differsAt = (token: Token | undefined): void => {
    const line = own.source.lines.lineAt(token?.start ?? own.span.end - 1);
    if (comparison.lines.at(-1) !== line) comparison.lines.push(line);
  };
  const match = (token: Token, counterpart: Token): void => {
    if (token.kind === "name") {
      const isConsistent = (renamed.get(token.text) ?? counterpart.text) === counterpart.text;
      if (token.text !== counterpart.text && !isConsistent) differsAt(token);
      if (token.text !== counterpart.text) renamed.set(token.text, counterpart.text);
    } else if (token.kind === "literal" || token.kind === "number") {
      comparison.literals += 1;
      if (contentOf(token) !== contentOf(counterpart)) comparison.values.push([token.text, counterpart.text]);
    }
  };
  let [i, j] = [0, 0];
  for (const { added, removed, count } of parts) {
    if (added || removed) differsAt(left[i]);
    else for (let step = 0; step < count; step += 1) match(left[i + step] as Token, right[j + step] as Token);
    if (!added) i += count;
    if (!removed) j += count;
  }
  return comparison;
}

export const isIdentical = ({ values, lines }: Comparison): boolean =>
  values.length === 0 && lines.length === 0;

export const sharesLogic = ({ values, literals }: Comparison): boolean =>
  values.length <= 2 || values.length / literals <= MAX_DIFFERING_LITERALS;

/** ", except …", or nothing. */
export function describeDifferences({ values, lines }: Comparison): string {
  const pairs = [...new Set(values.map(([own, other]) => `${clip(own, 30)} for ${clip(other, 30)}`))];
  const clauses = [
    pairs.length > 0 && `it has ${listSome(pairs, 2)}`,
    lines.length > 0 &&
      `it differs on ${lines.length === 1 ? "line" : "lines"} ${listSome(lines.map(String), 4)}`,
  ].filter(Boolean);
  return clauses.length > 0 ? `, except that ${clauses.join(", and ")}` : "";
}

export interface FunctionClone {
  copy: Construct;
  original: Construct;
  originalSource: Source;
  comparison: Comparison;
}

function functionAt(source: Source, span: Span): Construct | undefined {
  const construct = constructAround(source.outline(), span);
  return construct.kind === "function" ? construct : enclosing(construct, "function");
}

function isWorthSharing(source: Source, { copy, original, comparison }: FunctionClone): boolean {
  const isMethod = copy.parent?.kind === "class" || copy.parent?.kind === "member";
  if (/^(constructor|__init__)$/.test(copy.name ?? "") && comparison.tokens < MIN_TOKENS.differing * 2)
    return false;
  if (isIdentical(comparison)) {
    const isFreeFunction = !isMethod && !enclosing(copy, "function");
    return (
      comparison.tokens >=
      (isFreeFunction && original.parent?.kind === "file"
        ? MIN_TOKENS.identicalAtTopLevel
        : MIN_TOKENS.identical)
    );
  }
  const isLarge =
    comparison.tokens >= MIN_TOKENS.differing && linesOfCode(source, copy) >= MIN_DIFFERING_LINES;
  return isLarge && sharesLogic(comparison);
}

/** The functions of a file that repeat another, outermost only. In a diff, new code is the copy. */
export function functionClones({ source, file, ask, sourceOf }: RuleContext): FunctionClone[] {
  const clones: FunctionClone[] = [];
  for (const { originals, ...span } of ask(similarFunctions, source.path, file.changed !== undefined)) {
    const copy = functionAt(source, span);
    if (!copy?.body || copy.end <= (clones.at(-1)?.copy.end ?? 0)) continue;
    for (const place of originals) {
      const originalSource = sourceOf(place.path);
      const original = originalSource && functionAt(originalSource, place);
      if (!originalSource || !original?.body) continue;
      const comparison = compare(
        { source, span: copy.body },
        { source: originalSource, span: original.body },
      );
      const clone = comparison && { copy, original, originalSource, comparison };
      if (!clone || !isWorthSharing(source, clone)) continue;
      clones.push(clone);
      break;
    }
  }
  return clones;
}
