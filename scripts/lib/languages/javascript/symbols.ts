import { type Construct, unitsByBody } from "../outline.ts";
import type { Choice, Class, Operation, Returned, Routine, Symbols } from "../symbols.ts";
import { byStart, type Span, spanOf } from "../text.ts";
import {
  type FunctionNode,
  is,
  type Node,
  type NodeOf,
  namesIn,
  neighbourOf,
  returnsOf,
  siblingsOf,
  statementsIn,
} from "./ast.ts";
import type { JavaScriptSource } from "./source.ts";
import { Uses } from "./uses.ts";

type ClassNode = NodeOf<"ClassDeclaration" | "ClassExpression">;

const nameNodeOf = ({ id, parent }: FunctionNode | ClassNode): Node | null =>
  is(parent, "VariableDeclarator") ? parent.id : id;

function classOf(node: ClassNode, uses: Uses): Class {
  const variable = uses.variableOf(nameNodeOf(node));
  const base = node.superClass && uses.valueOf(node.superClass).use;
  return {
    start: node.start,
    end: node.end,
    name: variable?.name ?? "",
    head: variable?.head ?? node,
    bases: base ? [base] : [],
    methods: [],
    isAbstract: node.abstract === true,
    hasContract: (node.implements?.length ?? 0) > 0,
  };
}

function roleOf({ parent }: FunctionNode): Routine["role"] {
  if (is(parent, "AssignmentExpression")) return is(parent.left, "MemberExpression") ? "method" : "function";
  if (!is(parent, "MethodDefinition", "PropertyDefinition", "Property")) return "function";
  const kind = "kind" in parent ? parent.kind : undefined;
  if (kind === "get" || kind === "set") return "accessor";
  if (kind === "constructor") return kind;
  return "static" in parent && parent.static ? "static" : "method";
}

function isConstrained(node: FunctionNode): boolean {
  const { parent } = node;
  if (is(parent, "VariableDeclarator")) return Boolean(parent.id.typeAnnotation);
  if (is(parent, "MethodDefinition")) {
    const previous = neighbourOf(parent, -1);
    const isOverloaded = is(previous, "MethodDefinition") && !previous.value.body;
    return isOverloaded || parent.decorators.length > 0 || parent.override === true;
  }
  const previous = neighbourOf(is(parent, "ExportNamedDeclaration") ? parent : node, -1);
  return is(is(previous, "ExportNamedDeclaration") ? previous.declaration : previous, "TSDeclareFunction");
}

function returnedBy(node: FunctionNode, uses: Uses): Returned[] {
  if (node.body && !is(node.body, "BlockStatement"))
    return [{ statement: node.body, ...uses.valueOf(node.body) }];
  return returnsOf(node).flatMap((statement) =>
    statement.argument ? { statement, ...uses.valueOf(statement.argument) } : [],
  );
}

function routineOf(source: JavaScriptSource, node: FunctionNode, construct: Construct, uses: Uses): Routine {
  const { name = "" } = construct;
  const params = node.params.filter((parameter) => !is(parameter, "Identifier") || parameter.name !== "this");
  const isMarkedPrivate = is(node.parent, "MethodDefinition") && node.parent.accessibility === "private";
  return {
    start: construct.start,
    end: construct.end,
    construct,
    name,
    variable: uses.variableOf(nameNodeOf(node)),
    owner: undefined,
    role: roleOf(node),
    parameters: params
      .flatMap((parameter) => namesIn(parameter))
      .flatMap((one) => uses.variableOf(one) ?? []),
    positions: params.map((one) => uses.variableOf(is(one, "AssignmentPattern") ? one.left : one)),
    returned: returnedBy(node, uses),
    type: node.returnType ? source.textOf(node.returnType.typeAnnotation) : undefined,
    isAsync: node.async,
    isPrivate: isMarkedPrivate || /^[#_]/.test(name),
    isConstrained: isConstrained(node),
  };
}

function spanOfAll(statements: Node[]): Span | undefined {
  return statements[0] && spanOf(statements[0], statements.at(-1));
}

function choiceOf(node: NodeOf<"IfStatement" | "ConditionalExpression">): Choice {
  const { start, end, test, consequent, alternate } = node;
  const statements = statementsIn(consequent);
  const branch = spanOfAll(statements) ?? consequent;
  if (alternate) return { start, end, test, branch, otherwise: spanOfAll(statementsIn(alternate)) };
  const next = is(statements.at(-1), "ReturnStatement") ? neighbourOf(node, 1) : undefined;
  return { start, end, test, branch, otherwise: next && spanOf(next, siblingsOf(node)?.at(-1)) };
}

const operationOf = (node: NodeOf<"BinaryExpression" | "AssignmentExpression">, uses: Uses): Operation => ({
  start: node.start,
  end: node.end,
  operator: node.operator,
  operands: [uses.valueOf(node.left), uses.valueOf(node.right)],
});

export function symbolsOf(source: JavaScriptSource): Symbols {
  const uses = new Uses(source);
  const classes = new Map<Node | null | undefined, Class>(
    source.nodes("ClassDeclaration", "ClassExpression").map((node) => [node.body, classOf(node, uses)]),
  );
  const units = unitsByBody(source.outline());
  const routines = source
    .nodes("FunctionDeclaration", "FunctionExpression", "ArrowFunctionExpression")
    .flatMap((node) => {
      const construct = units.get(node.body?.start);
      if (!construct) return [];
      const routine = routineOf(source, node, construct, uses);
      routine.owner = classes.get(node.parent?.parent);
      routine.owner?.methods.push(routine);
      return routine;
    });
  return {
    variables: [...uses.variables.values()].sort((a, b) => byStart(a.head, b.head)),
    uses: uses.all,
    routines,
    classes: [...classes.values()],
    choices: source.nodes("IfStatement", "ConditionalExpression").map(choiceOf),
    operations: source
      .nodes("BinaryExpression", "AssignmentExpression")
      .filter(({ operator }) => operator !== "=")
      .map((node) => operationOf(node, uses)),
    sharesDefaults: false,
  };
}
