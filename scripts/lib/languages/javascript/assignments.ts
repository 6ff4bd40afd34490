import { memoize } from "../../system/collections.ts";
import { contains, type Span } from "../text.ts";
import { ancestorOf, is, isFunction, isLoop, type Node, namesIn, siblingsOf } from "./ast.ts";
import type { Binding } from "./bindings.ts";
import { canComplete } from "./flow.ts";

/** Code in a function or a class may run at any time after it is made. */
export const isClosure = (node: Node): boolean =>
  isFunction(node) || is(node, "ClassDeclaration", "ClassExpression");

/** The outermost closure around a node that lies inside a variable's scope. */
export function closureAround(node: Node, { scope }: Binding): Node | undefined {
  let outermost: Node | undefined;
  for (let outer = node.parent; outer && outer !== scope.node; outer = outer.parent)
    if (isClosure(outer) && !("id" in outer && outer.id === node)) outermost = outer;
  return outermost;
}

const isLoopHead = (declaration: Node | null | undefined): boolean =>
  is(declaration?.parent, "ForInStatement", "ForOfStatement") && declaration.parent.left === declaration;

const givesValue = (declarator: Node | undefined): boolean =>
  is(declarator, "VariableDeclarator") && (declarator.init !== null || isLoopHead(declarator.parent));

/** The identifiers that give a variable another value. A `var` exists before its declaration, so that is one. */
export const writesOf = memoize(({ references, identifiers, declarations }: Binding): Node[] => {
  const redeclared = identifiers.filter((_, index) => {
    const declarator = declarations[index];
    return (
      givesValue(declarator) &&
      is(declarator?.parent, "VariableDeclaration") &&
      declarator.parent.kind === "var"
    );
  });
  return [...redeclared, ...references.flatMap(({ isWrite, identifier }) => (isWrite ? identifier : []))];
});

/** The outermost loop around a node in which a variable keeps its value from one round to the next. */
export function loopAround(node: Node, { scope, kind }: Binding): Node | undefined {
  let outermost: Node | undefined;
  for (let outer = node.parent; outer && outer !== scope.node; outer = outer.parent)
    if (isLoop(outer)) outermost = outer;
  return is(scope.node, "ForStatement") && kind !== "const" ? scope.node : outermost;
}

/** The parts of one expression or declarator do not always run in the order of their text. */
function stepAround(node: Node): Node {
  const { parent } = node;
  const isWhole = !parent || isFunction(parent) || /Statement$|^VariableDeclaration$/.test(parent.type);
  return isWhole ? node : stepAround(parent);
}

/** Whether a use of a variable may run once control has reached a node in the variable's own function. */
export function mayRunAfter(use: Node, node: Node, binding: Binding): boolean {
  const loop = loopAround(node, binding);
  return (
    closureAround(use, binding) !== undefined ||
    stepAround(use).end > node.start ||
    (loop !== undefined && contains(loop, use))
  );
}

/** Whether a variable gets no other value once a node can run. In a closure, that is from when it is made. */
export function isSettledAt(binding: Binding, node: Node): boolean {
  const closure = closureAround(node, binding);
  const writes = writesOf(binding);
  if (is(closure, "FunctionDeclaration")) return writes.length === 0;
  return !writes.some((write) => mayRunAfter(write, closure ?? node, binding));
}

/** Whether a statement that ends in the ordinary way has certainly assigned a variable. */
export function assigns(node: Node | null | undefined, binding: Binding): boolean {
  if (!node) return false;
  const isTarget = (pattern: Node): boolean =>
    namesIn(pattern).some((name) => writesOf(binding).includes(name));
  const assignsOrLeaves = (arm: Node | null): boolean =>
    arm !== null && (!canComplete(arm) || assigns(arm, binding));
  switch (node.type) {
    case "ExpressionStatement":
      return assigns(node.expression, binding);
    case "AssignmentExpression":
      return node.operator === "=" && isTarget(node.left);
    case "VariableDeclaration":
      return node.declarations.some(({ id }) => isTarget(id));
    case "BlockStatement":
      return node.body.some((statement) => assigns(statement, binding));
    case "IfStatement":
      return assignsOrLeaves(node.consequent) && assignsOrLeaves(node.alternate);
    case "TryStatement":
      return assigns(node.block, binding) && (!node.handler || assignsOrLeaves(node.handler.body));
    case "ForStatement":
      return assigns(node.init, binding);
    default:
      return false;
  }
}

/** What has certainly run just before a node starts, as far as its parent tells. */
function forerunnersOf(node: Node): Node[] {
  const { parent } = node;
  if (is(parent, "ForStatement")) return parent.init && parent.init !== node ? [parent.init] : [];
  if (is(parent, "ForInStatement", "ForOfStatement")) return parent.body === node ? [parent.left] : [];
  const before = is(parent, "VariableDeclaration") ? parent.declarations : siblingsOf(node);
  return before?.filter(({ end }) => end <= node.start) ?? [];
}

/** Whether every way to a node passes an assignment to a variable that lies in a span. */
export function isAssignedOnWayTo(node: Node, binding: Binding, span: Span): boolean {
  const isAssignment = (earlier: Node): boolean => {
    const target = is(earlier, "VariableDeclarator") ? earlier.id : earlier;
    return contains(span, earlier) && (writesOf(binding).includes(target) || assigns(earlier, binding));
  };
  const settles = (step: Node): step is Node =>
    is(step, "FunctionDeclaration") || forerunnersOf(step).some(isAssignment);
  const found = settles(node) ? node : ancestorOf(node, settles);
  return found !== undefined && !is(found, "FunctionDeclaration");
}
