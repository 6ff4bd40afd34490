import { field, is, type Node, withoutParentheses } from "../../../../languages/python/ast.ts";
import { isMisgrouped } from "../../../../languages/python/normal-form/expressions.ts";
import { operatorsOf } from "../../../../languages/python/values.ts";
import { either, not, type Test } from "../builder.ts";
import { giveUp, type Operand, type Operation } from "../code.ts";
import { equalTexts } from "../operations.ts";
import {
  ANY,
  BOOLEAN,
  isSingleValue,
  isWithin,
  NUMBER,
  OBJECT,
  SCALAR,
  TRUTHY,
  type Value,
} from "../values.ts";
import type { Lowering } from "./lowering.ts";

const NEGATIONS: Record<string, string> = { "is not": "is", "not in": "in" };

/** Asking an object for its truth runs its code each time, and the answer can change as a list's does. */
export function truthOf({ code }: Lowering, value: Operand): Test {
  const asked: Test = (yes, no) =>
    code.is(code.operate({ name: "truth", gives: BOOLEAN }, value), TRUTHY)(yes, no);
  return either(code, code.is(value, OBJECT), asked, code.is(value, TRUTHY));
}

/** Between objects, a comparison can give anything. */
function comparison(name: string): Operation {
  const pureOn = name === "==" || name === "!=" ? SCALAR : NUMBER;
  const gives = (operands: Value[]) =>
    operands.every((operand) => isWithin(operand, pureOn)) ? BOOLEAN : ANY;
  return { name, pureOn, gives, ...(name === "==" && { fold: equalTexts }) };
}

function compare(lowering: Lowering, operator: string, left: Operand, right: Operand): Operand {
  const { code } = lowering;
  const negated = NEGATIONS[operator];
  if (negated) return code.outcomeOf(not(code.is(compare(lowering, negated, left, right), TRUTHY)));
  if (operator === "in") return code.operate({ name: operator, gives: BOOLEAN }, left, right);
  if (operator !== "is") return code.operate(comparison(operator), left, right);
  if (typeof right !== "number" && isSingleValue(right.kinds))
    return code.outcomeOf(code.is(left, right.kinds));
  return code.operate({ name: operator, pureOn: ANY, gives: BOOLEAN }, left, right);
}

function operatorAt(node: Node, index: number): string {
  const [left, right] = [node.children[index] as Node, node.children[index + 1] as Node];
  const between = operatorsOf(node).filter(({ start, end }) => start >= left.end && end <= right.start);
  return between.map(({ type }) => type).join(" ");
}

/** `a < b < c` from the comparison at `index` on, given the value on its left. */
export function comparedValue(
  lowering: Lowering,
  node: Node,
  index = 0,
  left = lowering.value(node.children[0] as Node),
): Operand {
  const right = lowering.value(node.children[index + 1] as Node);
  const result = compare(lowering, operatorAt(node, index), left, right);
  if (index + 2 === node.children.length) return result;
  return lowering.code.choose(
    truthOf(lowering, result),
    () => comparedValue(lowering, node, index + 1, right),
    () => result,
  );
}

function comparedTest(lowering: Lowering, node: Node, index = 0, given?: Operand): Test {
  return (yes, no) => {
    const left = given ?? lowering.value(node.children[0] as Node);
    const right = lowering.value(node.children[index + 1] as Node);
    const holds = truthOf(lowering, compare(lowering, operatorAt(node, index), left, right));
    const rest = index + 2 === node.children.length || comparedTest(lowering, node, index + 1, right);
    either(lowering.code, holds, rest, false)(yes, no);
  };
}

export function test(lowering: Lowering, written: Node): Test {
  const { code } = lowering;
  const node = withoutParentheses(written);
  if (isMisgrouped(node)) giveUp("code that the grammar misreads");
  if (is(node, "comparison_operator")) return comparedTest(lowering, node);
  if (!is(node, "not_operator", "boolean_operator", "conditional_expression"))
    return (yes, no) => truthOf(lowering, lowering.value(written))(yes, no);
  const [first, second, third] = node.children.map((part) => test(lowering, part)) as [Test, Test?, Test?];
  if (!second) return not(first);
  if (third) return either(code, second, first, third);
  return is(field(node, "operator"), "and")
    ? either(code, first, second, false)
    : either(code, first, true, second);
}
