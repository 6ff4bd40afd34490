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
  is,
  isFunction,
  keyName,
  type Node,
  type NodeOf,
  type NodeType,
  namesIn,
} from "./ast.ts";
import type { LinkedTree } from "./linked.ts";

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

const describeClass = ({ id, body }: NodeOf<"ClassDeclaration">): ConstructDetails => ({
  kind: "class",
  name: id?.name,
  head: id ?? undefined,
  body,
});

const describeMember = ({ key, computed }: { key: Node; computed: boolean }): ConstructDetails => ({
  kind: "member",
  name: keyName(key, computed),
});

const describeType = ({ id }: { id: { name: string } }): ConstructDetails => ({
  kind: "declaration",
  name: id.name,
});

const describeCall = ({ callee }: { callee: Node }): ConstructDetails => ({
  kind: "call",
  name: dottedName(callee),
});

function describeExpression({ expression }: NodeOf<"ExpressionStatement">): ConstructDetails {
  if (!is(expression, "AssignmentExpression", "UpdateExpression")) return { kind: "expression" };
  return { kind: "assignment", name: dottedName("left" in expression ? expression.left : undefined) };
}

const DESCRIBERS: { [Type in NodeType]?: (node: NodeOf<Type>) => ConstructDetails } = {
  FunctionDeclaration: describeFunction,
  FunctionExpression: describeFunction,
  ArrowFunctionExpression: describeFunction,
  MethodDefinition: ({ key, value }) =>
    value.body ? describeFunction(value) : { kind: "member", name: keyName(key) },
  ClassDeclaration: describeClass,
  ClassExpression: describeClass,
  Property: describeMember,
  PropertyDefinition: describeMember,
  TSPropertySignature: describeMember,
  TSMethodSignature: describeMember,
  VariableDeclaration: ({ declarations }) => ({
    kind: "declaration",
    name: namesIn(declarations[0]?.id)[0]?.name,
  }),
  TSInterfaceDeclaration: describeType,
  TSTypeAliasDeclaration: describeType,
  TSEnumDeclaration: describeType,
  ExpressionStatement: describeExpression,
  CallExpression: describeCall,
  NewExpression: describeCall,
  IfStatement: (node) => ({ kind: isElseIf(node) ? "else-if" : "if" }),
  LogicalExpression: ({ operator }) => ({ kind: "logical", name: operator }),
  CatchClause: ({ param, body }) => ({
    kind: "catch",
    name: namesIn(param)[0]?.name,
    body,
    catchesAll: true,
  }),
};

function describe(node: Node | undefined): ConstructDetails | undefined {
  if (!node) return undefined;
  const kind = KINDS[node.type];
  const describer = DESCRIBERS[node.type] as ((node: Node) => ConstructDetails) | undefined;
  return kind ? { kind } : describer?.(node);
}

/** Clauses that have no node of their own. */
function describeClause(node: Node): ConstructDetails | undefined {
  const { parent } = node;
  if (is(parent, "IfStatement") && parent.alternate === node && !isElseIf(node)) return { kind: "else" };
  return is(parent, "TryStatement") && parent.finalizer === node ? { kind: "finally" } : undefined;
}

const describeRejectionHandler = (node: FunctionNode): ConstructDetails => ({
  kind: "catch",
  name: namesIn(node.params[0])[0]?.name,
  body: node.body ?? undefined,
  catchesAll: true,
});

/** A method or an exported declaration is one construct, which starts at its first modifier. */
function innerNode(node: Node | null | undefined): Node | undefined {
  if (is(node, "ExportNamedDeclaration", "ExportDefaultDeclaration")) return node.declaration ?? undefined;
  return is(node, "MethodDefinition") ? node.value : undefined;
}

function isLiteral(node: Node): boolean {
  if (is(node, "Literal")) return typeof node.value === "string" || "regex" in node;
  return is(node, "TemplateElement") || (is(node, "JSXText") && node.value.trim() !== "");
}

/** What a node can add to the outline. Most can add nothing, and their type is enough to tell. */
function roleOf(type: NodeType): "text" | "construct" | "statement" | undefined {
  if (type === "Literal" || type === "TemplateElement" || type === "JSXText") return "text";
  if (
    /(Statement|Declaration|^TSDeclareFunction|^TSExportAssignment)$/.test(type) &&
    !/TypeParameter/.test(type)
  )
    return "statement";
  return type in KINDS || type in DESCRIBERS ? "construct" : undefined;
}

const roles = new Map<NodeType, ReturnType<typeof roleOf>>();

export function outlineOf(tree: LinkedTree, text: string): Outline {
  const outline = new OutlineBuilder(text.length, KEYWORDS);
  const addConstruct = (node: Node, outer: Construct, mayBeStatement: boolean): Construct => {
    if (isFunction(node) && isRejectionHandler(node))
      return outline.add(outer, node, describeRejectionHandler(node));
    const clause = mayBeStatement && describeClause(node);
    const parent = clause ? outline.add(outer, node, clause) : outer;
    if (innerNode(node.parent) === node) return parent;
    const standsAsStatement = mayBeStatement && isStatement(node);
    const details = describe(node) ?? describe(innerNode(node)) ?? (standsAsStatement && { kind: "other" });
    return details ? outline.add(parent, node, details, standsAsStatement) : parent;
  };
  tree.descend(outline.root, (node, type, outer) => {
    if (!roles.has(type)) roles.set(type, roleOf(type));
    const role = roles.get(type);
    if (role === "text" && isLiteral(node)) outline.literals.push({ start: node.start, end: node.end });
    return role && role !== "text" ? addConstruct(node, outer, role === "statement") : outer;
  });
  return outline.finish();
}
