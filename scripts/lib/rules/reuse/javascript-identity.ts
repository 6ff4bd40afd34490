import { certainFileOfImport } from "../../graph/resolution.ts";
import {
  ancestorOf,
  dottedName,
  hasNode,
  is,
  isFunction,
  keyName,
  type Node,
} from "../../languages/javascript/ast.ts";
import { type Binding, isConstant, type Reference } from "../../languages/javascript/bindings.ts";
import { isPlainProperty, requiredBy } from "../../languages/javascript/loading.ts";
import { javaScriptDefinitionForm } from "../../languages/javascript/normal-form/statements.ts";
import type { JavaScriptSource } from "../../languages/javascript/source.ts";
import { freeNamesToCompare } from "../../languages/normal-form.ts";
import { memoize, tabulate } from "../../system/collections.ts";
import type { Context } from "../javascript/support/matching.ts";

const OWN_TO_EACH_MODULE = /^(require|module|exports|__dirname|__filename|eval|arguments)$/;

export interface Named {
  source: JavaScriptSource;
  binding: Binding;
}

/** What a top-level name stands for, when one declaration fixes that for good. */
export function definitionOf(binding: Binding): Node | undefined {
  const [declaration] = binding.declarations;
  if (!isConstant(binding)) return undefined;
  if (is(declaration, "FunctionDeclaration", "TSTypeAliasDeclaration", "TSInterfaceDeclaration"))
    return declaration;
  const isPlain = is(declaration, "VariableDeclarator") && is(declaration.id, "Identifier");
  return isPlain && binding.kind === "const" ? (declaration.init ?? undefined) : undefined;
}

const formsIn = memoize((source: JavaScriptSource) =>
  tabulate((binding: Binding) => {
    const definition = definitionOf(binding);
    return definition && javaScriptDefinitionForm(source, definition);
  }),
);

/** Undefined unless two definitions have one normal form. */
export const freeNamesOf = (own: Named, other: Named) =>
  freeNamesToCompare(formsIn(own.source)(own.binding), formsIn(other.source)(other.binding));

export const isCall = ({ identifier }: Reference): boolean =>
  is(identifier.parent, "CallExpression") && identifier.parent.callee === identifier;

function isOnlyAssignment(
  source: JavaScriptSource,
  assignment: Node | null | undefined,
  name: string,
): boolean {
  const targets = ["module.exports", "exports", `module.exports.${name}`, `exports.${name}`];
  const rivals = source
    .nodes("AssignmentExpression")
    .filter(({ left }) => targets.includes(dottedName(left) ?? ""));
  return rivals.length === 1 && rivals[0] === assignment && is(assignment?.parent?.parent, "Program");
}

function nameExportedBy(source: JavaScriptSource, { parent }: Node): string | undefined {
  if (is(parent, "ExportSpecifier")) {
    const isValue = [parent, parent.parent].every(
      (node) => !(node && "exportKind" in node && node.exportKind === "type"),
    );
    return isValue ? keyName(parent.exported) : undefined;
  }
  if (is(parent, "AssignmentExpression")) {
    const name = /^(?:module\.)?exports\.([\w$]+)$/.exec(dottedName(parent.left) ?? "")?.[1];
    return name && isOnlyAssignment(source, parent, name) ? name : undefined;
  }
  if (!is(parent, "Property") || !is(parent.parent, "ObjectExpression")) return undefined;
  const { parent: assignment, properties } = parent.parent;
  const name = keyName(parent.key, parent.computed);
  const isFinal = properties
    .slice(properties.indexOf(parent as (typeof properties)[number]) + 1)
    .every((later) => is(later, "Property") && !later.computed && keyName(later.key) !== name);
  const isExports =
    is(assignment, "AssignmentExpression") && dottedName(assignment.left) === "module.exports";
  return name && isExports && isFinal && isOnlyAssignment(source, assignment, name) ? name : undefined;
}

/** The name under which other files certainly get a top-level binding. */
export function exportedNameOf({ source, binding }: Named): string | undefined {
  const [declaration] = binding.declarations;
  const statement = is(declaration, "VariableDeclarator") ? declaration.parent : declaration;
  if (is(statement?.parent, "ExportNamedDeclaration")) return binding.name;
  return binding.references
    .map(({ identifier }) => nameExportedBy(source, identifier))
    .find((name) => name !== "default" && /^[\p{L}_$][\p{L}\p{N}_$]*$/u.test(name ?? ""));
}

