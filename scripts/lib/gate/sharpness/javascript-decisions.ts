import {
  ancestorOf,
  dottedName,
  hasNode,
  is,
  isFunction,
  isLoop,
  type Node,
  type NodeOf,
  siblingsOf,
  statementsIn,
  withoutTypes,
} from "../../languages/javascript/ast.ts";
import { contains } from "../../languages/text.ts";
import { betweenChanges } from "./between-changes.ts";
import type { Decision } from "./goals.ts";
import { isStatement, type JavaScriptChanges } from "./javascript-changes.ts";

const EXTREMES: Record<string, Decision["kind"]> = { "Math.min": "least", "Math.max": "greatest" };
const TAKES_PREDICATE = /^(filter|find|findLast|findIndex|findLastIndex|some|every)$/;

const at = ({ start, end }: Node, kind: Decision["kind"], ways: number[]): Decision => ({
  start,
  end,
  kind,
  ways,
});

const isNullish = (node: Node): boolean =>
  is(node, "Literal") ? node.raw === "null" : dottedName(node) === "undefined";

/** A block or a declaration does nothing by being reached. */
const reached = (statement: Node): Decision[] =>
  isStatement(statement) && !is(statement, "BlockStatement", "EmptyStatement") && isPlaced(statement)
    ? [at(statement, "reach", [0])]
    : [];

function isPlaced(statement: Node): boolean {
  const { parent } = statement;
  if (is(statement, "ExpressionStatement") && statement.directive) return false;
  if (is(parent, "Program", "LabeledStatement", "ExportNamedDeclaration")) return false;
  return !is(statement, "VariableDeclaration") || siblingsOf(statement) !== undefined;
}

function truthOf(test: Node): Decision[] {
  const node = withoutTypes(test);
  if (is(node, "UnaryExpression") && node.operator === "!") return truthOf(node.argument);
  return is(node, "Literal") || isFunction(node) ? [] : [at(test, "truth", [0, 1])];
}

/** Whether only the truth of an expression counts, and not its value. */
function isTested(node: Node): boolean {
  const { parent } = node;
  if (is(parent, "UnaryExpression")) return parent.operator === "!";
  if (is(parent, "LogicalExpression")) return parent.operator !== "??" && isTested(parent);
  if (is(parent, "ArrowFunctionExpression") && is(parent.parent, "CallExpression")) {
    const { callee } = parent.parent;
    return (
      node === parent.body &&
      is(callee, "MemberExpression") &&
      TAKES_PREDICATE.test(dottedName(callee.property) ?? "")
    );
  }
  return parent != null && "test" in parent && parent.test === node && !is(parent, "SwitchCase");
}

function ofLogic(node: NodeOf<"LogicalExpression">, mindsFalsy: boolean): Decision[] {
  const { left, right, operator } = node;
  if (operator === "??") return presenceOf(left, mindsFalsy);
  return [...truthOf(left), ...(isTested(node) ? truthOf(right) : [])];
}

const presenceOf = (node: Node, mindsFalsy: boolean): Decision[] => [
  at(node, "presence", mindsFalsy ? [0, 1, 2] : [0, 1]),
];

/** A probe around a link of an optional chain would end the chain there. */
function ofOptional(subject: Node, mindsFalsy: boolean): Decision[] {
  const continuesChain = hasNode(subject, (node) => "optional" in node && node.optional === true);
  return continuesChain ? [] : presenceOf(subject, mindsFalsy);
}

function ofCall(node: NodeOf<"CallExpression">, text: string): Decision[] {
  const kind = EXTREMES[dottedName(node.callee) ?? ""];
  if (!kind || node.arguments.length < 2 || node.arguments.some((value) => is(value, "SpreadElement")))
    return [];
  return [
    {
      start: text.indexOf("(", node.callee.end) + 1,
      end: node.end - 1,
      kind,
      ways: [...node.arguments.keys()],
    },
  ];
}

/** The choices that an expression makes by itself. */
function ofExpression(node: Node, mindsFalsy: boolean, text: string): Decision[] {
  switch (node.type) {
    case "ConditionalExpression":
      return truthOf(node.test);
    case "LogicalExpression":
      return ofLogic(node, mindsFalsy);
    case "BinaryExpression":
      return /^[=!]==?$/.test(node.operator) && isNullish(node.right)
        ? presenceOf(node.left, mindsFalsy)
        : [];
    case "MemberExpression":
      return node.optional ? ofOptional(node.object, mindsFalsy) : [];
    case "CallExpression":
      // A probe around a method would lose its `this`.
      return node.optional && is(node.callee, "Identifier")
        ? ofOptional(node.callee, mindsFalsy)
        : ofCall(node, text);
    default:
      return [];
  }
}

