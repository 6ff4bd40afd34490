import type { Operation } from "./code.ts";
import {
  BOOLEAN,
  booleanConstant,
  isWithin,
  NONEMPTY,
  STRING,
  stringConstant,
  type Value,
} from "./values.ts";

/** Joins strings. The machine flattens it, so it does not matter how the pieces were grouped. */
export const JOIN: Operation = {
  name: "join",
  pureOn: STRING,
  gives: (pieces) => (pieces.some((piece) => isWithin(piece, NONEMPTY)) ? NONEMPTY : STRING),
  fold: (pieces) => (pieces.length > 1 ? undefined : (pieces[0] ?? stringConstant(""))),
};

/** Turns a value into a piece of a template. */
export const TO_TEXT: Operation = {
  name: "to text",
  gives: STRING,
  fold: ([value]) => (value && isWithin(value, STRING) ? value : undefined),
};

/** The outcome of `==` or `===` between two constant strings. */
export const equalTexts = ([a, b]: Value[]): Value | undefined =>
  a?.text === undefined || b?.text === undefined ? undefined : booleanConstant(a.text === b.text);

/** JavaScript's `===`. A value that is found equal to a constant string is that string from then on. */
export const STRICTLY_EQUAL: Operation = {
  name: "===",
  pureOn: ~0,
  gives: BOOLEAN,
  fold: (operands) => {
    const [a, b] = operands as [Value, Value];
    return (a.kinds & b.kinds) === 0 ? booleanConstant(false) : equalTexts(operands);
  },
};

/** Reads a name from outside the function that always has one value. */
export const constantNamed = (name: string): Operation => ({ name: `constant ${name}`, pureOn: 0 });
