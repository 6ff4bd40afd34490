import { is, type Node, stringValue } from "../../../../languages/javascript/ast.ts";
import { isLegacyOctal, primitiveText } from "../../../../languages/javascript/fingerprint.ts";
import type { Operation } from "../code.ts";
import { equalTexts } from "../operations.ts";
import {
  BOOLEAN,
  booleanConstant,
  constant,
  FALSY,
  FUNCTION,
  isWithin,
  type Kinds,
  NONZERO,
  NULL,
  NULLISH,
  NUMBER,
  OBJECT,
  SCALAR,
  STRING,
  SYMBOL_OR_BIGINT,
  stringConstant,
  UNDEFINED,
  type Value,
  ZERO,
  ZERO_BIGINT,
} from "../values.ts";
import { propertiesOf } from "./objects.ts";

const NUMERIC = NUMBER | ZERO_BIGINT | SYMBOL_OR_BIGINT;

export const undefinedValue = constant(UNDEFINED);

export const numberConstant = (value: number): Value =>
  constant(value ? NONZERO : ZERO, primitiveText(value));

export const KINDS_BY_TYPEOF = new Map<string | undefined, Kinds>([
  ["undefined", UNDEFINED],
  ["boolean", BOOLEAN],
  ["number", NUMBER],
  ["string", STRING],
  ["function", FUNCTION],
  ["object", OBJECT | NULL],
]);

/** The value of a literal that is a primitive. */
export function literalValue(node: Node | null | undefined): Value | undefined {
  if (is(node, "Literal") && ("regex" in node || isLegacyOctal(node))) return undefined;
  const text = stringValue(node);
  if (text !== undefined) return stringConstant(text);
  if (!is(node, "Literal")) return undefined;
  const { value } = node;
  if (typeof value === "number") return numberConstant(value);
  if (typeof value === "bigint")
    return constant(value ? SYMBOL_OR_BIGINT : ZERO_BIGINT, primitiveText(value));
  return typeof value === "boolean" ? booleanConstant(value) : constant(NULL);
}

/** Members that `""`, `0` or `false` has, or may get from a later standard or a library such as chai. */
const mayBeOnPrimitive = (key: string): boolean =>
  key === "should" || ["", 0, false, 0n].some((primitive) => key in Object(primitive));

/** `a && a.b` and `a?.b` differ only for a falsy `a` that is not null, and most keys are not on those. */
export const GET: Operation = {
  name: "get",
  fold: ([object, key]) => {
    if (!object || key?.text === undefined) return undefined;
    const isMissing = isWithin(object, FALSY & ~NULLISH) && !mayBeOnPrimitive(key.text);
    return isMissing ? undefinedValue : propertiesOf(object)?.get(key.text);
  },
};

export const TO_NUMERIC: Operation = {
  name: "to numeric",
  gives: NUMERIC,
  fold: ([value]) => (value && isWithin(value, NUMBER) ? value : undefined),
};

function kindsOfSum(operands: Value[]): Kinds {
  if (operands.some((operand) => isWithin(operand, STRING))) return STRING;
  if (operands.every((operand) => isWithin(operand, SCALAR & ~STRING))) return NUMBER;
  return operands.every((operand) => isWithin(operand, SCALAR)) ? NUMBER | STRING : NUMERIC | STRING;
}

/** A big integer does not mix with other numbers. */
const kindsOfProduct = (operands: Value[]): Kinds =>
  operands.some((operand) => isWithin(operand, SCALAR)) ? NUMBER : NUMERIC;

/** Any operator but `===`, `typeof` and the logical ones. On an object it may call `valueOf`. */
export function operatorNamed(name: string): Operation {
  if (name === "in" || name === "instanceof") return { name, gives: BOOLEAN };
  if (name === "==") return { name, gives: BOOLEAN, pureOn: SCALAR, fold: equalTexts };
  if (/^[<>]=?$/.test(name)) return { name, gives: BOOLEAN, pureOn: SCALAR };
  return { name, pureOn: SCALAR, gives: name === "+" ? kindsOfSum : kindsOfProduct };
}
