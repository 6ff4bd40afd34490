import { memoize } from "../../system/collections.ts";
import { descendants, field, is, type Node, withoutParentheses } from "./ast.ts";
import { type Site, scopesOf } from "./scopes.ts";
import type { PythonSource } from "./source.ts";

const PREDICATES = new Set(["bool", "isinstance", "issubclass", "callable", "hasattr", "any", "all"]);
const IDENTITY_OR_MEMBERSHIP = ["is", "is not", "in", "not in"];

export const operatorsOf = (comparison: Node): Node[] =>
  comparison.parts.filter((part) => part.field === "operators");

/** The name of the builtin that a node calls, if it certainly calls one. */
export function builtinCalled(source: PythonSource, node: Node): string | undefined {
  const callee = is(node, "call") ? field(node, "function") : undefined;
  const name = source.textOf(callee);
  return is(callee, "identifier") && scopesOf(source).isBuiltin(name, node) ? name : undefined;
}

/** The one place that binds a local variable. */
function onlySiteOf(source: PythonSource, identifier: Node): Site | undefined {
  const binding = scopesOf(source).bindingOf(identifier);
  const [site, other] = binding?.scope.kind === "function" ? binding.sites : [];
  return other ? undefined : site;
}

/** The value of a local variable that one plain assignment binds. */
function onlyValueOf(source: PythonSource, identifier: Node): Node | undefined {
  const site = onlySiteOf(source, identifier);
  return site?.kind === "assignment" ? field(site.identifier.parent, "right") : undefined;
}

function countsOverRange(source: PythonSource, identifier: Node): boolean {
  const loop = onlySiteOf(source, identifier)?.identifier.parent;
  return is(loop, "for_statement") && builtinCalled(source, field(loop, "right") as Node) === "range";
}

export function isCertainlyInt(source: PythonSource, expression: Node, followsNames = true): boolean {
  const node = withoutParentheses(expression);
  switch (node.type) {
    case "integer":
      return !/j$/i.test(source.textOf(node));
    case "unary_operator":
    case "binary_operator":
      return (
        is(field(node, "operator"), "+", "-", "*", "//", "%") &&
        node.children.every((operand) => isCertainlyInt(source, operand, followsNames))
      );
    case "identifier": {
      const value = followsNames ? onlyValueOf(source, node) : undefined;
      return value ? isCertainlyInt(source, value, false) : countsOverRange(source, node);
    }
    default:
      return builtinCalled(source, node) === "len";
  }
}

/** `==` and `<` may be overloaded to give anything, and `and` gives an operand. */
export function isCertainlyBool(source: PythonSource, expression: Node, followsNames = true): boolean {
  const node = withoutParentheses(expression);
  switch (node.type) {
    case "true":
    case "false":
    case "not_operator":
      return true;
    case "boolean_operator":
      return node.children.every((operand) => isCertainlyBool(source, operand, followsNames));
    case "comparison_operator":
      return (
        operatorsOf(node).every((operator) => is(operator, ...IDENTITY_OR_MEMBERSHIP)) ||
        node.children.every((operand) => isCertainlyInt(source, operand))
      );
    case "identifier": {
      const value = followsNames ? onlyValueOf(source, node) : undefined;
      return value !== undefined && isCertainlyBool(source, value, false);
    }
    default:
      return PREDICATES.has(builtinCalled(source, node) ?? "");
  }
}

/** Whether a call is to a function of this file that only gives numbers, text, `bool` or `None`: nothing to finalize. */
export function givesPlainValue(source: PythonSource, call: Node): boolean {
  const callee = is(call, "call") ? field(call, "function") : undefined;
  const [site, other] = (callee && scopesOf(source).bindingOf(callee)?.sites) ?? [];
  const definition = site?.kind === "function" && !other ? site.identifier.parent : undefined;
  const isWrapped = definition?.field === "definition" || is(definition?.parts[0], "async");
  if (!definition || isWrapped || descendants(definition, "yield").length > 0) return false;
  return descendants(definition, "return_statement").every(
    ({ children: [value] }) =>
      !value ||
      is(value, "none", "float", "string") ||
      isCertainlyInt(source, value) ||
      isCertainlyBool(source, value),
  );
}

/** The outcome of a test that is settled before any of its variables is read. */
export function constantTruth(source: PythonSource, expression: Node): boolean | undefined {
  const node = withoutParentheses(expression);
  const [first, second] = node.children;
  if (is(node, "true", "false", "none")) return is(node, "true");
  if (is(node, "integer")) return /^\d+$/.test(source.textOf(node)) ? +source.textOf(node) > 0 : undefined;
  if (!first || !is(node, "not_operator", "boolean_operator")) return undefined;
  const truth = constantTruth(source, first);
  if (truth === undefined) return undefined;
  if (!second) return !truth;
  return truth === is(field(node, "operator"), "or") ? truth : constantTruth(source, second);
}

const MAKES_RESOURCE = /Temporary\w*$|\b(open|create_task|ensure_future)$/;

/** The last name of what a call calls. */
export function calledName(source: PythonSource, call: Node | undefined): string {
  const callee = field(call, "function");
  return source.textOf(field(callee, "attribute") ?? callee);
}

/** The calls whose result a function returns, at once or through a variable. */
export const returnedCallsOf = (source: PythonSource, definition: Node): Node[] =>
  descendants(definition, "return_statement")
    .flatMap(({ children: [value] }) => {
      const sites = value && is(value, "identifier") ? scopesOf(source).bindingOf(value)?.sites : undefined;
      return sites?.map(({ identifier }) => field(identifier.parent, "right")) ?? value;
    })
    .filter((value): value is Node => is(value, "call"));

const resourceMakersIn = memoize((source: PythonSource): Set<string> => {
  const makers = new Set<string>();
  const makes = (call: Node): boolean =>
    MAKES_RESOURCE.test(calledName(source, call)) || makers.has(calledName(source, call));
  for (let known = -1; known < makers.size; ) {
    known = makers.size;
    for (const definition of source.nodes("function_definition"))
      if (returnedCallsOf(source, definition).some(makes))
        makers.add(source.textOf(field(definition, "name")));
  }
  return makers;
});

/** Whether a call makes an object that cleans up as soon as no variable holds it, also through functions of its file. */
export function cleansUpWhenDropped(source: PythonSource, call: Node | undefined): boolean {
  const name = calledName(source, call);
  return MAKES_RESOURCE.test(name) || resourceMakersIn(source).has(name);
}
