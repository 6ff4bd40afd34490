import {
  ancestorOf,
  hasNode,
  is,
  isFunction,
  type Node,
  operandsOf,
} from "../../languages/javascript/ast.ts";
import type { Reference } from "../../languages/javascript/bindings.ts";
import { fingerprintOf } from "../../languages/javascript/fingerprint.ts";
import { canComplete } from "../../languages/javascript/flow.ts";
import { isNullCheck, isPure } from "../../languages/javascript/purity.ts";
import { scopesOf } from "../../languages/javascript/scopes.ts";
import type { JavaScriptSource } from "../../languages/javascript/source.ts";
import { globalNameOf } from "../../languages/javascript/values.ts";
import { contains, type Span } from "../../languages/text.ts";
import { code, type Match } from "../rule.ts";
import { keepArm } from "./support/branches.ts";
import { type Context, type JavaScriptRule, quoted } from "./support/matching.ts";
import { doubted } from "./support/removal.ts";

const INSPECTS_VALUE = /^(Array\.isArray|Number\.is(NaN|Finite|(Safe)?Integer))$/;

/** Whether a test depends only on which values its names have, and runs no other code. */
function isByIdentity(source: JavaScriptSource, node: Node): boolean {
  const holds = (part: Node): boolean => isByIdentity(source, part);
  switch (node.type) {
    case "Identifier":
    case "Literal":
      return true;
    case "UnaryExpression":
      return ["!", "typeof", "void"].includes(node.operator) && holds(node.argument);
    case "LogicalExpression":
      return holds(node.left) && holds(node.right);
    case "BinaryExpression": {
      const operands = [node.left, node.right];
      const convertsNothing = /^[=!]==$/.test(node.operator) || isNullCheck(source, node);
      return (convertsNothing && operands.every(holds)) || isPure(source, node);
    }
    case "CallExpression":
      return INSPECTS_VALUE.test(globalNameOf(source, node.callee) ?? "") && node.arguments.every(holds);
    default:
      return false;
  }
}

/** A field's initial value is computed later, as a function's body is. */
const functionAround = (node: Node): Node | undefined =>
  ancestorOf(
    node,
    (ancestor) => isFunction(ancestor) || is(ancestor, "PropertyDefinition", "AccessorProperty"),
  );

/** Whether a name has one value all through a span of straight-line code. */
function keepsValue(source: JavaScriptSource, reference: Reference, span: Span): boolean {
  const { binding, identifier } = reference;
  const scopes = scopesOf(source);
  if (!binding)
    return !reference.isDynamic && /^(undefined|NaN|Infinity|Array|Number)$/.test(identifier.name);
  if (binding.isDynamic || binding.kind === "import") return false;
  if (binding.kind === "const") return true;
  if (binding.scope === scopes.top && scopes.topLevel === "script") return false;
  // In sloppy code, `arguments[0] = 1` assigns a parameter.
  if (binding.kind === "parameter" && scopes.referencesIn(binding.scope.node, "arguments").length > 0)
    return false;
  const owner = functionAround(identifier);
  const writes = binding.references.flatMap((use) => (use.isWrite ? use.identifier : []));
  if (binding.kind === "var" || binding.identifiers.length > 1) writes.push(...binding.identifiers);
  const isOwn = functionAround(binding.identifiers[0]) === owner;
  const mayRunMeanwhile = (write: Node): boolean =>
    !isOwn || contains(span, write) || functionAround(write) !== owner;
  return !writes.some(mayRunMeanwhile);
}

const mayChangeState = (node: Node): boolean =>
  /^(Call|New|Await|Yield|Assignment|Update|TaggedTemplate)Expression$|^ForOfStatement$/.test(node.type) ||
  (is(node, "UnaryExpression") && node.operator === "delete");

function repeatedIn(context: Context, statements: Node[]): Match[] {
  const { source } = context;
  const matches: Match[] = [];
  const ruledOut = new Map<string, Node>();
  let lastChange = -1;
  for (const node of statements) {
    if (is(node, "IfStatement")) {
      const tests = operandsOf(node.test, "||");
      const earlier = tests.flatMap((test) => ruledOut.get(fingerprintOf(test)) ?? []);
      const span = { start: Math.min(...earlier.map(({ start }) => start)), end: node.test.end };
      const isRepeated =
        earlier.length === tests.length &&
        scopesOf(source)
          .referencesIn(node.test)
          .every((use) => keepsValue(source, use, span));
      const isCertain = isRepeated && isByIdentity(source, node.test);
      if (isCertain || (isRepeated && lastChange < span.start && !hasNode(node.test, mayChangeState))) {
        matches.push({
          span: node,
          message: `${quoted(source, node.test)} was already ruled out above`,
          advice: "Remove the second check.",
          fix: doubted(
            keepArm(context, node, false),
            !isCertain && "a getter or a conversion could give another answer the second time",
          ),
        });
      }
      if (!canComplete(node.consequent)) for (const test of tests) ruledOut.set(fingerprintOf(test), test);
    }
    if (ruledOut.size > 0 && hasNode(node, mayChangeState, canComplete)) lastChange = node.end - 1;
  }
  return matches;
}

export const repeatedGuard: JavaScriptRule = {
  name: "repeated-guard",
  cat: "tc-16",
  fixes: "code",
  family: "javascript",
  aliases: ["no-unnecessary-condition"],
  summary: "A check for something that an earlier guard ruled out",
  explanation: `When a guard has left the block for some case, testing for that case again finds nothing. The second check goes
    when its names certainly still have the same values. If it reads a property or converts a value, the edit is offered
    as unproven.

    Declared types count for nothing: a check that only the types rule out stays.`,
  refactoring: "Remove the redundant check",
  examples: [
    {
      file: "greet.js",
      before: code`
        export function greet(user) {
          if (!user) return "Hello";
          record(user);
          if (!user) return "Hello, stranger";
          return user.greeting;
        }`,
      after: code`
        export function greet(user) {
          if (!user) return "Hello";
          record(user);
          return user.greeting;
        }`,
    },
  ],
  check: (context) =>
    context.source.nodes("BlockStatement", "SwitchCase", "Program").flatMap((node) => {
      const statements: Node[] = is(node, "SwitchCase") ? node.consequent : node.body;
      return statements.filter((statement) => is(statement, "IfStatement")).length > 1
        ? repeatedIn(context, statements)
        : [];
    }),
};
