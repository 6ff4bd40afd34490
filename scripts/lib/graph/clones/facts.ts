import { type Construct, constructsIn, enclosing, ofKind, statementsOf } from "../../languages/outline.ts";
import { isInTestCode, type Source } from "../../languages/source.ts";
import { type Span, spanOf } from "../../languages/text.ts";
import { type Token, tokensOf } from "../../languages/tokens.ts";
import { appendTo, firstIndexWhere, memoize } from "../../system/collections.ts";
import type { FactKind } from "../../workspace/index/cross-file.ts";
import { runsOf } from "./lines.ts";
import { contentOf, hashText, isLayout, isPartOfShape, mix, type Piece, shapeHashesOf } from "./shapes.ts";
import { valuesOf } from "./values.ts";

/** The size from which a copy of a function is worth a finding. */
export const MIN_TOKENS = { identicalAtTopLevel: 12, identical: 30, differing: 70, ofOtherTypes: 110 };
const MIN_BLOCK_TOKENS = 90;
const MIN_BLOCK_STATEMENTS = 6;
/** A list of like statements, such as log lines or assignments, is data rather than logic. */
const MIN_DISTINCT_STATEMENTS = 5;
const MAX_BLOCK_LENGTH = 40;
const NOT_LOGIC = ["function", "class", "import", "docstring"];
const FINGERPRINTS = 3;
export const MIN_SIMILARITY = 0.85;

export interface FunctionFacts extends Span {
  body: Span;
  isExported: boolean;
  isTopLevel: boolean;
  tokens: number;
  shape: number;
  /** A hash of its literals. */
  values: number;
  /** The hashes under which it is indexed. */
  keys: number[];
  /** The shape and size of each statement, apart from those nested in it. */
  statements: [shape: number, tokens: number][];
}

interface Measure {
  /** Without the nested statements. */
  own: number;
  ownTokens: number;
  /** With them. */
  whole: number;
  tokens: number;
  nested: Measure[];
}

/** Measures every statement in one pass over the tokens, and collects the `names` in each one's shape. */
function measureStatements(source: Source, names?: Map<Measure, string[]>): Map<Construct, Measure> {
  const tokens = tokensOf(source);
  const shapes = shapeHashesOf(source);
  const measures = new Map<Construct, Measure>();
  let position = 0;
  const consume = (until: number, measure: Measure): void => {
    for (let token = tokens[position]; token && token.start < until; token = tokens[++position]) {
      if (isLayout(token)) continue;
      const hash = shapes[position] as number;
      measure.own = mix(measure.own, hash);
      measure.whole = mix(measure.whole, hash);
      measure.ownTokens += 1;
      measure.tokens += 1;
      if (names && isPartOfShape(tokens, position)) appendTo(names, measure, token.text);
    }
  };
  const visit = (construct: Construct, outer: Measure): void => {
    const measure = construct.isStatement ? { own: 1, ownTokens: 0, whole: 1, tokens: 0, nested: [] } : outer;
    consume(construct.start, outer);
    for (const child of construct.children) visit(child, measure);
    if (measure === outer) return;
    consume(construct.end, measure);
    measures.set(construct, measure);
    outer.whole = mix(outer.whole, measure.whole);
    outer.tokens += measure.tokens;
    outer.nested.push(measure);
  };
  visit(source.outline().root, { own: 1, ownTokens: 0, whole: 1, tokens: 0, nested: [] });
  return measures;
}

/** The names that each shape of statement has, apart from the statements nested in it. */
export const namesByStatement = memoize((source: Source): Map<number, string[]> => {
  const names = new Map<Measure, string[]>();
  return new Map(
    [...measureStatements(source, names).values()].map((one) => [one.own, names.get(one) ?? []]),
  );
});

/** Near-clones are very likely to share one of their lowest statement hashes. */
function keysOf(shape: number, statements: FunctionFacts["statements"]): number[] {
  const lowest = [...new Set(statements.filter(([, size]) => size >= 10).map(([hash]) => hash))].sort(
    (a, b) => a - b,
  );
  return [shape, ...lowest.slice(0, FINGERPRINTS)];
}

export const isFreeFunction = (construct: Construct): boolean =>
  construct.parent?.kind !== "class" &&
  construct.parent?.kind !== "member" &&
  !enclosing(construct, "function");

function hashesOf(
  source: Source,
  { start, end }: Span,
  seed: number,
): Pick<FunctionFacts, "tokens" | "shape" | "values"> {
  const [tokens, shapes] = [tokensOf(source), shapeHashesOf(source)];
  const hashes = { tokens: 0, shape: seed, values: 1 };
  for (
    let at = firstIndexWhere(tokens, (token) => token.end > start);
    (tokens[at]?.start ?? end) < end;
    at += 1
  ) {
    const token = tokens[at] as Token;
    if (isLayout(token)) continue;
    hashes.tokens += 1;
    hashes.shape = mix(hashes.shape, shapes[at] as number);
    if (token.kind === "literal" || token.kind === "number")
      hashes.values = mix(hashes.values, hashText(contentOf(token)));
  }
  return hashes;
}