/** The statements that begin each arm of a statement, or all of them where one may throw to a handler. */
function armsOf(node: Node): Node[] {
  if (is(node, "TryStatement"))
    return [node.block, node.handler?.body, node.finalizer].flatMap((block) => block?.body ?? []);
  if (is(node, "SwitchStatement"))
    return node.cases.flatMap(({ consequent }) => consequent.flatMap(statementsIn).slice(0, 1));
  const bodies = is(node, "IfStatement")
    ? [node.consequent, node.alternate]
    : isLoop(node) && "body" in node
      ? [node.body as Node]
      : [];
  return bodies.flatMap((body) => (body ? statementsIn(body).slice(0, 1) : []));
}

function ofStatement(node: Node, changes: JavaScriptChanges): Decision[] {
  const blocks = is(node, "TryStatement")
    ? [node.block, node.handler, node.handler?.body, node.finalizer]
    : [];
  const isRewritten = [node, ...blocks].some((part) => part && changes.isRewritten(part));
  // A statement that only holds a changed one runs whenever that does.
  if (!isRewritten)
    return changes.touched.some((inner) => inner !== node && isStatement(inner) && contains(node, inner))
      ? []
      : reached(node);
  const test = "test" in node && node.test ? truthOf(node.test) : [];
  return [...reached(node), ...test, ...armsOf(node).flatMap(reached)];
}

function mayChange(statement: Node, names: ReadonlySet<string>): boolean {
  const isNamed = (node: Node): boolean => names.has(dottedName(node)?.split(".")[0] ?? "");
  return hasNode(statement, (node) => {
    if (is(node, "AssignmentExpression")) return hasNode(node.left, isNamed);
    if (is(node, "UpdateExpression", "UnaryExpression")) return hasNode(node.argument, isNamed);
    return is(node, "CallExpression") && [node.callee, ...node.arguments].some(isNamed);
  });
}

/** Code that moves past a statement may see what that does to its variables, so the statement has to run. */
function passedOver(changes: JavaScriptChanges, other: JavaScriptChanges): Node[] {
  const names = new Set([...changes.namesChanged(), ...other.namesChanged()]);
  const statements = betweenChanges<Node>(
    changes.spans,
    changes.touched.filter(isFunction),
    changes.source.nodes("ExpressionStatement"),
    (node) => ancestorOf(node, isFunction),
  );
  return statements.filter((node) => mayChange(node, names));
}

function testsTruthOfValue(node: Node, changes: JavaScriptChanges, other: JavaScriptChanges): boolean {
  if (is(node, "LogicalExpression"))
    return node.operator !== "??" && !is(node.left, "BinaryExpression") && !changes.hasMoved(node, other);
  if (is(node, "AssignmentExpression")) return /^(\|\||&&)=$/.test(node.operator);
  if (is(node, "UnaryExpression") && node.operator === "!" && !changes.hasMoved(node, other)) return true;
  const test = "test" in node && changes.isRewritten(node) ? node.test : isTested(node) && node;
  return Boolean(test) && !is(test || undefined, "BinaryExpression", "LogicalExpression", "UnaryExpression");
}

export function decisionsIn(changes: JavaScriptChanges, other: JavaScriptChanges): Decision[] {
  // A falsy value matters where one version asks for null and the other for truth.
  const otherTestsTruth = other.touched.some((node) => testsTruthOfValue(node, other, changes));
  const decisions = changes.touched.flatMap((node) => {
    if (isStatement(node)) return ofStatement(node, changes);
    const own = ofExpression(node, otherTestsTruth && !changes.hasMoved(node, other), changes.source.text);
    const isOwn = changes.isRewritten(node) || is(node, "CallExpression");
    return [...(isTested(node) ? truthOf(node) : []), ...own.filter((one) => isOwn || changes.touches(one))];
  });
  const all = [...decisions, ...passedOver(changes, other).flatMap(reached)];
  const distinct = new Map(all.map((one) => [`${one.kind} ${one.start} ${one.end}`, one]));
  const isReach = ({ kind }: Decision): number => Number(kind === "reach");
  const isList = ({ kind }: Decision): number => Number(kind === "least" || kind === "greatest");
  return [...distinct.values()].sort(
    (a, b) => a.start - b.start || b.end - a.end || isReach(b) - isReach(a) || isList(b) - isList(a),
  );
}
