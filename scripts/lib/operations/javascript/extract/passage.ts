import {
  ancestorOf,
  type FunctionNode,
  forEachChild,
  is,
  isAnonymousDefinition,
  isCallee,
  isFunction,
  type Node,
  nodesIn,
  siblingsOf,
} from "../../../languages/javascript/ast.ts";
import { thisOwnerOf } from "../../../languages/javascript/receiver.ts";
import type { JavaScriptSource } from "../../../languages/javascript/source.ts";
import { routineAround } from "../../../languages/javascript/stability.ts";
import { isWritten } from "../../../languages/javascript/usage.ts";
import { commentsIn } from "../../../languages/layout.ts";
import { contains, overlaps, type Span, spanOf } from "../../../languages/text.ts";
import { refuse } from "../../operator.ts";
import { belongsToCall } from "../names.ts";
import { lineOf, withoutGuardingSemicolon } from "../source.ts";
import { type Await, lastAwaitOf } from "./timing.ts";

/** The code to extract: a run of statements, or one expression. */
export interface Passage {
  source: JavaScriptSource;
  nodes: Node[];
  first: Node;
  last: Node;
  isExpression: boolean;
  /** From the first node to the last. */
  code: Span;
  /** The same with the comments that the lines hold. */
  span: Span;
  owner: FunctionNode;
  /** The `await` that it ends with, which stays in the caller. */
  wait: Await | undefined;
}

const isStatement = (node: Node): boolean => /Statement$|(?<!Parameter)Declaration$/.test(node.type);

/** The nodes of a passage that pass a test, without those in its functions. */
export const ownNodes = ({ nodes }: Passage, test: (node: Node) => boolean): Node[] =>
  nodes.flatMap((root) => nodesIn(root, test, (node) => !isFunction(node)));

/** The nodes that pass a test and mean the same `this` as the code around the passage. */
export const nodesSharingThis = ({ nodes, first }: Passage, test: (node: Node) => boolean): Node[] =>
  nodes.flatMap((root) => nodesIn(root, (node) => test(node) && thisOwnerOf(node) === thisOwnerOf(first)));

/** The largest nodes that lie wholly in a span. */
function nodesHeldBy(source: JavaScriptSource, span: Span): Node[] {
  const held: Node[] = [];
  const visit = (node: Node): void => {
    if (contains(span, withoutGuardingSemicolon(source, node))) held.push(node);
    else if (overlaps(span, node)) forEachChild(node, visit);
  };
  forEachChild(source.program, visit);
  return held;
}

/** The statements of a lone block or `case`, and without a jump at the end, which stays where it is. */
function statementsAmong(held: Node[]): Node[] {
  const [first, second] = held;
  if (!second && is(first, "SwitchCase")) return statementsAmong(first.consequent);
  if (!second && is(first, "BlockStatement")) return statementsAmong(first.body);
  if (!held.every((node) => isStatement(node) && node.parent === first?.parent)) return [];
  if (second && !siblingsOf(second)) return [];
  return second && is(held.at(-1), "BreakStatement", "ContinueStatement") ? held.slice(0, -1) : held;
}

/** Whether a call that gives an expression's value could stand in its place. */
function isPlainValue(node: Node): boolean {
  const { parent } = node;
  if (!/(?<!JSXEmpty)Expression$|^(TemplateLiteral|JSXElement|JSXFragment)$/.test(node.type)) return false;
  if (is(node, "ThisExpression") || isAnonymousDefinition(node) || isWritten(node) || isCallee(node))
    return false;
  const chain = ancestorOf(node, (outer) => is(outer, "ChainExpression"));
  const isDeleted = is(parent, "UnaryExpression") && parent.operator === "delete";
  return chain?.start !== node.start && !isDeleted && !is(parent, "TaggedTemplateExpression");
}

function expressionAmong(held: Node[]): Node | undefined {
  const values = held.flatMap((node) => {
    if (is(node, "Property", "JSXAttribute"))
      return is(node.value, "JSXExpressionContainer") ? node.value.expression : (node.value ?? []);
    if (is(node, "VariableDeclarator")) return node.init ?? [];
    if (is(node, "SpreadElement")) return node.argument;
    if (is(node, "Identifier", "JSXText")) return [];
    return is(node, "JSXExpressionContainer") ? node.expression : node;
  });
  const [only, other] = values;
  return only && !other && isPlainValue(only) ? only : undefined;
}

/** Refuses what means something only in the function where it stands. */
function checkMovable(passage: Passage): void {
  const { source, code, owner, nodes } = passage;
  const [bound] = [
    ...nodesSharingThis(passage, (node) => belongsToCall(source, node)),
    ...ownNodes(passage, (node) => is(node, "YieldExpression")),
    ...nodes.filter((node) => is(node, "VariableDeclaration") && node.kind.endsWith("using")),
    ...nodes.filter((node) => is(node, "ExpressionStatement") && node.directive != null),
  ];
  const word = bound && /^(await using|new\.target|(["']).*?\2|\w+)/.exec(source.textOf(bound))?.[0];
  if (bound) refuse(`\`${word}\` on ${lineOf(source, bound)} would mean something else in another function`);
  if (!owner.body || !contains(owner.body, code)) refuse("the lines are part of a function's parameters");
}

/** A passage has the comments on its lines, as far as they lie in the same block. */
function withComments(source: JavaScriptSource, lines: Span, first: Node, code: Span): Span {
  const { text } = source;
  const comments = commentsIn(source, lines).filter((comment) => contains(lines, comment));
  let { start, end } = code;
  if (!siblingsOf(first)) return code;
  for (const comment of comments.toReversed())
    if (
      comment.end <= start &&
      !text.slice(comment.end, start).trim() &&
      source.lines.startsLine(comment.start)
    )
      start = comment.start;
  for (const comment of comments)
    if (comment.start >= end && !text.slice(end, comment.start).trim()) end = comment.end;
  return { start, end };
}

export function passageIn(source: JavaScriptSource, lines: Span): Passage {
  const held = nodesHeldBy(source, lines);
  const statements = statementsAmong(held);
  const expression = statements.length === 0 ? expressionAmong(held) : undefined;
  const nodes = expression ? [expression] : statements;
  const [first, last] = [nodes[0], nodes.at(-1)];
  if (!first || !last)
    refuse("the lines hold neither whole statements of one block nor one whole expression");
  if (is(first, "BreakStatement", "ContinueStatement")) refuse("the lines hold only a jump");
  const owner = routineAround(first);
  if (!isFunction(owner)) refuse("the lines are not inside a function");
  const code = spanOf(first, last);
  const moved = withoutGuardingSemicolon(source, code);
  const passage = {
    source,
    nodes,
    first,
    last,
    isExpression: expression !== undefined,
    code,
    span: expression ? code : withComments(source, lines, first, moved),
    owner,
    wait: lastAwaitOf(source, nodes),
  };
  checkMovable(passage);
  return passage;
}