/** The module and the member that a top-level name is imported from. */
function importOf({ source, binding }: Named): { specifier: string; member: string } | undefined {
  const [declaration] = binding.declarations;
  if (!isConstant(binding)) return undefined;
  if (is(declaration.parent, "ImportDeclaration")) {
    const whole = is(declaration, "ImportDefaultSpecifier") ? "default" : "*";
    const member = is(declaration, "ImportSpecifier") ? (keyName(declaration.imported) ?? "") : whole;
    return { specifier: declaration.parent.source.value, member };
  }
  const specifier = is(declaration, "VariableDeclarator") ? requiredBy(source, declaration.init) : undefined;
  const { parent } = binding.identifiers[0];
  if (specifier === undefined || !is(declaration, "VariableDeclarator")) return undefined;
  if (parent === declaration) return { specifier, member: "*" };
  const isMember = is(parent, "Property") && isPlainProperty(parent) && parent.parent === declaration.id;
  return isMember ? { specifier, member: keyName(parent.key) ?? "" } : undefined;
}

/** Equal for two names only when they hold the very same thing. */
export function originOf({ ask }: Context, named: Named): string | undefined {
  const { source, binding } = named;
  const imported = importOf(named);
  if (!imported) {
    const name = isConstant(binding) && exportedNameOf(named);
    return name ? `${name} of ./${source.path}` : undefined;
  }
  const { specifier, member } = imported;
  if (!specifier.startsWith(".")) return `${member} of ${specifier.replace(/^node:/, "")}`;
  const file = ask(certainFileOfImport, source.path, specifier);
  return file && `${member} of ./${file}`;
}

/** Two of these that read the same cannot be told apart. */
const isPlainValue = (node: Node): boolean =>
  is(node, "TSTypeAliasDeclaration", "TSInterfaceDeclaration") ||
  (is(node, "Literal") && !("regex" in node)) ||
  (is(node, "UnaryExpression") && isPlainValue(node.argument)) ||
  (is(node, "BinaryExpression") && isPlainValue(node.left) && isPlainValue(node.right));

function whyTiedToFile(root: Node): string | undefined {
  const isPlainFunction = (node: Node): node is Node => is(node, "FunctionDeclaration", "FunctionExpression");
  const isTied = (node: Node): boolean =>
    (is(node, "MetaProperty") && node.meta.name === "import") ||
    is(node, "ImportExpression", "TSImportType", "JSXElement", "JSXFragment", "TaggedTemplateExpression") ||
    (is(node, "Identifier") && /^(callee|caller|captureStackTrace)$/.test(node.name)) ||
    (is(node, "MemberExpression") &&
      keyName(node.property) === "stack" &&
      is(node.object, "NewExpression", "CallExpression")) ||
    (is(node, "ThisExpression") && !ancestorOf(node, isPlainFunction));
  return hasNode(root, isTied) ? "it has code that depends on the file that it is in" : undefined;
}

const hasOwnArguments = ({ identifier }: Reference): boolean =>
  identifier.name === "arguments" &&
  ancestorOf(identifier, (node) => is(node, "FunctionDeclaration", "FunctionExpression")) !== undefined;

/** Why two definitions that read alike may still act differently. `assumed` holds the pairs under comparison. */
export function whyNotInterchangeable(
  context: Context,
  own: Named,
  other: Named,
  assumed: [Binding, Binding][] = [],
): string | undefined {
  const [definition, freeNames] = [definitionOf(own.binding), freeNamesOf(own, other)];
  if (!definition || !freeNames) return "they differ";
  const pairs: [Binding, Binding][] = [...assumed, [own.binding, other.binding]];

  const meansTheSame = (use: Reference, counterpart: Reference | undefined): boolean => {
    const { binding, identifier } = use;
    if (!counterpart || use.isDynamic || counterpart.isDynamic) return false;
    if (!binding || !counterpart.binding) {
      const isShared = !OWN_TO_EACH_MODULE.test(identifier.name) || hasOwnArguments(use);
      return binding === counterpart.binding && identifier.name === counterpart.identifier.name && isShared;
    }
    const [left, right] = [
      { ...own, binding },
      { ...other, binding: counterpart.binding },
    ];
    const origin = originOf(context, left);
    if (origin !== undefined && origin === originOf(context, right)) return true;
    const value = definitionOf(binding);
    if (!value || !(isFunction(value) ? isCall(use) : isPlainValue(value))) return false;
    const isAssumed = pairs.some(([a, b]) => a === binding && b === counterpart.binding);
    return isAssumed || !whyNotInterchangeable(context, left, right, pairs);
  };

  const [stray] = freeNames.find(([use, counterpart]) => !meansTheSame(use, counterpart)) ?? [];
  return stray ? `\`${stray.identifier.name}\` may not mean the same there` : whyTiedToFile(definition);
}
