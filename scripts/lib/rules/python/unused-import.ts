import { mayBeReplaced } from "../../graph/python/import-reliance.ts";
import { isTakenFromModule } from "../../graph/python/reach.ts";
import { isShadowed } from "../../graph/python/resolve.ts";
import {
  ancestor,
  field,
  fields,
  is,
  isStringStatement,
  type Node,
  returnedBy,
  statementOf,
} from "../../languages/python/ast.ts";
import { boundBy, type Imported, importsIn } from "../../languages/python/imports.ts";
import { mayBeUsedByName } from "../../languages/python/reflection.ts";
import {
  leavesOnlyPass,
  neighbourhoodOf,
  removeItem,
  removeStatements,
} from "../../languages/python/removal.ts";
import { type Binding, scopesOf } from "../../languages/python/scopes.ts";
import type { PythonSource } from "../../languages/python/source.ts";
import { isQuietStandard } from "../../languages/python/standard-library.ts";
import { reachingIntoList } from "../../languages/text.ts";
import { memoize } from "../../system/collections.ts";
import { code, type Fix, type Match } from "../rule.ts";
import { isRunAsTests, loadEffectOf, sharesStatement } from "./import-effects.ts";
import { importOf } from "./imported-definitions.ts";
import { outsideReaderOf } from "./outside-readers.ts";
import {
  type Context,
  checkFirst,
  doubtFromAfar,
  fixOf,
  isKeptOnPurpose,
  type PythonRule,
  quoted,
  type Surroundings,
} from "./shared.ts";

const IMPORTS = ["import_statement", "import_from_statement"];
const PRIVATE_MODULE = /(^|\.)_\w*$/;
const GATHERS_NAMES = /(^|\/)(__init__|conftest|_?compat\w*|settings)\.py$/;
/** Test runners collect these from a module's names. */
const COLLECTED = /^(test|Test|setUp|tearDown|setup|teardown|load_tests|pytest)|Tests?(Case)?$/;

const allImportsIn = (source: PythonSource): Imported[] =>
  source.nodes(...IMPORTS).flatMap((statement) => importsIn(source, statement));

/** A module that has little but imports exists to pass them on. */
const passesNamesOn = memoize(
  (source: PythonSource): boolean =>
    GATHERS_NAMES.test(source.path) ||
    source.root.children.every(
      (node) => is(node, ...IMPORTS, "future_import_statement") || isStringStatement(node),
    ),
);

const parameterNames = memoize(
  (source: PythonSource): Set<string> =>
    new Set(
      scopesOf(source)
        .bindings()
        .flatMap(({ name, sites }) => (sites[0]?.kind === "parameter" ? name : [])),
    ),
);

/** Whether failing to import is the point: under `try` or `with`, or as all that a function does. */
function isProbe(statement: Node): boolean {
  const owner = ancestor(statement, "try_statement", "with_statement", "function_definition");
  if (!is(owner, "function_definition")) return owner !== undefined;
  const isIdle = (node: Node): boolean =>
    is(node, ...IMPORTS) || isStringStatement(node) || is(returnedBy(node), "true");
  return statement.parent?.children.every(isIdle) === true;
}

/** Whether an import is written or placed so as to pass its name on. */
export function isOfferedToOthers(
  surroundings: Surroundings,
  imported: Imported,
  { name, scope }: Binding,
): boolean {
  const { source } = surroundings;
  const { item, member, module } = imported;
  // `import a as a` says so, and a public name from a private module is there to be passed on.
  if (is(item, "aliased_import") && name === (member ?? module)) return true;
  if (scope.kind !== "module") return false;
  if (passesNamesOn(source)) return true;
  if (member === undefined) return false;
  const isForRunner =
    isRunAsTests(surroundings) && (COLLECTED.test(name) || parameterNames(source).has(name));
  return isForRunner || (PRIVATE_MODULE.test(module) && !name.startsWith("_"));
}

const isOnlyImported = ({ scope, sites }: Binding): boolean =>
  sites.every((site) => site.kind === "import" && site.scope === scope);

function isUnused(context: Context, imported: Imported, binding: Binding): boolean {
  const { source, ask } = context;
  const { name, scope, references } = binding;
  if (references.length > 0 || !isOnlyImported(binding)) return false;
  if (scope.kind === "class" || name.endsWith("__") || isProbe(imported.statement)) return false;
  if (isOfferedToOthers(context, imported, binding) || mayBeUsedByName(source, binding)) return false;
  return scope.kind !== "module" || !ask(isTakenFromModule, source.path, name);
}

/** The import at the top of the module that one in a function repeats. */
function repeatedBy(source: PythonSource, inner: Imported): Binding | undefined {
  const { statement, module, member } = inner;
  const scopes = scopesOf(source);
  const own = scopes.bindingOf(boundBy(inner));
  if (own?.scope.kind !== "function" || own.sites.length > 1 || !own.scope.parent) return undefined;
  const outer = scopes.lookUp(own.name, own.scope.parent);
  const first =
    outer?.scope === scopes.module && outer.sites.length === 1 ? importOf(source, outer) : undefined;
  const isSame = first?.module === module && first.member === member;
  return isSame && first.statement.parent === source.root && first.statement.start < statement.start
    ? outer
    : undefined;
}

const repeatedImports = memoize(
  (source: PythonSource): Set<Binding | undefined> =>
    new Set(allImportsIn(source).map((imported) => repeatedBy(source, imported))),
);

