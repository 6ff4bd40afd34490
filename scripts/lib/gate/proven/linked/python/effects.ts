import { bodyOf, field, is, type Node, undecorated } from "../../../../languages/python/ast.ts";
import { onlySiteOf } from "../../../../languages/python/definitions.ts";
import { isConstant, isPure } from "../../../../languages/python/purity.ts";
import { scopesOf } from "../../../../languages/python/scopes.ts";
import type { PythonSource } from "../../../../languages/python/source.ts";
import { anyOf } from "../../../../system/words.ts";
import { type Effect, strongest } from "../module.ts";

const TYPING = /^(typing|typing_extensions|collections\.abc)\.\w+$/;

/** Decorators that only wrap or fill in what they are given. */
const PLAIN_DECORATOR = anyOf(
  "",
  TYPING,
  /^(property|staticmethod|classmethod|\w+\.(setter|getter|deleter)|abc\.abstract\w+|enum\.unique)$/,
  /^(dataclasses\.dataclass|contextlib\.(async)?contextmanager|attrs?\.(s|define|frozen))$/,
  /^functools\.(lru_cache|cache|cached_property|total_ordering|wraps)$/,
  /^pydantic\.((field|model|root)_)?(validator|serializer)$/,
);

/** Classes that keep no list of their subclasses. A name with no dot is built in. */
export const PLAIN_BASE = anyOf(
  "",
  TYPING,
  /^(\w+|abc\.ABC(Meta)?|enum\.\w+|collections\.\w+|pydantic\.BaseModel|threading\.(Thread|local))$/,
  /^(logging\.\w+|json\.JSON\w+|argparse\.\w+|io\.\w+|contextlib\.\w+|ast\.Node\w+|html\.parser\.HTMLParser)$/,
);

/** Functions that only make a value from their arguments. */
const MAKES_VALUE = anyOf(
  "",
  TYPING,
  /^(bool|bytes|dict|float|frozenset|int|len|list|max|min|object|property|range|set|sorted|str|tuple)$/,
  /^(re\.(compile|escape)|dataclasses\.field|enum\.auto|pydantic\.(Field|ConfigDict)|attrs?\.(ib|field))$/,
  /^(collections\.\w+|weakref\.Weak\w+|threading\.(R?Lock|Event|local)|contextvars\.ContextVar)$/,
  /^(datetime\.(timedelta|date|datetime)|decimal\.Decimal|pathlib\.(Pure)?Path|os\.path\.join|struct\.Struct)$/,
);
const READS_STATE = /^(os\.getenv|os\.environ\.get|getattr|hasattr|isinstance)$/;
const CALLS_KEY = /^(sorted|min|max)$/;
const STRING_METHOD = /^(lower|upper|strip|split|join|format|encode)$/;
const LIKE_CLASS = /^_?[A-Z]\w*[a-z]/;
const GROUPS = new Set(
  `list tuple set dictionary pair expression_list parenthesized_expression argument_list expression_statement
  concatenated_string block`.split(/\s+/),
);

/** The full name of what an expression takes from another module, or the plain name of a built-in. */
export type FullName = (expression: Node) => string | undefined;

const withoutArguments = (node: Node): Node =>
  field(node, "function") ?? (is(node, "subscript") ? (field(node, "value") as Node) : node);

export function unknownDecoratorOf(
  source: PythonSource,
  statement: Node,
  fullName: FullName,
): string | undefined {
  return statement.children
    .filter((child) => is(child, "decorator"))
    .map(({ children: [expression] }) => withoutArguments(expression as Node))
    .flatMap((callee) => {
      const text = source.textOf(callee);
      return PLAIN_DECORATOR.test(fullName(callee) ?? (text.includes(".") ? text : "")) ? [] : text;
    })[0];
}

/** The expressions that name a class's bases and its metaclass. */
export const basesOf = (statement: Node): Node[] =>
  (field(undecorated(statement), "superclasses")?.children ?? []).flatMap((base) => {
    if (!is(base, "keyword_argument")) return withoutArguments(base);
    const value = field(base, "value") as Node;
    return is(value, "true", "false") ? [] : value;
  });

function holdsConstant(source: PythonSource, name: Node): boolean {
  const binding = scopesOf(source).bindingOf(name);
  const site = binding && onlySiteOf(binding);
  const value = site?.kind === "assignment" ? field(site.identifier.parent, "right") : undefined;
  return value !== undefined && isConstant(source, value);
}

