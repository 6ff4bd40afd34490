import {
  is,
  type Node,
  type NodeOf,
  stringValue,
  withoutTypes,
} from "../../../../languages/javascript/ast.ts";
import { scopesOf } from "../../../../languages/javascript/scopes.ts";
import { either, not, type Test } from "../builder.ts";
import type { Operand } from "../code.ts";
import { STRICTLY_EQUAL } from "../operations.ts";
import { isSingleValue, isWithin, type Kinds, NULLISH, TRUTHY } from "../values.ts";
import type { Lowering } from "./lowering.ts";
import { KINDS_BY_TYPEOF, operatorNamed } from "./operators.ts";

export const isEquality = (node: Node): boolean =>
  is(node, "BinaryExpression") && /^[=!]==?$/.test(node.operator);

/** `typeof` of a global that does not exist throws nothing. */
export function isTypeofGlobal({ locals }: Lowering, operand: Node): boolean {
  const reference = scopesOf(locals.source).referenceOf(withoutTypes(operand));
  return reference !== undefined && (!reference.binding || !locals.has(reference.binding));
}

/** The kinds that are equal to a constant, if a value's kind alone tells whether it is. */
function kindsEqualTo(operand: Operand, isStrict: boolean): Kinds | undefined {
  if (typeof operand === "number" || !isSingleValue(operand.kinds)) return undefined;
  if (isStrict) return operand.kinds;
  return isWithin(operand, NULLISH) ? NULLISH : undefined;
}

function equality(lowering: Lowering, { left, right, operator }: NodeOf<"BinaryExpression">): Test {
  const { code } = lowering;
  return (yes, no) => {
    const named = KINDS_BY_TYPEOF.get(stringValue(right));
    if (
      named &&
      is(left, "UnaryExpression") &&
      left.operator === "typeof" &&
      !isTypeofGlobal(lowering, left.argument)
    )
      return code.is(lowering.value(left.argument), named)(yes, no);
    const isStrict = operator.length === 3;
    const [first, second] = [lowering.value(left), lowering.value(right)];
    // `"a" === x` is `x === "a"`.
    const [a, b] = typeof first === "number" ? [first, second] : [second, first];
    const kinds = kindsEqualTo(b, isStrict);
    if (kinds) return code.is(a, kinds)(yes, no);
    return code.is(code.operate(isStrict ? STRICTLY_EQUAL : operatorNamed("=="), a, b), TRUTHY)(yes, no);
  };
}

export function test(lowering: Lowering, written: Node): Test {
  const { code } = lowering;
  const node = withoutTypes(written);
  const testOf = (part: Node): Test => test(lowering, part);
  if (is(node, "UnaryExpression") && node.operator === "!") return not(testOf(node.argument));
  if (is(node, "LogicalExpression") && node.operator === "&&")
    return either(code, testOf(node.left), testOf(node.right), false);
  if (is(node, "LogicalExpression") && node.operator === "||")
    return either(code, testOf(node.left), true, testOf(node.right));
  if (is(node, "BinaryExpression") && isEquality(node))
    return node.operator.startsWith("!") ? not(equality(lowering, node)) : equality(lowering, node);
  return (yes, no) => code.is(lowering.value(node), TRUTHY)(yes, no);
}
