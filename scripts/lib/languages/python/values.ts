import { field, is, type Node, withoutParentheses } from "./ast.ts";
import { scopesOf } from "./scopes.ts";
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

/** The value of a local variable that one plain assignment binds. */
function onlyValueOf(source: PythonSource, identifier: Node): Node | undefined {
  const binding = scopesOf(source).bindingOf(identifier);
  const [site, other] = binding?.scope.kind === "function" ? binding.sites : [];
  const assignment = site?.kind === "assignment" && !other ? site.identifier.parent : undefined;
  return assignment && assignment.end <= identifier.start ? field(assignment, "right") : undefined;
}

export function isCertainlyInt(source: PythonSource, expression: Node): boolean {
  const node = withoutParentheses(expression);
  if (is(node, "integer")) return !/j$/i.test(source.textOf(node));
  return builtinCalled(source, node) === "len";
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
