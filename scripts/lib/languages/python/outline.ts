import {
  type Construct,
  type ConstructDetails,
  type ConstructKind,
  type Outline,
  OutlineBuilder,
  type Parameter,
} from "../outline.ts";
import { blockOf, field, is, isStringStatement, type Node, parameterName, undecorated } from "./ast.ts";

const KEYWORDS = new Set(
  `False None True and as assert async await break class continue def del elif else except finally for from global
  if import in is lambda nonlocal not or pass raise return self try while with yield`.split(/\s+/),
);

const KINDS: Record<string, ConstructKind> = {
  import_statement: "import",
  import_from_statement: "import",
  future_import_statement: "import",
  if_statement: "if",
  elif_clause: "else-if",
  else_clause: "else",
  conditional_expression: "ternary",
  for_statement: "loop",
  while_statement: "loop",
  match_statement: "switch",
  case_clause: "case",
  try_statement: "try",
  finally_clause: "finally",
  return_statement: "return",
  raise_statement: "throw",
  break_statement: "jump",
  continue_statement: "jump",
  pass_statement: "nothing",
  pair: "member",
};

type TextOf = (node: Node | undefined) => string | undefined;

function parametersOf(definition: Node, textOf: TextOf): Parameter[] {
  return (field(definition, "parameters")?.children ?? []).flatMap((parameter) => {
    const identifier = parameterName(parameter);
    const name = textOf(identifier);
    if (!name || name === "self" || name === "cls") return [];
    return { name, isRequired: is(identifier?.parent, "parameters", "lambda_parameters", "typed_parameter") };
  });
}

function describeHandler(clause: Node, textOf: TextOf): ConstructDetails {
  const value = field(clause, "value");
  const caught = is(value, "as_pattern") ? value?.children[0] : value;
  const catchesAll = ["Exception", "BaseException", undefined].includes(textOf(caught));
  return { kind: "catch", name: textOf(field(value, "alias")), body: blockOf(clause), catchesAll };
}

function describeExpression(statement: Node, textOf: TextOf): ConstructDetails {
  const [expression] = statement.children;
  if (isStringStatement(statement)) return { kind: "docstring" };
  if (is(expression, "ellipsis")) return { kind: "nothing" };
  if (!is(expression, "assignment", "augmented_assignment")) return { kind: "expression" };
  return { kind: "assignment", name: textOf(field(expression, "left")) };
}

function describe(node: Node, textOf: TextOf): ConstructDetails | undefined {
  const kind = KINDS[node.type];
  if (kind) return { kind };
  switch (node.type) {
    case "function_definition":
    case "lambda":
    case "class_definition": {
      const head = field(node, "name");
      const definition = { name: textOf(head), head, body: field(node, "body") };
      if (node.type === "class_definition") return { kind: "class", ...definition };
      return { kind: "function", ...definition, parameters: parametersOf(node, textOf) };
    }
    case "except_clause":
      return describeHandler(node, textOf);
    case "expression_statement":
      return describeExpression(node, textOf);
    case "boolean_operator":
      return { kind: "logical", name: textOf(field(node, "operator")) };
    case "call":
      return { kind: "call", name: /^[\w.]+$/.exec(textOf(field(node, "function")) ?? "")?.[0] };
    default:
      return undefined;
  }
}

export function outlineOf(root: Node, text: string): Outline {
  const outline = new OutlineBuilder(text.length, KEYWORDS);
  const textOf: TextOf = (node) => node && text.slice(node.start, node.end);
  const visit = (node: Node, outer: Construct): void => {
    if (node.type === "string") {
      outline.literals.push({ start: node.start, end: node.end });
      return;
    }
    const isStatement = is(node.parent, "block", "module") && node.type !== "case_clause";
    const details = describe(undecorated(node), textOf) ?? (isStatement && { kind: "other" });
    const parent =
      details && node.field !== "definition" ? outline.add(outer, node, details, isStatement) : outer;
    for (const child of node.children) visit(child, parent);
  };
  for (const child of root.children) visit(child, outline.root);
  return outline.finish();
}