/** Whether an import runs before every use of its name. Otherwise a use fails today, and would not without it. */
function precedesUses({ statement }: Imported, { references }: Binding): boolean {
  const { end } = statement.parent as Node;
  return references.every(({ identifier }) => identifier.start > statement.start && identifier.end <= end);
}

/**
 * Of two equal imports a reader expects the one at the top to stay. The inner one fetches its value afresh, which
 * shows once a test patches either module, so it goes only for a standard module that nothing replaces.
 */
function repeatedName(context: Context, imported: Imported, binding: Binding): Match | undefined {
  const { source, ask } = context;
  const { statement, item, module, member } = imported;
  const outer = repeatedBy(source, imported);
  if (!outer || isProbe(statement) || isKeptOnPurpose(source, statement)) return undefined;
  const isSame =
    member === undefined &&
    isQuietStandard(module) &&
    precedesUses(imported, binding) &&
    [binding, outer].every((one) => !mayBeUsedByName(source, one)) &&
    !ask(isShadowed, source.path, module) &&
    !ask(mayBeReplaced, module) &&
    !ask(isTakenFromModule, source.path, outer.name);
  if (!isSame && outer.references.length > 0) return undefined;
  return {
    span: item,
    message: `${quoted(source, item)} is already imported at the top of the module`,
    advice: "Keep only one of the two imports.",
    fix: isSame ? removalOf(context, imported, doubtFromAfar(context, binding.scope)) : undefined,
  };
}

/** The `if TYPE_CHECKING:` that a statement is directly under. */
function typeCheckingBlock(source: PythonSource, statement: Node): Node | undefined {
  const owner = statement.parent?.parent;
  const test = is(owner, "if_statement") ? field(owner, "condition") : undefined;
  const flag = is(test, "attribute") ? test?.children[0] : test;
  const sites = (flag && scopesOf(source).bindingOf(flag)?.sites) ?? [];
  const isFromTyping =
    sites.length > 0 &&
    sites.every(({ identifier }) =>
      /^(from|import) .*\btyping\b/.test(source.textOf(statementOf(identifier))),
    );
  return /^(typing\.)?TYPE_CHECKING$/.test(source.textOf(test)) && isFromTyping ? owner : undefined;
}

function removalOf(
  { source, skipUglyFixes }: Context,
  { statement, item }: Imported,
  doubt: string | undefined,
): Fix | undefined {
  const items = fields(statement, "name");
  if (items.length > 1)
    return {
      replacements: [removeItem(source, item, items)],
      footprint: reachingIntoList(items, item),
      doubt,
    };
  const guard = typeCheckingBlock(source, statement);
  const removed = guard && leavesOnlyPass([statement]) && !field(guard, "alternative") ? guard : statement;
  if (skipUglyFixes && leavesOnlyPass([removed])) return undefined;
  return fixOf([removeStatements(source, [removed])], { footprint: neighbourhoodOf(removed), doubt });
}

function unusedName(context: Context, imported: Imported): Match | undefined {
  const { source, skipUglyFixes } = context;
  const { statement, item, module } = imported;
  const binding = scopesOf(source).bindingOf(boundBy(imported));
  if (!binding || (skipUglyFixes && binding.references.length === 0 && isKeptOnPurpose(source, statement)))
    return undefined;
  if (binding.references.length > 0) return repeatedName(context, imported, binding);
  if ((skipUglyFixes && repeatedImports(source).has(binding)) || !isUnused(context, imported, binding))
    return undefined;
  const effect = typeCheckingBlock(source, statement) ? "none" : loadEffectOf(context, imported);
  if (effect === "likely") return undefined;
  const message = `${quoted(source, item)} is imported and never used`;
  const reader = outsideReaderOf(context, binding);
  if (reader) return { span: item, message, advice: checkFirst(reader) };
  const doubt = sharesStatement(source, imported)
    ? `taking \`${imported.member}\` from \`${module}\` may load a submodule or fail`
    : `loading \`${module}\` may have an effect`;
  return {
    span: item,
    message,
    advice: "Remove the import.",
    fix: removalOf(context, imported, effect === "none" ? doubtFromAfar(context, binding.scope) : doubt),
  };
}

export const unusedImport: PythonRule = {
  name: "unused-import",
  cat: "tc-14",
  family: "python",
  fixes: "code",
  aliases: ["F401", "F", "W0611", "unused-import"],
  summary: "An import that nothing uses",
  explanation: `An unused import suggests a dependency that does not exist. It is removed if loading the
    module has no side effects: a harmless part of the standard library, a module beside a script that has
    only definitions, or a project module that is still imported elsewhere. Otherwise the fix is unproven.
    That includes cases where code may rely on the import failing, or on a submodule that it loads.

    A name counts as used in \`__all__\`, a doctest, a string annotation or a type comment, or if another file
    imports or patches it. Imports under \`try\` and in \`__init__.py\` are kept. A name that [a framework or
    a package's users may read](languages.md#python) is only reported. If a function repeats one of the
    module's imports, the inner one is removed.`,
  refactoring: "Remove unused import",
  examples: [
    {
      file: "events.py",
      before: code`
        import json
        import os

        print(json.dumps({"event": "signup"}))`,
      after: code`
        import json

        print(json.dumps({"event": "signup"}))`,
    },
  ],
  check: (context) => allImportsIn(context.source).flatMap((imported) => unusedName(context, imported) ?? []),
};
