import type { Closure } from "./code.ts";

/** A set of the kinds below, as bits. Every value of either language is of exactly one kind. */
export type Kinds = number;

/** What a variable holds before it is first set. */
export const UNBOUND = 1 << 0;
export const UNDEFINED = 1 << 1;
/** Also Python's `None`. */
export const NULL = 1 << 2;
export const FALSE = 1 << 3;
export const TRUE = 1 << 4;
/** Zero or `NaN`. In Python, only an `int` itself is a number, and only a `str` itself a string. */
export const ZERO = 1 << 5;
export const NONZERO = 1 << 6;
const EMPTY = 1 << 7;
export const NONEMPTY = 1 << 8;
export const ZERO_BIGINT = 1 << 9;
export const SYMBOL_OR_BIGINT = 1 << 10;
export const FUNCTION = 1 << 11;
export const OBJECT = 1 << 12;

export const NULLISH = UNDEFINED | NULL;
export const BOOLEAN = FALSE | TRUE;
export const NUMBER = ZERO | NONZERO;
export const STRING = EMPTY | NONEMPTY;
/** These convert to one another without running code or throwing. */
export const SCALAR = NULLISH | BOOLEAN | NUMBER | STRING;
export const ANY = SCALAR | ZERO_BIGINT | SYMBOL_OR_BIGINT | FUNCTION | OBJECT;
export const FALSY = NULLISH | FALSE | ZERO | EMPTY | ZERO_BIGINT;
export const TRUTHY = ANY & ~FALSY;

/** An object that one version has made, and that nothing else has seen yet. */
export interface Fresh {
  shape: string;
  parts: Value[];
  closure?: Closure | undefined;
}

/** A constant, a fresh object, or else an unknown that stands for the same thing wherever it appears. */
export interface Value {
  kinds: Kinds;
  /** Two constants with one spelling are equal. */
  spelling?: string;
  /** The content of a constant string. */
  text?: string;
  fresh?: Fresh;
}

export const constant = (kinds: Kinds, spelling = `${kinds}`): Value => ({ kinds, spelling });

export const stringConstant = (text: string): Value => ({
  ...constant(text ? NONEMPTY : EMPTY, JSON.stringify(text)),
  text,
});

export const booleanConstant = (value: boolean): Value => constant(value ? TRUE : FALSE);

/** Whether only one value is of these kinds. */
export const isSingleValue = (kinds: Kinds): boolean =>
  [UNBOUND, UNDEFINED, NULL, FALSE, TRUE].includes(kinds);

export function unknown(kinds: Kinds): Value {
  if (kinds === EMPTY) return stringConstant("");
  return isSingleValue(kinds) ? constant(kinds) : { kinds };
}

export const isWithin = ({ kinds }: Value, allowed: Kinds): boolean => (kinds & ~allowed) === 0;

export const areSame = (a: Value, b: Value): boolean =>
  a === b || (a.spelling !== undefined && a.spelling === b.spelling);
