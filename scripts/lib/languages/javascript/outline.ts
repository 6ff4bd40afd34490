import type { Program } from "oxc-parser";
import {
  type Construct,
  type ConstructDetails,
  type ConstructKind,
  type Outline,
  OutlineBuilder,
  type Parameter,
} from "../outline.ts";
import {
  dottedName,
  type FunctionNode,
  forEachChild,
  is,
  isFunction,
  keyName,
  type Node,
  type NodeType,
  namesIn,
} from "./ast.ts";

const KEYWORDS = new Set(
  `as async await break case catch class const continue default delete do else export extends false finally for
  function if import in instanceof let new null of return static super switch this throw true try typeof undefined
  var void while yield`.split(/\s+/),
);

const KINDS: Partial<Record<NodeType, ConstructKind>> = {
  ImportDeclaration: "import",
  ExportAllDeclaration: "import",
  ConditionalExpression: "ternary",
  ForStatement: "loop",
  ForInStatement: "loop",
  ForOfStatement: "loop",
  WhileStatement: "loop",
  DoWhileStatement: "loop",
  SwitchStatement: "switch",
  SwitchCase: "case",
  TryStatement: "try",
  ReturnStatement: "return",
  ThrowStatement: "throw",
  BreakStatement: "jump",
  ContinueStatement: "jump",
  EmptyStatement: "nothing",
};

function isStatement(node: Node): boolean {
  const { parent } = node;
  if (is(node, "BlockStatement")) return false;
  if (is(parent, "Program", "BlockStatement", "StaticBlock", "TSModuleBlock")) return true;
  if (is(parent, "SwitchCase")) return parent.test !== node;
  if (is(parent, "IfStatement")) return parent.test !== node && !isElseIf(node);
  return node.type.endsWith("Statement");
}

const isElseIf = (node: Node): boolean =>
  is(node, "IfStatement") && is(node.parent, "IfStatement") && node.parent.alternate === node;

/** The node that gives a function its name: its own, or the variable or property that holds it. */
function namer(node: FunctionNode): Node | undefined {
  const { parent } = node;
  if (node.id) return node.id;
  if (is(parent, "VariableDeclarator")) return parent.id;
  if (is(parent, "AssignmentExpression"))
    return is(parent.left, "MemberExpression") ? parent.left.property : parent.left;
  return is(parent, "Property", "PropertyDefinition", "MethodDefinition") ? parent.key : undefined;
}

function parametersOf({ params }: FunctionNode): Parameter[] {
  return params
    .map((parameter) => {
      const pattern = is(parameter, "TSParameterProperty") ? parameter.parameter : parameter;
      const isRequired = !is(pattern, "AssignmentPattern", "RestElement") && !pattern.optional;
      return {
        name: namesIn(pattern)
          .map(({ name }) => name)
          .join(" "),
        isRequired,
      };
    })
    .filter(({ name }) => name !== "this");
}

function describeFunction(node: FunctionNode): ConstructDetails {
  const head = namer(node);
  return {
    kind: "function",
    name: head && keyName(head),
    head,
    body: node.body ?? undefined,
    parameters: parametersOf(node),
  };
}

/** A function passed to a promise's `.catch`. */
function isRejectionHandler(node: FunctionNode): boolean {
  const call = node.parent;
  if (!is(call, "CallExpression") || !is(call.callee, "MemberExpression")) return false;
  return call.arguments[0] === node && keyName(call.callee.property, call.callee.computed) === "catch";
}

function describe(node: Node): ConstructDetails | undefined {
  const kind = KINDS[node.type];
  if (kind) return { kind };
  switch (node.type) {
    case "FunctionDeclaration":
    case "FunctionExpression":
    case "ArrowFunctionExpression":
      return describeFunction(node);
    case "MethodDefinition":
      return node.value.body ? describeFunction(node.value) : { kind: "member", name: keyName(node.key) };
    case "ClassDeclaration":
    case "ClassExpression":
      return { kind: "class", name: node.id?.name, head: node.id ?? undefined, body: node.body };
    case "Property":
    case "PropertyDefinition":
    case "TSPropertySignature":
    case "TSMethodSignature":
      return { kind: "member", name: keyName(node.key, node.computed) };
    case "VariableDeclaration":
      return { kind: "declaration", name: namesIn(node.declarations[0]?.id)[0]?.name };
    case "TSInterfaceDeclaration":
    case "TSTypeAliasDeclaration":
    case "TSEnumDeclaration":
      return { kind: "declaration", name: node.id.name };
    case "ExpressionStatement":
      if (!is(node.expression, "AssignmentExpression", "UpdateExpression")) return { kind: "expression" };
      return {
        kind: "assignment",
        name: dottedName("left" in node.expression ? node.expression.left : undefined),
      };
    case "CallExpression":
    case "NewExpression":
      return { kind: "call", name: dottedName(node.callee) };
    case "IfStatement":
      return { kind: isElseIf(node) ? "else-if" : "if" };
    case "LogicalExpression":
      return { kind: "logical", name: node.operator };
    case "CatchClause":
      return { kind: "catch", name: namesIn(node.param)[0]?.name, body: node.body, catchesAll: true };
    default:
      return undefined;
  }
}

/** Clauses that have no node of their own. */
function describeClause(node: Node): ConstructDetails | undefined {
  const { parent } = node;
  if (is(parent, "IfStatement") && parent.alternate === node && !isElseIf(node)) return { kind: "else" };
  if (is(parent, "TryStatement") && parent.finalizer === node) return { kind: "finally" };
  if (!isFunction(node) || !isRejectionHandler(node)) return undefined;
  return {
    kind: "catch",
    name: namesIn(node.params[0])[0]?.name,
    body: node.body ?? undefined,
    catchesAll: true,
  };
}

/** A method or an exported declaration is one construct, which starts at its first modifier. */
function innerNode(node: Node): Node | undefined {
  if (is(node, "ExportNamedDeclaration", "ExportDefaultDeclaration")) return node.declaration ?? undefined;
  return is(node, "MethodDefinition") ? node.value : undefined;
}

function isLiteral(node: Node): boolean {
  if (is(node, "Literal")) return typeof node.value === "string" || "regex" in node;
  return is(node, "TemplateElement") || (is(node, "JSXText") && node.value.trim() !== "");
}

export function outlineOf(program: Program, text: string): Outline {
  const outline = new OutlineBuilder(text.length, KEYWORDS);
  const visit = (node: Node, outer: Construct): void => {
    if (isLiteral(node)) outline.literals.push({ start: node.start, end: node.end });
    const clause = describeClause(node);
    let parent = clause ? outline.add(outer, node, clause) : outer;
    const isCovered = (clause && isFunction(node)) || (node.parent && innerNode(node.parent) === node);
    if (!isCovered) {
      const standsAsStatement = isStatement(node);
      const details =
        describe(node) ?? describe(innerNode(node) ?? node) ?? (standsAsStatement && { kind: "other" });
      if (details) parent = outline.add(parent, node, details, standsAsStatement);
    }
    forEachChild(node, (child) => visit(child, parent));
  };
  forEachChild(program, (child) => visit(child, outline.root));
  return outline.finish();
}
