import { firstIndexWhere } from "../system/collections.ts";
import type { Span } from "./text.ts";

export type ConstructKind =
  | "file"
  | "function"
  | "class"
  | "member"
  | "import"
  | "declaration"
  | "assignment"
  | "expression"
  | "call"
  | "if"
  | "else-if"
  | "else"
  | "ternary"
  | "logical"
  | "loop"
  | "switch"
  | "case"
  | "try"
  | "catch"
  | "finally"
  | "return"
  | "throw"
  | "jump"
  | "docstring"
  | "nothing"
  | "other";

export interface Parameter {
  name: string;
  isRequired: boolean;
}

export interface ConstructDetails {
  kind: ConstructKind;
  /** What is declared or called; the operator of a `logical`; the binding of a `catch`. */
  name?: string | undefined;
  /** Where a finding about a function or class points. */
  head?: Span | undefined;
  body?: Span | undefined;
  parameters?: Parameter[];
  /** For a function whose types a compiler checks: those of its receiver, its parameters and its result. */
  types?: string | undefined;
  /** For a `catch`: it does not say which error it expects. */
  catchesAll?: boolean;
}

/**
 * A piece of code that every language has. `else`, `catch` and the like are children of the
 * statement that they belong to, after the statements of its first block.
 */
export interface Construct extends Span, ConstructDetails {
  isStatement: boolean;
  parent: Construct | undefined;
  children: Construct[];
}

/** The language-neutral view of a file. Rules that read only this work in every language. */
export interface Outline {
  root: Construct;
  /** Everything under the root, outer before inner and in the order of the text. */
  constructs: Construct[];
  /** Strings, regular expressions and other text that is not code, in order. */
  literals: Span[];
  keywords: ReadonlySet<string>;
}

export class OutlineBuilder implements Outline {
  readonly root: Construct;
  readonly constructs: Construct[] = [];
  readonly literals: Span[] = [];
  readonly keywords: ReadonlySet<string>;

  constructor(length: number, keywords: ReadonlySet<string>) {
    this.root = { kind: "file", start: 0, end: length, isStatement: false, parent: undefined, children: [] };
    this.keywords = keywords;
  }

  add(parent: Construct, { start, end }: Span, details: ConstructDetails, isStatement = false): Construct {
    const { kind, name, head, body, parameters, types, catchesAll } = details;
    const construct = {
      kind,
      start,
      end,
      isStatement,
      parent,
      children: [],
      name,
      head,
      body,
      parameters,
      types,
      catchesAll,
    };
    parent.children.push(construct);
    this.constructs.push(construct);
    return construct;
  }

  /** Parsers visit a few things out of order, such as decorators and the parts of a template. */
  finish(): Outline {
    this.constructs.sort((a, b) => a.start - b.start);
    this.literals.sort((a, b) => a.start - b.start);
    return this;
  }
}

export const ofKind = (outline: Outline, ...kinds: ConstructKind[]): Construct[] =>
  outline.constructs.filter(({ kind }) => kinds.includes(kind));

export const statementsOf = (construct: Construct): Construct[] =>
  construct.children.filter(({ isStatement }) => isStatement);

export function enclosing(construct: Construct, ...kinds: ConstructKind[]): Construct | undefined {
  const { parent } = construct;
  return !parent || kinds.includes(parent.kind) ? parent : enclosing(parent, ...kinds);
}

/** The outermost construct that starts at or after an offset. */
export const constructAfter = ({ constructs }: Outline, offset: number): Construct | undefined =>
  constructs[firstIndexWhere(constructs, ({ start }) => start >= offset)];

export function constructsIn({ constructs }: Outline, span: Span): Construct[] {
  const first = firstIndexWhere(constructs, ({ start }) => start >= span.start);
  const after = firstIndexWhere(constructs, ({ start }) => start >= span.end);
  return constructs.slice(first, after).filter(({ end }) => end <= span.end);
}

/** The innermost construct that holds all of a span. */
export function constructAround(outline: Outline, span: Span): Construct {
  let construct =
    outline.constructs[firstIndexWhere(outline.constructs, ({ start }) => start > span.start) - 1];
  while (construct && construct.end < span.end) construct = construct.parent;
  return construct ?? outline.root;
}

/** A function with a name is a unit of its own, wherever it is; a callback belongs to the code that passes it. */
export const isUnit = (construct: Construct): boolean =>
  construct.kind === "class" ||
  (construct.kind === "function" && (construct.name !== undefined || !enclosing(construct, "function")));

/** The functions that are units, by the offset at which their bodies start. */
export const unitsByBody = (outline: Outline): Map<number | undefined, Construct> =>
  new Map(
    ofKind(outline, "function")
      .filter(isUnit)
      .map((unit) => [unit.body?.start, unit]),
  );

export function functionAround(outline: Outline, span: Span): Construct | undefined {
  const around = constructAround(outline, span);
  return around.kind === "function" ? around : enclosing(around, "function");
}
