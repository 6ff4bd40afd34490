import { anyOf } from "../../system/words.ts";
import { contains } from "../text.ts";
import { descendants, field, is, type Node, statementOf, withoutParentheses } from "./ast.ts";
import type { BindingKind } from "./roles.ts";
import { type Site, scopesOf } from "./scopes.ts";
import type { PythonSource } from "./source.ts";
import { builtinCalled, operatorsOf } from "./values.ts";

const BUILTIN_EXCEPTION = anyOf(
  "",
  /^((Base)?Exception|KeyboardInterrupt|SystemExit|GeneratorExit|Stop(Async)?Iteration)$/,
  /^(Deprecation|Runtime|User)?Warning$/,
  /^(Arithmetic|Assertion|Attribute|BlockingIO|BrokenPipe|Buffer|ChildProcess)Error$/,
  /^(Connection(Aborted|Refused|Reset)?|Environment|EOF|FileExists|FileNotFound|FloatingPoint)Error$/,
  /^(Import|Index|Interrupted|IO|IsADirectory|Key|Lookup|Memory|ModuleNotFound|Name)Error$/,
  /^(NotADirectory|NotImplemented|OS|Overflow|Permission|ProcessLookup|Recursion|Reference)Error$/,
  /^(Runtime|Syntax|System|Timeout|Type|UnboundLocal|Unicode(Decode|Encode)?|Value|ZeroDivision)Error$/,
);
const OTHER_BUILTIN =
  /^(bool|bytes|bytearray|complex|dict|float|frozenset|int|list|object|set|str|tuple|type|len|print|min|max|__name__)$/;
const PATTERN_FLAGS = /^(re\.(I|IGNORECASE|M|MULTILINE|S|DOTALL)( *\| *(?=r)|$))+$/;
const EMPTY_WITHOUT_ARGUMENTS = new Set("dict list set frozenset tuple object str int float".split(" "));
const BINDS_FOR_CERTAIN: BindingKind[] = ["assignment", "unpacking", "import", "function", "class"];

function precedes({ identifier, kind, scope }: Site, use: Node): boolean {
  if (kind === "parameter") return true;
  const statement = statementOf(identifier);
  if (kind === "loop") return contains(field(statement, "body") ?? scope.node, use);
  return (
    BINDS_FOR_CERTAIN.includes(kind) && statement.end <= use.start && contains(statement.parent as Node, use)
  );
}

/** Whether reading a name cannot raise. */
export function isCertainlyBound(source: PythonSource, identifier: Node): boolean {
  const binding = scopesOf(source).bindingOf(identifier);
  if (!binding)
    return [BUILTIN_EXCEPTION, OTHER_BUILTIN].some((names) => names.test(source.textOf(identifier)));
  const { sites, scope } = binding;
  if (sites.some(({ kind }) => kind === "delete" || kind === "except")) return false;
  return sites.some((site) => site.scope === scope && precedes(site, identifier));
}

/** Whether a name was given a number just before, as `_HOUR` in `_DAY = 24 * _HOUR`. */
function holdsNumber(source: PythonSource, identifier: Node): boolean {
  const [site, other] = scopesOf(source).bindingOf(identifier)?.sites ?? [];
  if (site?.kind !== "assignment" || other || site.scope !== scopesOf(source).around(identifier))
    return false;
  const value = field(site.identifier.parent, "right") as Node;
  return (
    precedes(site, identifier) && descendants(value, "identifier").length === 0 && isNumber(source, value)
  );
}

function isNumber(source: PythonSource, expression: Node): boolean {
  const node = withoutParentheses(expression);
  const text = source.textOf(node);
  if (is(node, "integer", "float")) return text.length < 20;
  if (is(node, "identifier")) return is(node.parent, "binary_operator") && holdsNumber(source, node);
  if (!is(node, "unary_operator", "binary_operator") || text.length > 60) return false;
  const operator = source.textOf(field(node, "operator"));
  const right = source.textOf(field(node, "right"));
  if (operator === "**" || operator === "<<")
    return /^\d{1,4}$/.test(source.textOf(node.children[0])) && /^\d\d?$/.test(right);
  const isTotal = /^[-+*]$/.test(operator) || (operator === "/" && /^[1-9][\d_.]*$/.test(right));
  return isTotal && node.children.every((operand) => isNumber(source, operand));
}

function isText(node: Node): boolean {
  if (is(node, "concatenated_string")) return node.children.every(isText);
  return is(node, "string") && !node.children.some((part) => is(part, "interpolation"));
}

/** Such as `"-" * 40`. */
function isRepeatedText(source: PythonSource, node: Node): boolean {
  const [text, count] = node.children;
  return is(field(node, "operator"), "*") && isText(text as Node) && /^\d{1,3}$/.test(source.textOf(count));
}

/** A literal that can be hashed. */
export function isConstant(source: PythonSource, expression: Node): boolean {
  const node = withoutParentheses(expression);
  if (is(node, "tuple")) return node.children.every((item) => isConstant(source, item));
  if (is(node, "true", "false", "none", "ellipsis")) return true;
  return isText(node) || isRepeatedText(source, node) || isNumber(source, node);
}

