import { groupBy, memoize } from "../../system/collections.ts";
import { contains, type Span } from "../text.ts";
import { is, isLoop, type Node, type NodeOf, siblingsOf } from "./ast.ts";
import { isNot } from "./expressions.ts";
import { canComplete } from "./flow.ts";
import { isPure } from "./purity.ts";
import { scopesOf } from "./scopes.ts";
import type { JavaScriptSource } from "./source.ts";
import { keepsValue, routineAround } from "./stability.ts";

/** A node, or the statements that end it. */
interface Region extends Span {
  owner: Node;
}

/** An answer that control must have had to reach a region. */
interface Fact {
  test: Node;
  truth: boolean;
  region: Region;
}

export interface Answer {
  truth: boolean;
  /** All the code that can run between the earlier test and this one. */
  since: Span;
}

const isInequality = (test: Node): boolean => is(test, "BinaryExpression") && test.operator.startsWith("!=");

/** `a !== b` asks the same question as `a === b`. */
const questionOf = (source: JavaScriptSource, test: Node): string =>
  is(test, "BinaryExpression") && /^[=!]=/.test(test.operator)
    ? [source.textOf(test.left), test.operator.slice(1), source.textOf(test.right)].join("\0")
    : source.textOf(test);

function factsFrom(test: Node, truth: boolean, region: Region): Fact[] {
  if (isNot(test)) return factsFrom(test.argument, !truth, region);
  const settlesBoth = is(test, "LogicalExpression") && test.operator === (truth ? "&&" : "||");
  return settlesBoth
    ? [test.left, test.right].flatMap((operand) => factsFrom(operand, truth, region))
    : [{ test, truth, region }];
}

function factsOf(node: NodeOf<"IfStatement">): Fact[] {
  const { test, consequent, alternate } = node;
  const whole = (owner: Node): Region => ({ owner, start: owner.start, end: owner.end });
  const rest = {
    owner: node.parent ?? node,
    start: node.end,
    end: siblingsOf(node)?.at(-1)?.end ?? node.end,
  };
  return [
    ...factsFrom(test, true, whole(consequent)),
    ...(alternate ? factsFrom(test, false, whole(alternate)) : []),
    ...(canComplete(consequent) ? [] : factsFrom(test, false, rest)),
    ...(!alternate || canComplete(alternate) ? [] : factsFrom(test, true, rest)),
  ];
}

const factsByQuestion = memoize((source: JavaScriptSource) => {
  const facts = groupBy(source.nodes("IfStatement").flatMap(factsOf), ({ test }) => questionOf(source, test));
  return new Map([...facts].map(([question, all]) => [question, groupBy(all, ({ region }) => region.owner)]));
});

function latestFact(source: JavaScriptSource, test: Node): Fact | undefined {
  const byOwner = factsByQuestion(source).get(questionOf(source, test));
  for (let owner = test.parent; byOwner && owner; owner = owner.parent) {
    const fact = byOwner.get(owner)?.findLast(({ region }) => contains(region, test));
    if (fact) return routineAround(fact.test) === routineAround(test) ? fact : undefined;
  }
  return undefined;
}

/** In a loop, a `switch` or a destructuring, code that stands after the later test can run before it. */
function between(earlier: Node, later: Node): Span {
  let { end } = later;
  for (let node = later.parent; node && !contains(node, earlier); node = node.parent)
    if (isLoop(node) || is(node, "SwitchStatement", "AssignmentExpression", "VariableDeclarator"))
      end = node.end;
  return { start: earlier.start, end };
}

function repeatedAnswer(source: JavaScriptSource, test: Node): Answer | undefined {
  const fact = latestFact(source, test);
  if (!fact) return undefined;
  const scopes = scopesOf(source);
  const since = between(fact.test, test);
  const earlier = scopes.referencesIn(fact.test);
  const isSame = scopes
    .referencesIn(test)
    .every((use, index) => use.binding === earlier[index]?.binding && keepsValue(source, use, since));
  const isFlipped = isInequality(test) !== isInequality(fact.test);
  return isSame ? { truth: fact.truth !== isFlipped, since } : undefined;
}

/**
 * What earlier `if`s found for this test, with its names holding the values that they hold now. It is
 * the caller's to judge whether the objects behind those names can have changed.
 */
export function knownAnswer(source: JavaScriptSource, test: Node): Answer | undefined {
  if (isNot(test)) {
    const operand = knownAnswer(source, test.argument);
    return operand && { ...operand, truth: !operand.truth };
  }
  const whole = repeatedAnswer(source, test);
  if (whole || !is(test, "LogicalExpression") || test.operator === "??") return whole;
  const left = knownAnswer(source, test.left);
  const right = knownAnswer(source, test.right);
  const decisive = test.operator === "||";
  if (!left) return right?.truth === decisive && isPure(source, test.left) ? right : undefined;
  if (!right) return left.truth === decisive ? left : undefined;
  return {
    truth: test.operator === "&&" ? left.truth && right.truth : left.truth || right.truth,
    since: {
      start: Math.min(left.since.start, right.since.start),
      end: Math.max(left.since.end, right.since.end),
    },
  };
}
