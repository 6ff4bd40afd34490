import { field, is, type Node } from "../../../../languages/python/ast.ts";
import { isAsync } from "../../../../languages/python/definitions.ts";
import { isMisgrouped } from "../../../../languages/python/normal-form/expressions.ts";
import { not } from "../builder.ts";
import { giveUp, type Operand, type Operation } from "../code.ts";
import { ANY, isWithin, NUMBER, type Value } from "../values.ts";
import { call } from "./calls.ts";
import { comprehension, dictionary, iteratorOf, sequence } from "./collections.ts";
import { comparedValue, truthOf } from "./conditions.ts";
import type { Lowering } from "./lowering.ts";
import { placeOf } from "./names.ts";
import { literalValue, none, string } from "./strings.ts";

/** Between integers these never throw. `+=` may change a list in place, so it is another operation than `+`. */
export function operatorNamed(name: string): Operation {
  if (!/^(unary )?[-+*]=?$/.test(name)) return { name };
  const gives = (operands: Value[]) =>
    operands.every((operand) => isWithin(operand, NUMBER)) ? NUMBER : ANY;
  return { name, pureOn: NUMBER, gives };
}

const operatorOf = (node: Node): string => field(node, "operator")?.type ?? "";

function arithmetic(lowering: Lowering, node: Node): Operand {
  // The grammar binds `^` more tightly than `&`, and Python does not.
  const isMisread = operatorOf(node) === "&" && node.children.some((part) => operatorOf(part) === "^");
  if (isMisread) giveUp("code that the grammar misreads");
  const name = is(node, "unary_operator") ? `unary ${operatorOf(node)}` : operatorOf(node);
  return lowering.code.operate(operatorNamed(name), ...node.children.map((part) => lowering.value(part)));
}

function logic(lowering: Lowering, node: Node): Operand {
  const { code } = lowering;
  const [first, second, third] = node.children as [Node, Node?, Node?];
  if (isMisgrouped(node)) giveUp("code that the grammar misreads");
  if (!second) return code.outcomeOf(not(truthOf(lowering, lowering.value(first))));
  if (third)
    return code.choose(
      lowering.test(second),
      () => lowering.value(first),
      () => lowering.value(third),
    );
  const left = lowering.value(first);
  const [keep, goOn] = [() => left, () => lowering.value(second)];
  const truth = truthOf(lowering, left);
  return operatorOf(node) === "and" ? code.choose(truth, goOn, keep) : code.choose(truth, keep, goOn);
}

/** Awaiting a coroutine just runs it, so an inlined one needs no `await`. */
function awaited(lowering: Lowering, operand: Node): Operand {
  if (is(operand, "binary_operator", "unary_operator")) giveUp("code that the grammar misreads");
  const helper = lowering.locals.helperUsedAt(field(operand, "function"));
  const result = lowering.value(operand);
  return helper && isAsync(helper) ? result : lowering.code.operate("await", result);
}

export function value(lowering: Lowering, node: Node): Operand {
  const { code, locals } = lowering;
  const [first] = node.children as [Node];
  const literal = literalValue(locals.source, node);
  if (literal) return literal;
  switch (node.type) {
    case "identifier":
    case "attribute":
    case "subscript":
      return placeOf(lowering, node).read();
    case "parenthesized_expression":
      return value(lowering, first);
    case "string":
    case "concatenated_string":
      return string(lowering, node);
    case "list":
    case "set":
    case "tuple":
    case "expression_list":
    case "pattern_list":
      return sequence(lowering, node);
    case "dictionary":
      return dictionary(lowering, node);
    case "slice":
      return code.make(
        `slice ${node.parts.map((part) => is(part, ":"))}`,
        node.children.map((part) => value(lowering, part)),
      );
    case "list_comprehension":
    case "set_comprehension":
    case "dictionary_comprehension":
      return comprehension(lowering, node);
    case "generator_expression":
      return code.make("generator", [iteratorOf(lowering, node.children[1] as Node), lowering.closure(node)]);
    case "lambda":
      return lowering.closure(node);
    case "call":
      return call(lowering, node);
    case "unary_operator":
    case "binary_operator":
      return arithmetic(lowering, node);
    case "comparison_operator":
      return comparedValue(lowering, node);
    case "not_operator":
    case "boolean_operator":
    case "conditional_expression":
      return logic(lowering, node);
    case "named_expression": {
      const result = value(lowering, field(node, "value") as Node);
      lowering.assign(first, result);
      return result;
    }
    case "await":
      return awaited(lowering, first ?? giveUp("`await` as a name"));
    case "yield":
      return code.operate(
        is(node.parts[1], "from") ? "yield from" : "yield",
        first ? value(lowering, first) : none,
      );
    default:
      return giveUp(node.type);
  }
}
