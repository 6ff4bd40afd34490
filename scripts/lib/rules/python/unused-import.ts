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
import { reachingIntoList } from "../../languages/text.ts";
import { isTakenFromModule } from "../../project/python-reach.ts";
import { memoize } from "../../system/collections.ts";
import { code, type Fix, type Match } from "../rule.ts";
import { isRunAsTests, loadEffectOf } from "./import-effects.ts";
import { type Context, doubtFromAfar, fixOf, isKeptOnPurpose, type PythonRule, quoted } from "./shared.ts";

const IMPORTS = ["import_statement", "import_from_statement"];
const PRIVATE_MODULE = /(^|\.)_\w*$/;
const GATHERS_NAMES = /(^|\/)(__init__|conftest|_?compat\w*|settings)\.py$/;
/** Test runners collect these from a module's names. */
const COLLECTED = /^(test|Test|setUp|tearDown|setup|teardown|load_tests|pytest)|Tests?(Case)?$/;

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

function isUnused(context: Context, imported: Imported, binding: Binding): boolean {
  const { source, ask } = context;
  const { name, scope, sites, references } = binding;
  if (references.length > 0 || sites.some((site) => site.kind !== "import" || site.scope !== scope))
    return false;
  // `import a as a` says so, and a public name from a private module is there to be passed on.
  const isReExport =
    (is(imported.item, "aliased_import") && name === (imported.member ?? imported.module)) ||
    (scope.kind === "module" &&
      imported.member !== undefined &&
      PRIVATE_MODULE.test(imported.module) &&
      !name.startsWith("_"));
  if (isReExport || scope.kind === "class" || name.endsWith("__") || isProbe(imported.statement))
    return false;
  if (mayBeUsedByName(source, binding)) return false;
  if (scope.kind !== "module") return true;
  const isForRunner =
    isRunAsTests(context) &&
    imported.member !== undefined &&
    (COLLECTED.test(name) || parameterNames(source).has(name));
  return !isForRunner && !passesNamesOn(source) && !ask(isTakenFromModule, source.path, name);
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
  { source, mindsStyle }: Context,
  { statement, item }: Imported,
  doubt: string | undefined,
): Fix | undefined {
  const items = fields(statement, "name");
  if (items.length > 1)
    return { replacements: [removeItem(source, item, items)], claim: reachingIntoList(items, item), doubt };
  const guard = typeCheckingBlock(source, statement);
  const removed = guard && leavesOnlyPass([statement]) && !field(guard, "alternative") ? guard : statement;
  if (mindsStyle && leavesOnlyPass([removed])) return undefined;
  return fixOf([removeStatements(source, [removed])], { claim: neighbourhoodOf(removed), doubt });
}

function unusedName(context: Context, imported: Imported): Match | undefined {
  const { source, mindsStyle } = context;
  const { statement, item, module } = imported;
  const binding = scopesOf(source).bindingOf(boundBy(imported));
  if (!binding || (mindsStyle && binding.references.length === 0 && isKeptOnPurpose(source, statement)))
    return undefined;
  if (!isUnused(context, imported, binding)) return undefined;
  const effect = typeCheckingBlock(source, statement) ? "none" : loadEffectOf(context, imported);
  if (effect === "likely") return undefined;
  return {
    span: item,
    message: `${quoted(source, item)} is imported and never used`,
    advice: "Remove the import.",
    fix: removalOf(
      context,
      imported,
      effect === "none" ? doubtFromAfar(context, binding.scope) : `loading \`${module}\` may have an effect`,
    ),
  };
}

export const unusedImport: PythonRule = {
  name: "unused-import",
  cat: "tc-14",
  family: "python",
  fixes: "code",
  aliases: ["F401", "F", "W0611", "unused-import"],
  summary: "An import that nothing uses",
  explanation: `An unused import claims a dependency that is not there. It is removed when loading the module is known to do
    nothing: a quiet part of the standard library, a script's neighbour that only defines things, or a module of the
    repository that stays imported. For any other module the edit is unproven.

    A name counts as used in \`__all__\`, a doctest, a string annotation or a type comment, and when another file
    imports or patches it. Imports under \`try\` and in \`__init__.py\` stay. The edit is also unproven when
    other code may wait for the import to fail, or count on a submodule that it loads on the way.`,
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
  check: (context) =>
    context.source
      .nodes(...IMPORTS)
      .flatMap((statement) => importsIn(context.source, statement))
      .flatMap((imported) => unusedName(context, imported) ?? []),
};
