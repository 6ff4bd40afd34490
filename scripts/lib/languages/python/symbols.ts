import { groupBy } from "../../system/collections.ts";
import { type Construct, unitsByBody } from "../outline.ts";
import type { Choice, Class, Operation, Returned, Routine, Symbols } from "../symbols.ts";
import { byStart, spanOf } from "../text.ts";
import {
  ancestor,
  armsOf,
  blockOf,
  bodyOf,
  childOfType,
  field,
  is,
  type Node,
  parameterName,
  siblingOf,
} from "./ast.ts";
import type { PythonSource } from "./source.ts";
import { Uses } from "./uses.ts";

const CONSTRUCTOR = /^__(init|new|post_init)__$/;
const ACCESSOR = /property$|\.[gs]etter$/;
const LEFT_TO_HEIRS = /@(abc\.)?abstract|raise NotImplementedError/;
const STATIC = /^@(static|class)method$/;

function classOf(source: PythonSource, node: Node, uses: Uses): Class {
  const head = field(node, "name") ?? node;
  const superclasses = field(node, "superclasses");
  const bases = (superclasses?.children ?? []).map((base) => uses.valueOf(base));
  return {
    start: node.start,
    end: node.end,
    name: source.textOf(head),
    head,
    bases: bases.flatMap(({ use, keyword }) => (use && !keyword && use.root !== "object" ? use : [])),
    methods: [],
    isAbstract:
      /\b(ABC|ABCMeta|Protocol)\b/.test(source.textOf(superclasses)) ||
      LEFT_TO_HEIRS.test(source.textOf(node)),
    hasContract: false,
  };
}

function roleOf(name: string, decorators: string[]): Routine["role"] {
  if (CONSTRUCTOR.test(name)) return "constructor";
  if (decorators.some((decorator) => ACCESSOR.test(decorator))) return "accessor";
  return decorators.some((decorator) => STATIC.test(decorator)) ? "static" : "method";
}

interface Surroundings {
  construct: Construct;
  owner: Class | undefined;
  returned: Returned[];
}

function routineOf(source: PythonSource, node: Node, around: Surroundings, uses: Uses): Routine {
  const { name = "" } = around.construct;
  const decorators = (node.field === "definition" ? (node.parent?.children.slice(0, -1) ?? []) : []).map(
    (one) => source.textOf(one),
  );
  const written = field(node, "parameters")?.children ?? [];
  const variablesOf = (nodes: Node[]) => nodes.flatMap((one) => uses.variableOf(parameterName(one)) ?? []);
  const star = written.findIndex(({ start }) => source.text[start] === "*");
  return {
    start: around.construct.start,
    end: around.construct.end,
    ...around,
    name,
    variable: around.owner ? undefined : uses.variableOf(field(node, "name")),
    role: around.owner ? roleOf(name, decorators) : "function",
    parameters: variablesOf(written),
    positions: variablesOf(star < 0 ? written : written.slice(0, star)),
    type: source.textOf(field(node, "return_type")) || undefined,
    isAsync: childOfType(node, "async") !== undefined,
    isPrivate: name.startsWith("_") && !name.endsWith("__"),
    isConstrained: decorators.some((decorator) => !STATIC.test(decorator)),
  };
}

function choicesOf(node: Node): Choice[] {
  if (node.type === "conditional_expression") {
    const [branch = node, test = node, otherwise] = node.children;
    return [{ start: node.start, end: node.end, test, branch, otherwise }];
  }
  const arms = armsOf(node);
  const after =
    arms.length === 1 && is(bodyOf(node).at(-1), "return_statement") ? siblingOf(node, 1) : undefined;
  return arms.flatMap((arm, index) => {
    const [test, branch, next] = [field(arm, "condition"), blockOf(arm), arms[index + 1]];
    const rest = next ? spanOf(next, node) : after && spanOf(after, node.parent);
    const otherwise = is(next, "else_clause") ? blockOf(next) : rest;
    return test && branch ? { start: arm.start, end: node.end, test, branch, otherwise } : [];
  });
}

const operationOf = (node: Node, uses: Uses): Operation => ({
  start: node.start,
  end: node.end,
  operator: node.parts[1]?.type ?? "",
  operands: node.children.map((operand) => uses.valueOf(operand)),
});

export function symbolsOf(source: PythonSource): Symbols {
  const uses = new Uses(source);
  const classes = new Map<Node | undefined, Class>(
    source.nodes("class_definition").map((node) => [node, classOf(source, node, uses)]),
  );
  const units = unitsByBody(source.outline());
  const returns = groupBy(source.nodes("return_statement"), (node) => ancestor(node, "function_definition"));
  const routines = source.nodes("function_definition").flatMap((node) => {
    const construct = units.get(field(node, "body")?.start);
    if (!construct) return [];
    const owner = classes.get(ancestor(node, "class_definition", "function_definition"));
    const returned = (returns.get(node) ?? []).flatMap((statement) =>
      statement.children.map((value) => ({ statement, ...uses.valueOf(value) })),
    );
    const routine = routineOf(source, node, { construct, owner, returned }, uses);
    owner?.methods.push(routine);
    return routine;
  });
  return {
    variables: [...uses.variables.values()].sort((a, b) => byStart(a.head, b.head)),
    uses: uses.all,
    routines,
    classes: [...classes.values()],
    choices: source.nodes("if_statement", "conditional_expression").flatMap(choicesOf).sort(byStart),
    operations: source
      .nodes("binary_operator", "comparison_operator", "augmented_assignment")
      .map((node) => operationOf(node, uses)),
    sharesDefaults: true,
  };
}
