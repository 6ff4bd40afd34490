import { mayBeReachedFromOutside, whyHostMayUse } from "../../../graph/javascript/hosts.ts";
import { mayServeJsx } from "../../../graph/javascript/jsx-factories.ts";
import { WORD } from "../../../graph/mentions.ts";
import { ancestorOf, is, isFunction, type Node, siblingsOf } from "../../../languages/javascript/ast.ts";
import type { Binding, Reference } from "../../../languages/javascript/bindings.ts";
import { isInitialised } from "../../../languages/javascript/initialisation.ts";
import { requiredBy } from "../../../languages/javascript/loading.ts";
import { isPure } from "../../../languages/javascript/purity.ts";
import { scopesOf } from "../../../languages/javascript/scopes.ts";
import { canEndOpenAt } from "../../../languages/javascript/seams.ts";
import type { JavaScriptSource } from "../../../languages/javascript/source.ts";
import { removeListItem } from "../../../languages/javascript/statements.ts";
import { isScalar } from "../../../languages/javascript/values.ts";
import { contains, reachingIntoList } from "../../../languages/text.ts";
import { memoize } from "../../../system/collections.ts";
import type { Fix, Match } from "../../rule.ts";
import { type Context, hasComments } from "./matching.ts";
import { deletionOf, removeDeclarations } from "./removal.ts";

export const UNUSED_ALIASES = ["no-unused-vars", "noUnusedVariables"];

const NAMED_BY_COMMENT =
  /\{[^@]*\}|\{@link\w*\s[^}]*\}|@(see|jsx\w*|extends|augments|implements|type|throws)\s.*|^\s*exported\s.*|^:[\s\S]*/g;
/** A string that is just the name, or that calls it, renders it or reads from it. */
const NAMED_BY_STRING = /^[\w$]+$|(?<![\w$])[\w$]+(?=\(|\.[\w$]+\()|<[A-Z][\w$]*/g;

const wordsOf = (texts: string[], pattern: RegExp): Set<string> =>
  new Set(texts.flatMap((text) => text.match(pattern)?.join(" ").match(WORD) ?? []));

const namedByComments = memoize(({ comments }: JavaScriptSource) =>
  wordsOf(
    comments.flatMap(({ style, body }) => (style !== "line" || body.includes("@jsx") ? body : [])),
    NAMED_BY_COMMENT,
  ),
);

function namesModule({ parent }: Node): boolean {
  const isRequired =
    is(parent, "CallExpression") && is(parent.callee, "Identifier") && parent.callee.name === "require";
  return isRequired || is(parent, "ImportDeclaration", "ImportExpression", "TSExternalModuleReference");
}

const namedByStrings = memoize((source: JavaScriptSource) => {
  const strings = source
    .nodes("Literal")
    .flatMap((node) => (typeof node.value === "string" && !namesModule(node) ? node.value : []));
  return wordsOf(
    [...strings, ...source.nodes("TemplateElement").map(({ value }) => value.raw)],
    NAMED_BY_STRING,
  );
});

const isAmbient = (node: Node): node is Node => "declare" in node && node.declare === true;

function isRecursion(declaration: Node, use: Node): boolean {
  const value = is(declaration, "VariableDeclarator") ? declaration.init : declaration;
  return (
    (isFunction(value) ||
      is(value, "ClassDeclaration", "TSInterfaceDeclaration", "TSTypeAliasDeclaration")) &&
    contains(value, use)
  );
}

/** A counter or flag that only whole statements set, none of which is all that its block does. */
function isOnlySet(
  source: JavaScriptSource,
  { kind, references, declarations: [declarator] }: Binding,
): boolean {
  if (kind !== "let" || !is(declarator, "VariableDeclarator") || !is(declarator.id, "Identifier"))
    return false;
  const isPlain = (value: Node): boolean => isScalar(source, value) && isPure(source, value);
  const statementOf = ({ identifier }: Reference): Node | undefined => identifier.parent?.parent ?? undefined;
  const isIdle = (use: Reference): boolean => {
    const [store, statement] = [use.identifier.parent, statementOf(use)];
    if (!use.isWrite || !is(statement, "ExpressionStatement") || !isInitialised(use)) return false;
    const hasCompany = siblingsOf(statement)?.some((other) => !references.map(statementOf).includes(other));
    return hasCompany === true && (!is(store, "AssignmentExpression") || isPlain(store.right));
  };
  return references.every(isIdle) && (!declarator.init || isPlain(declarator.init));
}

function isUnused(source: JavaScriptSource, binding: Binding): boolean {
  const { kind, isExported, isDynamic, references, declarations, identifiers } = binding;
  if (kind === "parameter" || isExported || isDynamic) return false;
  const isOwn = ({ identifier }: Reference): boolean =>
    declarations.some((declaration) => isRecursion(declaration, identifier));
  return (references.every(isOwn) || isOnlySet(source, binding)) && !ancestorOf(identifiers[0], isAmbient);
}

const unreferencedIn = memoize((source: JavaScriptSource): Binding[] =>
  scopesOf(source).bindings.filter((binding) => isUnused(source, binding)),
);

/** The bindings that `isWanted` picks and nothing uses. A function's calls to itself do not count. */
export function unusedBindings(context: Context, isWanted: (binding: Binding) => boolean): Binding[] {
  const { source, ask } = context;
  return unreferencedIn(source).filter(
    (binding) =>
      isWanted(binding) &&
      !namedByComments(source).has(binding.name) &&
      (binding.scope.parent !== undefined || !namedByStrings(source).has(binding.name)) &&
      !mayServeJsx(ask, source, binding) &&
      !mayBeReachedFromOutside(ask, source, binding),
  );
}

/** A match on an unused name. It is only a note when something that the repository does not show may use that. */
export function unlessHostMayUse({ source, ask }: Context, binding: Binding, match: Match): Match {
  const why = whyHostMayUse(ask, source, binding);
  return why ? { ...match, advice: `Remove it if nothing outside uses it: ${why}.`, fix: undefined } : match;
}

/** Deletes one of several declarators, specifiers or properties. */
export function removeFromList(context: Context, items: readonly Node[], item: Node): Fix | undefined {
  const { source, skipUglyFixes } = context;
  const removal = removeListItem(source, items, item);
  return skipUglyFixes && hasComments(source, source.lines.around(removal))
    ? undefined
    : deletionOf(context, item, removal, reachingIntoList(items, item));
}

export function removeDeclarator(context: Context, declarator: Node): Fix | undefined {
  const { parent } = declarator;
  if (!is(parent, "VariableDeclaration")) return undefined;
  if (parent.declarations.length === 1) return removeDeclarations(context, parent);
  // Without a semicolon, what follows could carry on the declarator that is left last.
  const isExposed =
    parent.declarations.at(-1) === declarator && !canEndOpenAt(context.source, declarator.end);
  return isExposed ? undefined : removeFromList(context, parent.declarations, declarator);
}

/** The module in `const x = require("name")` or `const x = require("name").x`. */
export function requiredFor(source: JavaScriptSource, declarator: Node): string | undefined {
  const init = is(declarator, "VariableDeclarator") ? declarator.init : undefined;
  return requiredBy(source, is(init, "MemberExpression") && !init.computed ? init.object : init);
}

export const definesFunction = (declaration: Node): boolean =>
  is(declaration, "VariableDeclarator")
    ? is(declaration.id, "Identifier") && isFunction(declaration.init)
    : is(declaration, "FunctionDeclaration", "TSDeclareFunction", "ClassDeclaration");
