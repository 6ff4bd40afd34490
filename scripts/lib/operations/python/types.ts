// The types that a file writes down, for the signature of a new function.
import { ancestor, field, is, type Node, withoutParentheses } from "../../languages/python/ast.ts";
import {
  classOf,
  decoratorsOf,
  isAsync,
  isSafeAnnotation,
  onlySiteOf,
  postponesAnnotations,
  receiverOf,
} from "../../languages/python/definitions.ts";
import { type Binding, type Scope, type Site, scopesOf } from "../../languages/python/scopes.ts";
import type { PythonSource } from "../../languages/python/source.ts";
import { literalTypeOf } from "../../languages/python/type-checks.ts";
import { builtinCalled, isCertainlyBool } from "../../languages/python/values.ts";
import { memoize } from "../../system/collections.ts";
import type { Narrowing } from "./narrowing.ts";

const SCALAR = /^(int|float|str|bytes|bool)$/;
const BUILTIN_RESULTS: Record<string, string> = { len: "int", repr: "str", ord: "int", chr: "str" };
const STRING_METHOD = /^([lr]?strip|lower|upper|title|replace|join|format|[lr]just)$/;
const OPTIONAL = /^(?:\w+\.)?Optional\[(.*)\]$|^(.*) \| None$|^None \| (.*)$/s;
const UNION = /\bUnion\[|\||^(\w+\.)?Optional\[/;
const OF_ITEMS = /^(?:\w+\.)?(?:[lL]ist|[sS]et|Sequence|Iterable|Iterator|Collection)\[(.*)\]$/s;
/** A value's type is followed through this many variables. */
const MOST_STEPS = 4;

/** Whether a type is a union, itself or as an alias in this file. */
function isUnion(source: PythonSource, type: string): boolean {
  const alias = scopesOf(source).module.bindings.get(type)?.sites[0]?.identifier.parent;
  return UNION.test(type) || UNION.test(source.textOf(field(alias, "right")));
}

/** An annotation on one line and without its quotes. */
export function writtenType(source: PythonSource, annotation: Node | undefined): string | undefined {
  const text = source.textOf(annotation);
  if (!text || text.includes("#")) return undefined;
  const line = text.replace(/(?<=[[(])\s+|,?\s+(?=[\])])/g, "").replace(/\s+/g, " ");
  return line.replace(/^(["'])([^"']*)\1$/, "$2").replace(/^(?:\w+\.)?Final\[(.*)\]$/, "$1");
}

const typeVariablesIn = memoize(({ text }: PythonSource): RegExp => {
  const names = [...text.matchAll(/^(\w+) = (?:\w+\.)?(?:TypeVar|ParamSpec)/gm)].map(([, name]) => name);
  return new RegExp(`\\b(${["Self", "AnyStr", "_?[A-Z]", "_?T[A-Z]\\w*", ...names].join("|")})\\b`);
});

/** The function or class of this file that a call certainly reaches. */
export function definitionCalled(source: PythonSource, call: Node): Node | undefined {
  const scopes = scopesOf(source);
  const callee = field(call, "function") as Node;
  const receiver = scopes.bindingOf(field(callee, "object") ?? callee);
  const owner =
    receiver && receiverOf(source, receiver.scope.node) === receiver && classOf(receiver.scope.node);
  const binding = owner
    ? scopes.openedBy(owner).bindings.get(source.textOf(field(callee, "attribute")))
    : scopes.bindingOf(callee);
  const definition = binding && onlySiteOf(binding)?.identifier.parent;
  return is(definition, "function_definition", "class_definition") ? definition : undefined;
}

function typeOfCall(source: PythonSource, call: Node, isAwaited: boolean, steps: number): string | undefined {
  const builtin = builtinCalled(source, call);
  if (builtin) return SCALAR.test(builtin) ? builtin : BUILTIN_RESULTS[builtin];
  const callee = field(call, "function");
  if (
    STRING_METHOD.test(source.textOf(field(callee, "attribute"))) &&
    typeOfValue(source, field(callee, "object"), steps + 1) === "str"
  )
    return "str";
  const definition = definitionCalled(source, call);
  if (!definition || isAsync(definition) !== isAwaited) return undefined;
  if (is(definition, "class_definition"))
    return source.textOf(field(definition, "superclasses")).includes("[")
      ? undefined
      : source.textOf(field(definition, "name"));
  const isPlain = decoratorsOf(source, definition).every((one) => /^@(static|class)method$/.test(one));
  const type = isPlain ? writtenType(source, field(definition, "return_type")) : undefined;
  return type && !typeVariablesIn(source).test(type) ? type : undefined;
}

export const commonType = (types: readonly (string | undefined)[]): string | undefined =>
  new Set(types).size === 1 ? types[0] : undefined;

export function typeOfValue(source: PythonSource, value: Node | undefined, steps = 0): string | undefined {
  const node = value && withoutParentheses(value);
  if (!node || steps > MOST_STEPS) return undefined;
  const [first, second, third] = node.children;
  const typeOf = (part: Node | undefined): string | undefined => typeOfValue(source, part, steps + 1);
  const literal = literalTypeOf(source, node);
  if (literal) return SCALAR.test(literal) ? literal : undefined;
  if (isCertainlyBool(source, node)) return "bool";
  if (is(node, "call")) return typeOfCall(source, node, false, steps);
  if (is(node, "await"))
    return first && is(first, "call") ? typeOfCall(source, first, true, steps) : undefined;
  if (is(node, "conditional_expression")) return commonType([typeOf(first), typeOf(third)]);
  if (is(node, "binary_operator", "comparison_operator")) {
    const type = commonType([typeOf(first), typeOf(second)]) ?? "";
    if (is(node, "comparison_operator")) return SCALAR.test(type) ? "bool" : undefined;
    return /^(int|float|str)$/.test(type) && is(field(node, "operator"), "+", "-", "*", "//", "%")
      ? type
      : undefined;
  }
  const binding = is(node, "identifier") ? scopesOf(source).bindingOf(node) : undefined;
  const type = binding && typeOfVariable(source, binding, steps + 1);
  return type && !isUnion(source, type) ? type : undefined;
}

function typeAtSite(source: PythonSource, { identifier, kind }: Site, steps: number): string | undefined {
  const value = field(identifier.parent, "right");
  if (kind === "assignment" || kind === "augmented") return typeOfValue(source, value, steps);
  if (kind === "except")
    return /^except ([\w.]+) as /.exec(source.textOf(ancestor(identifier, "except_clause")))?.[1];
  if (kind !== "loop" || !value) return undefined;
  return builtinCalled(source, value) === "range"
    ? "int"
    : OF_ITEMS.exec(typeOfValue(source, value, steps) ?? "")?.[1];
}

export const annotationOf = ({ sites }: Binding): Node | undefined =>
  sites.map(({ identifier }) => field(identifier.parent, "type")).find(Boolean);

/** The type that a variable is declared with, or else the one that all of its values plainly have. */
function typeOfVariable(source: PythonSource, variable: Binding, steps = 0): string | undefined {
  const declared = writtenType(source, annotationOf(variable));
  if (declared) return declared === "Final" ? undefined : declared;
  const method = variable.scope.node;
  if (receiverOf(source, method) === variable) {
    const owner = source.textOf(field(ancestor(method, "class_definition"), "name"));
    return variable.name === "self" ? owner : `type[${owner}]`;
  }
  return commonType(variable.sites.map((site) => typeAtSite(source, site, steps)));
}

/** A variable's type after some tests, the latest first. Undefined if only a type checker could say. */
export function narrowedType(
  source: PythonSource,
  variable: Binding,
  learnt: readonly Narrowing[],
): string | undefined {
  const type = typeOfVariable(source, variable);
  const own = learnt.filter(({ subject }) => subject === variable.name);
  if (!type || own.length === 0) return type;
  if (!isUnion(source, type))
    return own.some(({ isTest, to }) => isTest && to === "other") && !SCALAR.test(type) ? undefined : type;
  const [, ...forms] = OPTIONAL.exec(type) ?? [];
  if (own[0]?.to === "not None" && own.every(({ isTest, to }) => !isTest || to === "not None"))
    return forms.find(Boolean) ?? (/\bNone\b|^\w+$/.test(type) ? undefined : type);
  return undefined;
}

/** `Tuple[a, b]` or `tuple[a, b]`, whichever the file can use. */
export function tupleType(source: PythonSource, types: readonly (string | undefined)[]): string | undefined {
  const name = scopesOf(source).module.bindings.has("Tuple") ? "Tuple" : "tuple";
  return types.includes(undefined) ? undefined : `${name}[${types.join(", ")}]`;
}

export function optionalType(source: PythonSource, type: string | undefined): string | undefined {
  if (!type || OPTIONAL.test(type)) return type;
  return scopesOf(source).module.bindings.has("Optional") ? `Optional[${type}]` : `${type} | None`;
}

/** Forms that only newer releases of Python can evaluate. */
const NEWER_FORMS = [/\|/, /\b(list|dict|set|frozenset|tuple|type)\[/];

const signatureTypesIn = memoize((source: PythonSource): string[] =>
  source
    .nodes("type")
    .filter((type) => type.field === "return_type" || is(type.parent?.parent, "parameters"))
    .map((type) => source.textOf(type).replace(/(["']).*?\1/gs, "")),
);

/** A type as it may stand in a signature at this place: in quotes if evaluating it there could fail. */
export function asAnnotation(
  source: PythonSource,
  type: string | undefined,
  scope: Scope,
  at: number,
): string | undefined {
  if (!type) return undefined;
  const known = signatureTypesIn(source);
  const isTried = (pattern: RegExp): boolean =>
    !pattern.test(type) || known.some((other) => pattern.test(other));
  // A class that is generic to a type checker may not take an index when the code runs.
  const heads = [...type.matchAll(/[\w.]+\[/g)]
    .map(([head]) => head)
    .filter((head) => !/^(list|dict|set|tuple)\[/.test(head));
  const isIndexed = (head: string): boolean =>
    /^(Optional|Tuple|List|Dict|Set)\[/.test(head) || known.some((other) => other.includes(head));
  const mayRun =
    NEWER_FORMS.every(isTried) && heads.every(isIndexed) && isSafeAnnotation(source, type, scope, at);
  if (mayRun || postponesAnnotations(source)) return type;
  const bare = /\bLiteral\[|Annotated\[/.test(type) ? type.replaceAll('"', "'") : type.replace(/["']/g, "");
  return /[|(]/.test(bare) && bare.includes("'") ? undefined : `"${bare}"`;
}
