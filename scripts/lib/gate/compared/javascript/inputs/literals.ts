import RandExp from "randexp";
import { is, type Node } from "../../../../languages/javascript/ast.ts";
import type { Scalar } from "../job.ts";

const SAMPLES_OF_A_PATTERN = 4;
const LONGEST = 200;

const OPERATIONS: Record<string, (a: number, b: number) => number> = {
  "*": (a, b) => a * b,
  "**": (a, b) => a ** b,
  "/": (a, b) => a / b,
  "+": (a, b) => a + b,
  "-": (a, b) => a - b,
  "<<": (a, b) => a << b,
};

function numberAt(node: Node): number {
  if (is(node, "Literal")) return typeof node.value === "number" ? node.value : NaN;
  if (is(node, "UnaryExpression")) return node.operator === "-" ? -numberAt(node.argument) : NaN;
  return is(node, "BinaryExpression")
    ? (OPERATIONS[node.operator]?.(numberAt(node.left), numberAt(node.right)) ?? NaN)
    : NaN;
}

/** Texts that a pattern is likely to match, the same ones each time. */
function samplesOf(pattern: string, flags: string): string[] {
  // A large count would take long to spell out.
  if (/\{\d{3}|(\{\d.*){4}/.test(pattern)) return [];
  let turn = 0;
  try {
    const generator = new RandExp(pattern, flags.includes("i") ? "i" : "");
    generator.max = 2;
    // Where any character will do, take those that other inputs have too.
    generator.defaultRange.subtract(0, 126).add(97, 98).add(48, 49).add(32, 32);
    for (const character of pattern) generator.defaultRange.add(character.charCodeAt(0));
    generator.randInt = (least, most) => {
      turn += 1;
      return least + ((Math.imul(turn, 0x9e3779b1) >>> 16) % (most - least + 1));
    };
    return Array.from({ length: SAMPLES_OF_A_PATTERN }, () => generator.gen());
  } catch {
    // The library knows neither lookbehinds nor Unicode properties.
    return [];
  }
}

function valuesOf(node: Node): Scalar[] {
  if (is(node, "TemplateLiteral"))
    return node.expressions.length === 0 ? [node.quasis[0]?.value.cooked ?? ""] : [];
  if (is(node, "Literal") && "regex" in node) return samplesOf(node.regex.pattern, node.regex.flags);
  if (is(node, "Literal") && (typeof node.value === "string" || typeof node.value === "boolean"))
    return [node.value];
  return [numberAt(node)].filter(Number.isFinite);
}

/** The values that a literal, or arithmetic on literals, suggests as inputs. */
export const literalsIn = (node: Node): Scalar[] =>
  valuesOf(node).filter((value) => `${value}`.length <= LONGEST);
