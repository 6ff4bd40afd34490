import { mayBeReachedFromOutside, whyHostMayUse } from "../../../graph/javascript/hosts.ts";
import { mayServeJsx } from "../../../graph/javascript/jsx-factories.ts";
import { WORD } from "../../../graph/mentions.ts";
import {
  ancestorOf,
  is,
  isFunction,
  type Node,
  neighbourOf,
  siblingsOf,
} from "../../../languages/javascript/ast.ts";
import type { Binding, Reference } from "../../../languages/javascript/bindings.ts";
import { isInitialised } from "../../../languages/javascript/initialisation.ts";
import { requiredBy } from "../../../languages/javascript/loading.ts";
import { isPure } from "../../../languages/javascript/purity.ts";
import { scopesOf } from "../../../languages/javascript/scopes.ts";
import { canEndOpenAt } from "../../../languages/javascript/seams.ts";
import type { JavaScriptSource } from "../../../languages/javascript/source.ts";
import { removeListItem } from "../../../languages/javascript/statements.ts";
import { isScalar } from "../../../languages/javascript/values.ts";
import { byStart, contains, reachingIntoList } from "../../../languages/text.ts";
import { groupBy, memoize } from "../../../system/collections.ts";
import { listSome } from "../../../system/words.ts";
import type { Fix, Match } from "../../rule.ts";
import { closedGroupsOf, LARGEST_CYCLE } from "./cycles.ts";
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

/** Whether only its references could use a binding. */
const isHidden = ({ source, ask }: Context, binding: Binding): boolean =>
  !namedByComments(source).has(binding.name) &&
  (binding.scope.parent !== undefined || !namedByStrings(source).has(binding.name)) &&
  !mayServeJsx(ask, source, binding) &&
  !mayBeReachedFromOutside(ask, source, binding);

/** The bindings that `isWanted` picks and nothing uses. A function's calls to itself do not count. */
export function unusedBindings(context: Context, isWanted: (binding: Binding) => boolean): Binding[] {
  return unreferencedIn(context.source).filter((binding) => isWanted(binding) && isHidden(context, binding));
}

/** The sets of two or more bindings of one scope, among those that `isWanted` picks, that only use each other. */
export function unusedCycles(context: Context, isWanted: (binding: Binding) => boolean): Binding[][] {
  const bindings = scopesOf(context.source).bindings.filter(
    (one) =>
      one.references.length > 0 &&
      !one.isExported &&
      !one.isDynamic &&
      one.kind !== "parameter" &&
      isWanted(one),
  );
  const asUsed = (binding: Binding) => ({
    binding,
    parts: binding.declarations,
    uses: binding.references.map(({ identifier }) => identifier),
  });
  const isDead = (one: Binding): boolean =>
    !ancestorOf(one.identifiers[0], isAmbient) && isHidden(context, one);
  return [...groupBy(bindings, ({ scope }) => scope).values()]
    .flatMap((siblings) => closedGroupsOf(siblings.map(asUsed)))
    .map((group) => group.map(({ binding }) => binding))
    .filter((group) => group.length > 1 && group.every(isDead));
}

/** A match on an unused name. It is only a note when something that the repository does not show may use that. */
export function unlessHostMayUse({ source, ask }: Context, binding: Binding, match: Match): Match {
  const why = whyHostMayUse(ask, source, binding);
  return why ? { ...match, advice: `Remove it if nothing outside uses it: ${why}.`, fix: undefined } : match;
}

/** The match for bindings that only use each other. To a host, each of them is as good as unused. */
export function cycleMatch(context: Context, group: Binding[], verb: string): Match {
  const statements = group.flatMap(({ declarations }) =>
    declarations.map((node) => (is(node, "VariableDeclarator") ? (node.parent as Node) : node)),
  );
  const isAlone = (node: Node): boolean => !is(node, "VariableDeclaration") || node.declarations.length === 1;
  const match: Match = {
    span: statements[0] as Node,
    message: `${listSome(
      group.map(({ name }) => `\`${name}\``),
      LARGEST_CYCLE,
    )} only ${verb} each other`,
    advice: "Remove them, or use one if that was the intent.",
    fix: statements.every(isAlone) ? removeTogether(context, statements) : undefined,
  };
  return group.reduce((kept, one) => unlessHostMayUse(context, { ...one, references: [] }, kept), match);
}

/** Deletes statements or members that can only go together. Neighbours go as one run. */
export function removeTogether(context: Context, nodes: readonly Node[]): Fix | undefined {
  const runs: [first: Node, last: Node][] = [];
  for (const node of nodes.toSorted(byStart)) {
    const run = runs.at(-1);
    if (run && neighbourOf(node, -1) === run[1]) run[1] = node;
    else runs.push([node, node]);
  }
  const fixes = runs.map(([first, last]) => removeDeclarations(context, first, last));
  if (fixes.length === 1 || !fixes.every((fix) => fix !== undefined))
    return fixes.length === 1 ? fixes[0] : undefined;
  // An import that the runs share is at stake only when they all go, which no one of them can tell.
  const all = { start: 0, end: context.source.text.length };
  const sharesImports =
    fixes.filter(({ footprint }) => footprint?.start === 0 && footprint.end === all.end).length > 1;
  return {
    replacements: fixes.flatMap(({ replacements }) => replacements),
    deletesComments: true,
    footprint: all,
    doubt:
      fixes.find(({ doubt }) => doubt)?.doubt ??
      (sharesImports ? "a module may no longer be loaded" : undefined),
  };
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