/** Patterns of a plain kind, on which Python's syntax and JavaScript's strict one agree. */
function isValidPattern(literal: string): boolean {
  const [, prefix, , pattern] = /^(r?)(["'])(.*)\2$/.exec(literal) ?? [];
  if (pattern === undefined || (!prefix && pattern.includes("\\"))) return false;
  const plain = pattern.replace(/\\[^A-Za-z0-9]|\\[nrt]/g, "a").replace(/\\[dwsDWS]/g, "\\d");
  if (/\\[^db]|\(\?[^:]|\[\^?\]|\[[^\]]*\[|--|&&|~~|\|\||\d{5}|\\.-|-\\/.test(plain.replace(/\\d-]/g, "]")))
    return false;
  if (/\\[^dwsDWS]-|-\\/.test(pattern)) return false;
  try {
    return Boolean(new RegExp(plain, "u"));
  } catch {
    return false;
  }
}

function isPureCall(source: PythonSource, call: Node): boolean {
  const list = field(call, "arguments");
  const [first, second, third] = list?.children ?? [];
  const builtin = builtinCalled(source, call) ?? "";
  if (!first) return EMPTY_WITHOUT_ARGUMENTS.has(builtin);
  if (third || !is(list, "argument_list")) return false;
  if (builtin === "frozenset" || builtin === "set")
    return (
      !second && is(first, "set", "list", "tuple") && first.children.every((item) => isConstant(source, item))
    );
  if (second && !PATTERN_FLAGS.test(source.textOf(second))) return false;
  const callee = field(call, "function");
  const [module] = source.textOf(callee) === "re.compile" ? (callee?.children ?? []) : [];
  const sites = (module && scopesOf(source).bindingOf(module)?.sites) ?? [];
  const isStandard = sites.length === 1 && is(sites[0]?.identifier.parent?.parent, "import_statement");
  return isStandard && isCertainlyBound(source, module as Node) && isValidPattern(source.textOf(first));
}

/** Whether evaluating an expression certainly has no effect and cannot raise. Operators may be overloaded. */
export function isPure(source: PythonSource, expression: Node): boolean {
  const node = withoutParentheses(expression);
  const arePure = (nodes: Node[]): boolean => nodes.every((inner) => isPure(source, inner));
  switch (node.type) {
    case "identifier":
      return isCertainlyBound(source, node);
    case "list":
    case "tuple":
    case "expression_list":
    case "dictionary":
      return arePure(node.children);
    case "set":
      return node.children.every((item) => isConstant(source, item));
    case "pair":
      return isConstant(source, node.children[0] as Node) && arePure(node.children);
    case "comparison_operator":
      return operatorsOf(node).every((operator) => is(operator, "is", "is not")) && arePure(node.children);
    case "lambda":
      return hasPureSignature(source, node);
    case "call":
      return isPureCall(source, node);
    default:
      return isConstant(source, node);
  }
}

/** Whether an annotation only names classes. Indexing a class or a variable of this file could run its code. */
function namesTypes(source: PythonSource, node: Node): boolean {
  if (is(node, "identifier")) return isCertainlyBound(source, node);
  if (is(node, "attribute")) return isInModuleOrClass(source, node);
  if (is(node, "binary_operator") && !is(field(node, "operator"), "|")) return false;
  const indexed = is(node, "generic_type", "subscript") ? node.children[0] : undefined;
  if (
    indexed &&
    scopesOf(source)
      .bindingOf(indexed)
      ?.sites.some(({ kind }) => kind !== "import")
  )
    return false;
  const groups = ["type", "generic_type", "type_parameter", "union_type", "subscript", "binary_operator"];
  if (!is(node, ...groups, "tuple", "list", "parenthesized_expression")) return isConstant(source, node);
  return node.children.every((part) => namesTypes(source, part));
}

/** Whether matching an exception against this cannot itself raise, as a list or an instance would. */
export function namesExceptions(source: PythonSource, expression: Node): boolean {
  const node = withoutParentheses(expression);
  if (is(node, "tuple"))
    return node.children.every(
      (item) => !is(withoutParentheses(item), "tuple") && namesExceptions(source, item),
    );
  if (!is(node, "identifier") || scopesOf(source).bindingOf(node)) return isInModuleOrClass(source, node);
  return BUILTIN_EXCEPTION.test(source.textOf(node));
}

function isInModuleOrClass(source: PythonSource, node: Node): boolean {
  if (is(node, "attribute")) return isInModuleOrClass(source, node.children[0] as Node);
  const sites = scopesOf(source).bindingOf(node)?.sites ?? [];
  return (
    sites.length > 0 &&
    sites.every(({ kind }) => kind === "import" || kind === "class") &&
    isCertainlyBound(source, node)
  );
}

/** Whether an annotation is never evaluated, or harmless when it is. */
export const isPureAnnotation = (source: PythonSource, annotation: Node | undefined): boolean =>
  !annotation ||
  source.nodes("future_import_statement").some((node) => source.textOf(node).includes("annotations")) ||
  namesTypes(source, annotation);

/** Whether defining a function or lambda does nothing but create it. Decorators are the caller's to check. */
export function hasPureSignature(source: PythonSource, definition: Node): boolean {
  const isPureParameter = (parameter: Node): boolean => {
    const value = field(parameter, "value");
    return (!value || isPure(source, value)) && isPureAnnotation(source, field(parameter, "type"));
  };
  return (
    (field(definition, "parameters")?.children ?? []).every(isPureParameter) &&
    isPureAnnotation(source, field(definition, "return_type"))
  );
}

export const isBuiltinName = (name: string): boolean =>
  OTHER_BUILTIN.test(name) || /^(id|filter|format|input|range)$/.test(name);

/** Whether a use of a constant could tell it from an equal literal, as `is` can. */
export const showsIdentity = (use: Node, value: Node): boolean =>
  !is(value, "none", "true", "false") &&
  is(use.parent, "comparison_operator") &&
  use.parent?.parts.some((part) => is(part, "is", "is not")) === true;
