import { dottedName, is, type Node, stringValue } from "../../../../languages/javascript/ast.ts";
import type { Kind } from "../job.ts";
import type { UsageReader } from "./usage.ts";
import { Use } from "./use.ts";

const ARITHMETIC = /^([-*/%&|^]|\*\*|<<|>>>?)=?$/;
const TYPE_NAMES = /^(string|number|boolean|function|object|bigint|error|date|array|map|set)$/;

/** Notes what a binary operator shows of its operands, and gives its result. */
export function readOperation(reader: UsageReader, operator: string, leftNode: Node, rightNode: Node): Use {
  const isQuestion = is(leftNode, "UnaryExpression") && leftNode.operator === "typeof";
  const [left, right] = [
    reader.read(isQuestion ? leftNode.argument : leftNode).current,
    reader.read(rightNode).current,
  ];
  const className = operator === "instanceof" ? dottedName(rightNode) : undefined;
  const asked = (isQuestion ? stringValue(rightNode) : className)?.toLowerCase();
  if (asked !== undefined) {
    left.variants.add(TYPE_NAMES.test(asked) ? (asked as Kind) : "object");
    left.isTested ||= isQuestion;
  } else if (operator === "in") {
    const name = stringValue(leftNode);
    if (name === undefined) right.link("key").merge(left);
    else reader.demand(right, `.${name}`).field(name).isTested = true;
  } else if (/^(null|undefined)$/.test(reader.slice.source.textOf(rightNode))) left.isTested = true;
  else if (ARITHMETIC.test(operator)) {
    for (const operand of [left, right]) reader.demand(operand, "counted");
    return Use.of("number");
  } else if (/^\+=?$/.test(operator)) return sum(left, right);
  else if (/^[<>]/.test(operator) && !right.hints.has("string")) reader.demand(left.merge(right), "counted");
  else left.merge(right);
  return new Use();
}

function sum(left: Use, right: Use): Use {
  const kind = [left, right].some(({ hints }) => hints.has("string")) ? "string" : "number";
  for (const { hints } of [left, right]) if (hints.size === 0) hints.add(kind);
  return Use.of(kind);
}
