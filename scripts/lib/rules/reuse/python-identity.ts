import { fileOfImport } from "../../graph/resolution.ts";
import { freeNamesToCompare } from "../../languages/normal-form.ts";
import { descendants, field, is, type Node, statementOf } from "../../languages/python/ast.ts";
import { boundBy, importsIn } from "../../languages/python/imports.ts";
import { isSpelledOut } from "../../languages/python/named-in-text.ts";
import { pythonDefinitionForm } from "../../languages/python/normal-form/statements.ts";
import { isOpenToReflection } from "../../languages/python/reflection.ts";
import { type Binding, scopesOf } from "../../languages/python/scopes.ts";
import type { PythonSource } from "../../languages/python/source.ts";
import { memoize, tabulate } from "../../system/collections.ts";
import type { Context } from "../python/shared.ts";
import { mayBePatched } from "./dialect.ts";

/** Warnings and log records name the module and the function that they come from. */
const LOOKS_AT_ITS_FRAME =
  /^(warn|warn_explicit|(\w*_)?log|\w*logg(er|ing)|_getframe|currentframe|((extract|format|print|walk)_)?stack|(format|print)_exc|namedtuple)$/i;
/** A logger can have any name, so its methods tell. */
const LOGS = /^(debug|info|warning|error|exception|critical|fatal|success|trace)$/;
const isLogging = (source: PythonSource, call: Node): boolean => {
  const callee = field(call, "function");
  return LOGS.test(source.textOf(is(callee, "attribute") ? field(callee, "attribute") : callee));
};
const LITERALS = ["integer", "float", "true", "false", "none"];
const DECIMAL = /^(decimal\.)?Decimal\((["']?)-?\d+(\.\d+)?\2\)$/;

export interface Named {
  source: PythonSource;
  binding: Binding;
}

/** The statement that alone binds a name, when it runs unconditionally. */
function onlyStatementOf({ sites: [site, other] }: Binding): Node | undefined {
  const statement = site && !other ? statementOf(site.identifier) : undefined;
  return is(statement?.parent, "module") ? statement : undefined;
}

/** The undecorated `def`, or the assigned value, that a module's name stands for. */
export function definitionOf(binding: Binding): Node | undefined {
  const statement = onlyStatementOf(binding);
  if (is(statement, "function_definition")) return statement;
  return binding.sites[0]?.kind === "assignment" ? field(statement?.children[0], "right") : undefined;
}

function importOf({ source, binding }: Named) {
  const statement = binding.sites[0]?.kind === "import" ? onlyStatementOf(binding) : undefined;
  return (
    statement && importsIn(source, statement).find((one) => boundBy(one) === binding.sites[0]?.identifier)
  );
}

/** `Decimal("0.01")`, with the standard class. */
export function isDecimal(source: PythonSource, node: Node): boolean {
  const [name] = DECIMAL.test(source.textOf(node)) ? descendants(node, "identifier") : [];
  const binding = name && scopesOf(source).bindingOf(name);
  const imported = binding && importOf({ source, binding });
  return imported?.module === "decimal" && [undefined, "Decimal"].includes(imported.member);
}

/** Two of these that read the same cannot be told apart, and nothing can change one. */
function isPlainValue(source: PythonSource, node: Node): boolean {
  if (is(node, "string")) return descendants(node, "interpolation").length === 0;
  if (is(node, "unary_operator", "binary_operator", "tuple", "parenthesized_expression"))
    return node.children.every((part) => isPlainValue(source, part));
  return is(node, ...LITERALS) || isDecimal(source, node);
}

const formsIn = memoize((source: PythonSource) =>
  tabulate((binding: Binding) => {
    const definition = definitionOf(binding);
    return definition && pythonDefinitionForm(source, definition);
  }),
);

/** Undefined unless two definitions have one normal form. */
export const freeNamesOf = (own: Named, other: Named) =>
  freeNamesToCompare(formsIn(own.source)(own.binding), formsIn(other.source)(other.binding));

/** Equal for two names only when they hold the very same thing. */
export function originOf({ ask }: Context, named: Named): string | undefined {
  const { source, binding } = named;
  const imported = importOf(named);
  if (!imported) return onlyStatementOf(binding) && `${binding.name} of ./${source.path}`;
  const { module, member, item } = imported;
  const file = ask(fileOfImport, source.path, module);
  if (!file && module.startsWith(".")) return undefined;
  // `import a.b` binds `a`, and `import a.b as c` binds `b`.
  const whole = module.includes(".") ? item.type : "all";
  return `${member ?? `(${whole})`} of ${file ? `./${file}` : module}`;
}

const parametersOf = ({ source, binding }: Named): string =>
  [
    ...scopesOf(source)
      .openedBy(definitionOf(binding) as Node)
      .bindings.values(),
  ]
    .filter(({ sites }) => sites[0]?.kind === "parameter")
    .map(({ name }) => name)
    .join();

/** Whether a use is a call that both functions would take alike. */
export function isPlainCall(identifier: Node, own: Named, other: Named): boolean {
  if (identifier.field !== "function" || isSpelledOut(identifier)) return false;
  const passed = field(identifier.parent, "arguments")?.children ?? [];
  const namesParameters = passed.some((argument) => is(argument, "keyword_argument", "dictionary_splat"));
  return !namesParameters || parametersOf(own) === parametersOf(other);
}

function whyTiedToFile(source: PythonSource, definition: Node): string | undefined {
  if (!is(definition, "function_definition")) return undefined;
  const scopes = scopesOf(source);
  const defaults =
    field(definition, "parameters")?.children.flatMap((one) => field(one, "value") ?? []) ?? [];
  // An attribute may be set between the two definitions, unless its capitals mark it as a constant.
  const isFixed = (value: Node): boolean =>
    isPlainValue(source, value) ||
    is(value, "identifier") ||
    (is(value, "attribute") && /\.[A-Z][A-Z\d_]*$/.test(source.textOf(value)));
  if (!defaults.every(isFixed)) return "a default value is made once for each of the two";
  const isTied =
    descendants(definition, "global_statement", "class_definition", "relative_import").length > 0 ||
    descendants(definition, "call").some((call) => isLogging(source, call)) ||
    descendants(definition, "identifier").some(
      (name) => LOOKS_AT_ITS_FRAME.test(source.textOf(name)) && source.textOf(name.parent) !== "math.log",
    ) ||
    isOpenToReflection(source, scopes.openedBy(definition)) ||
    isOpenToReflection(source, scopes.module);
  return isTied ? "it has code that depends on the file that it is in" : undefined;
}

/** Why two definitions that read alike may still act differently. `assumed` holds the pairs under comparison. */
export function whyNotInterchangeable(
  context: Context,
  own: Named,
  other: Named,
  assumed: [Binding, Binding][] = [],
): string | undefined {
  const freeNames = freeNamesOf(own, other);
  if (!freeNames) return "they differ";
  const pairs: [Binding, Binding][] = [...assumed, [own.binding, other.binding]];

  const meansTheSame = (use: Node, counterpart: Node | undefined): boolean => {
    if (!counterpart) return false;
    const name = own.source.textOf(use);
    const [binding, twin] = [
      scopesOf(own.source).bindingOf(use),
      scopesOf(other.source).bindingOf(counterpart),
    ];
    if (!binding || !twin)
      return (
        name === other.source.textOf(counterpart) &&
        !name.startsWith("__") &&
        scopesOf(own.source).isBuiltin(name, use) &&
        scopesOf(other.source).isBuiltin(name, counterpart)
      );
    const [left, right] = [
      { ...own, binding },
      { ...other, binding: twin },
    ];
    const origin = originOf(context, left);
    if (origin !== undefined && origin === originOf(context, right)) return true;
    const value = definitionOf(binding);
    if (!value || !freeNamesOf(left, right)) return false;
    if (!(is(value, "function_definition") ? isPlainCall(use, left, right) : isPlainValue(own.source, value)))
      return false;
    const isAssumed = pairs.some(([a, b]) => a === binding && b === twin);
    if ([left, right].some((one) => mayBePatched(context, one.source.path, one.binding.name))) return false;
    return isAssumed || !whyNotInterchangeable(context, left, right, pairs);
  };

  const [stray] = freeNames.find(([use, counterpart]) => !meansTheSame(use, counterpart)) ?? [];
  if (stray) return `\`${own.source.textOf(stray)}\` may not mean the same there`;
  return [own, other]
    .map(({ source, binding }) => whyTiedToFile(source, definitionOf(binding) as Node))
    .find(Boolean);
}