function functionFacts(source: Source, measures: Map<Construct, Measure>): FunctionFacts[] {
  const outline = source.outline();
  return ofKind(outline, "function").flatMap((construct) => {
    const { name, body, start, end, parameters = [] } = construct;
    if (!name || !body) return [];
    const inside = constructsIn(outline, body);
    const docstring = inside[0]?.kind === "docstring" ? inside[0] : undefined;
    const inBody = { start: docstring?.end ?? body.start, end: body.end };
    const { tokens, shape, values } = hashesOf(source, inBody, parameters.length);
    if (tokens < MIN_TOKENS.identicalAtTopLevel) return [];
    const statements = inside.flatMap((inner): FunctionFacts["statements"] => {
      const measure = inner.kind === "docstring" ? undefined : measures.get(inner);
      return measure ? [[measure.own, measure.ownTokens]] : [];
    });
    const isExported = !enclosing(construct, "function", "class") && source.surface.exports().has(name);
    const keys = keysOf(shape, statements);
    const isTopLevel = isFreeFunction(construct);
    return {
      start,
      end,
      body: spanOf(body),
      isExported,
      isTopLevel,
      tokens,
      shape,
      values,
      keys,
      statements,
    };
  });
}

/** Whether statements, with those nested in them, are many and varied enough. It stops as soon as they are. */
function areVaried(measures: readonly Measure[]): boolean {
  const shapes = new Set<number>();
  let statements = 0;
  const isEnough = ({ own, nested }: Measure): boolean => {
    shapes.add(own);
    statements += 1;
    return (
      (statements >= MIN_BLOCK_STATEMENTS && shapes.size >= MIN_DISTINCT_STATEMENTS) || nested.some(isEnough)
    );
  };
  return measures.some(isEnough);
}

const isLogic = ({ kind, children }: Construct): boolean =>
  !NOT_LOGIC.includes(kind) && children[0]?.name !== "require";

/** From each statement of a block, the shortest run that is large enough to be worth sharing. */
function blockFacts(statements: Construct[], measures: Map<Construct, Measure>): Piece[] {
  const pieces: Piece[] = [];
  const parts = statements.map((statement) => (isLogic(statement) ? measures.get(statement) : undefined));
  for (let first = 0; first < parts.length; first += 1) {
    let hash = 1;
    let tokens = 0;
    for (let last = first; last < first + MAX_BLOCK_LENGTH; last += 1) {
      const part = parts[last];
      if (!part) break;
      hash = mix(hash, part.whole);
      tokens += part.tokens;
      if (tokens < MIN_BLOCK_TOKENS || !areVaried(parts.slice(first, last + 1) as Measure[])) continue;
      pieces.push({ hash, ...spanOf(statements[first] as Construct, statements[last]) });
      break;
    }
  }
  return pieces;
}

/** The hash, start and end of each piece in turn. There is a piece for most lines, and objects would be slow to load. */
export type Packed = number[];

export interface CloneFacts {
  functions: FunctionFacts[];
  blocks: Packed;
  runs: Packed;
  values: Packed;
}

export const cloneFacts: FactKind<CloneFacts> = {
  name: "clones",
  extract(source) {
    const measures = measureStatements(source);
    const { root, constructs } = source.outline();
    // Fewer characters cannot make enough tokens.
    const roomy = [root, ...constructs.filter(({ start, end }) => end - start >= MIN_BLOCK_TOKENS)];
    const blocks = roomy.flatMap((construct) => blockFacts(statementsOf(construct), measures));
    const isProduct = (span: Span): boolean => !isInTestCode(source, span);
    const packed = (pieces: Piece[]): Packed => {
      const numbers: Packed = [];
      for (const piece of pieces) if (isProduct(piece)) numbers.push(piece.hash, piece.start, piece.end);
      return numbers;
    };
    return {
      functions: functionFacts(source, measures).filter(isProduct),
      blocks: packed(blocks),
      runs: packed(runsOf(source)),
      values: packed(valuesOf(source)),
    };
  },
};

const sizeOf = ({ statements }: FunctionFacts): number =>
  statements.reduce((sum, [, tokens]) => sum + tokens, 0);

/** A quick test that is false only for functions that cannot be similar enough. */
export function areOfLikeSize(a: FunctionFacts, b: FunctionFacts): boolean {
  const [ofA, ofB] = [sizeOf(a), sizeOf(b)];
  return a.shape === b.shape || 2 * Math.min(ofA, ofB) >= MIN_SIMILARITY * (ofA + ofB);
}

/** The share of two functions' tokens that are in statements which both have. */
export function similarity(a: FunctionFacts, b: FunctionFacts): number {
  if (a.shape === b.shape) return 1;
  const unmatched = new Map<number, number>();
  let [total, shared] = [0, 0];
  for (const [shape, tokens] of a.statements) {
    unmatched.set(shape, (unmatched.get(shape) ?? 0) + 1);
    total += tokens;
  }
  for (const [shape, tokens] of b.statements) {
    const left = unmatched.get(shape) ?? 0;
    if (left > 0) shared += 2 * tokens;
    unmatched.set(shape, left - 1);
    total += tokens;
  }
  return Math.min(shared / (total || 1), 0.99);
}

/** A short function counts only as an exact copy, and its hashes can show that it is none without a parse. */
export function mayBeReported(copy: FunctionFacts, original: FunctionFacts): boolean {
  if (copy.tokens >= MIN_TOKENS.differing) return true;
  const isLongEnough = copy.tokens >= MIN_TOKENS.identical || (copy.isTopLevel && original.isTopLevel);
  return isLongEnough && copy.tokens === original.tokens && copy.values === original.values;
}
