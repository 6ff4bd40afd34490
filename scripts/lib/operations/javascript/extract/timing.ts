import {
  dottedName,
  is,
  isFunction,
  isLoop,
  type Node,
  nodesIn,
  siblingsOf,
} from "../../../languages/javascript/ast.ts";
import { canComplete, implicitExitAfter } from "../../../languages/javascript/flow.ts";
import { scopesOf } from "../../../languages/javascript/scopes.ts";
import { contains } from "../../../languages/text.ts";
import { refuse } from "../../operator.ts";
import { isAwait } from "../promises.ts";
import type { Passage } from "./passage.ts";

/** Whether code that ends in the ordinary way has certainly waited. */
function alwaysWaits(node: Node | null | undefined): boolean {
  if (!node) return false;
  const waitsOrLeaves = (arm: Node | null): boolean =>
    arm !== null && (!canComplete(arm) || alwaysWaits(arm));
  if (isAwait(node)) return true;
  if (is(node, "IfStatement", "ConditionalExpression"))
    return alwaysWaits(node.test) || (waitsOrLeaves(node.consequent) && waitsOrLeaves(node.alternate));
  if (is(node, "TryStatement")) return alwaysWaits(node.block);
  if (is(node, "LogicalExpression")) return alwaysWaits(node.left);
  if (isFunction(node) || isLoop(node) || is(node, "SwitchStatement", "ChainExpression")) return false;
  return nodesIn(
    node,
    (child) => child !== node,
    (inner) => inner === node,
  ).some(alwaysWaits);
}

/** The statements on one side of a node, in its own block and in each around it. */
function neighboursOf(node: Node, isOnSide: (sibling: Node, of: Node) => boolean): Node[] {
  if (isFunction(node) || !node.parent) return [];
  const own = siblingsOf(node)?.filter((sibling) => isOnSide(sibling, node)) ?? [];
  return [...own, ...neighboursOf(node.parent, isOnSide)];
}

/** The fields of `this` and the outer variables that code uses. Other calls of the same function share them. */
function sharedStateIn({ source, owner }: Passage, statements: Node[]): string[] {
  const isShared = (node: Node): boolean => {
    if (is(node, "MemberExpression")) return is(node.object, "ThisExpression");
    const binding = scopesOf(source).referenceOf(node)?.binding;
    const [declaration] = binding?.declarations ?? [];
    if (!binding || contains(owner, binding.scope.node) || !is(declaration, "VariableDeclarator"))
      return false;
    return !declaration.init || !source.textOf(declaration.init).startsWith("require(");
  };
  return statements
    .flatMap((statement) => nodesIn(statement, isShared))
    .flatMap((node) => dottedName(node) ?? []);
}

/** Waiting for the new function lets other code run at the end of the passage, where none could before. */
export function checkTiming(passage: Passage): void {
  const { nodes, first, last, isAsync } = passage;
  if (!isAsync || !nodes.every(canComplete) || implicitExitAfter(last) === "return") return;
  const lastWait = nodes.findLastIndex(alwaysWaits);
  const earlier = neighboursOf(first, (sibling, of) => sibling.end <= of.start);
  if (lastWait < 0 && !earlier.some(alwaysWaits))
    refuse("the lines do not always wait, so the code after them would run later than it does now");
  const later = neighboursOf(last, (sibling, of) => sibling.start >= of.end);
  const nextWait = later.findIndex(alwaysWaits);
  const after = sharedStateIn(passage, nextWait < 0 ? later : later.slice(0, nextWait + 1));
  const endsInWait = (statement: Node): boolean => !/^(If|Try|Block|For\w*)Statement$/.test(statement.type);
  const waiting = nodes[lastWait];
  const tail = nodes.slice(waiting && endsInWait(waiting) ? lastWait + 1 : Math.max(lastWait, 0));
  const raced = sharedStateIn(passage, tail).find((name) => after.includes(name));
  if (raced)
    refuse(
      `other code could change \`${raced}\` while the caller waits for the new function. End the lines at an \`await\``,
    );
}