/** What a top-level statement does when its file loads, besides what its base classes may do. */
export function effectOf(source: PythonSource, statement: Node, fullName: FullName): Effect {
  const ofAll = (nodes: readonly (Node | undefined)[], atLeast: Effect = "none"): Effect =>
    strongest([atLeast, ...nodes.map((node) => (node ? of(node) : "none"))]);
  /** For code that looks into its operands, which an earlier statement may have filled or emptied. */
  const ofOperands = (nodes: readonly Node[]): Effect =>
    ofAll(nodes, nodes.every(isFixed) ? "none" : "reads");
  const isFixed = (node: Node): boolean => {
    if (is(node, "parenthesized_expression")) return node.children.every(isFixed);
    if (!is(node, "identifier") || holdsConstant(source, node)) return true;
    // A name such as `Plugins` may hold a list, so only a union such as `Plugin | None` is taken for types.
    return isStandardType(node) || (isType(node) && is(field(node.parent, "operator"), "|"));
  };
  const isStandardType = (node: Node): boolean => {
    const name = fullName(node);
    return name !== undefined && (TYPING.test(name) || !name.includes("."));
  };
  const isType = (node: Node): boolean =>
    isStandardType(node) || LIKE_CLASS.test(source.textOf(field(node, "attribute") ?? node));

  function ofCall(call: Node): Effect {
    const callee = field(call, "function") as Node;
    const given = field(call, "arguments")?.children ?? [];
    const name = fullName(callee) ?? "";
    const isKey = (one: Node): boolean => source.textOf(field(one, "name")) === "key";
    if (CALLS_KEY.test(name) && given.some(isKey)) return "acts";
    if (MAKES_VALUE.test(name) || PLAIN_DECORATOR.test(name)) return ofOperands(given);
    if (READS_STATE.test(name)) return ofAll(given, "reads");
    const object = field(callee, "object");
    const isOnText =
      is(object, "string", "call") && STRING_METHOD.test(source.textOf(field(callee, "attribute")));
    return object && isOnText ? ofOperands([object, ...given]) : "acts";
  }

  function of(node: Node): Effect {
    if (GROUPS.has(node.type)) return ofAll(node.children);
    if (isConstant(source, node)) return "none";
    switch (node.type) {
      case "identifier":
      case "pass_statement":
      case "type_alias_statement":
      case "string_start":
      case "string_content":
      case "string_end":
        return "none";
      case "assignment":
        return is(field(node, "left"), "identifier") ? ofAll([field(node, "right")]) : "acts";
      case "keyword_argument":
        return ofAll([field(node, "value")]);
      case "decorated_definition": {
        if (unknownDecoratorOf(source, node, fullName)) return "acts";
        const calls = node.children.flatMap(
          ({ children: [first], type }) => (type === "decorator" && field(first, "arguments")) || [],
        );
        return ofAll([...calls, undecorated(node)]);
      }
      case "function_definition":
      case "lambda":
        return ofAll(
          (field(node, "parameters")?.children ?? []).map((parameter) => field(parameter, "value")),
        );
      case "class_definition":
        // Only a top-level class has its bases followed.
        return node !== undecorated(statement) &&
          basesOf(node).some((base) => !PLAIN_BASE.test(fullName(base) ?? ""))
          ? "acts"
          : ofAll([field(node, "superclasses"), ...bodyOf(node)]);
      case "attribute": {
        const object = field(node, "object") as Node;
        const isSetOnce = isType(node) || /^(re|logging|math|string)\.\w+$/.test(fullName(node) ?? "");
        return ofAll([object], isSetOnce ? "none" : "reads");
      }
      case "subscript":
        return ofAll(node.children, isType(field(node, "value") as Node) ? "none" : "reads");
      case "string":
        return ofAll(node.children);
      case "interpolation":
        return ofOperands(node.children.slice(0, 1));
      case "conditional_expression":
      case "boolean_operator":
      case "not_operator":
      case "binary_operator":
      case "unary_operator":
      case "comparison_operator":
        return ofOperands(node.children);
      case "list_splat":
      case "dictionary_splat":
        return ofAll(node.children, "reads");
      case "call":
        return isPure(source, node) ? "none" : ofCall(node);
      default:
        return "acts";
    }
  }
  return of(statement);
}
