import { isBuiltin } from "node:module";
import { hasPlainExports, loadsQuietly, packageSettings } from "../../graph/javascript/loading.ts";
import { whyImportIsNeeded } from "../../graph/javascript/needed-imports.ts";
import { compilerSettings } from "../../graph/javascript/tsconfig.ts";
import { ancestorOf, is, type Node, type NodeOf } from "../../languages/javascript/ast.ts";
import type { Binding } from "../../languages/javascript/bindings.ts";
import { loadsIn } from "../../languages/javascript/build-branches.ts";
import { semicolonOf } from "../../languages/javascript/habits.ts";
import { isPlainProperty } from "../../languages/javascript/loading.ts";
import { scopesOf } from "../../languages/javascript/scopes.ts";
import { skipTrivia } from "../../languages/javascript/seams.ts";
import type { JavaScriptSource } from "../../languages/javascript/source.ts";
import { rewriteStatements } from "../../languages/javascript/statements.ts";
import { contains } from "../../languages/text.ts";
import { memoize } from "../../system/collections.ts";
import { code, type Fix, type Match } from "../rule.ts";
import { type Context, fixOf, type JavaScriptRule } from "./support/matching.ts";
import { deletionOf, doubted, removalOf, removeDeclarations } from "./support/removal.ts";
import {
  removeDeclarator,
  removeFromList,
  requiredFor,
  UNUSED_ALIASES,
  unlessHostMayUse,
  unusedBindings,
} from "./support/unused.ts";

type Import = NodeOf<"ImportDeclaration">;

const LISTS_MODULES = /\b(module\.children|require\.cache)\b/;

const mayActWhenLoaded = (specifier: string): string => `${specifier} may do something when it is loaded`;

/** A later load would take over from the unused one, and may find a file or an export changed by then. */
const isLoadedLater = (source: JavaScriptSource, specifier: string, first: Node): boolean =>
  loadsIn(source).some((load) => load.specifier === specifier && load.node.start >= first.end);

/** Whether something other than an unused import makes this file a module. */
const staysModule = memoize((source: JavaScriptSource): boolean => {
  const isUsed = ({ local }: { local: Node }): boolean =>
    Boolean(scopesOf(source).bindingOf(local)?.references.length);
  const stays = (node: Node): boolean =>
    is(node, "ImportDeclaration")
      ? node.specifiers.length === 0 || node.specifiers.some(isUsed)
      : node.type.startsWith("Export");
  return /\.(m[jt]s|vue|svelte)$/.test(source.path) || source.program.body.some(stays);
});

function removeWholeImport(context: Context, declaration: Import): Fix | undefined {
  const { source, ask } = context;
  if (staysModule(source)) return removeDeclarations(context, declaration);
  // Whether this is the last import depends on the others, so these fixes keep the default footprint.
  const isLast = source.nodes("ImportDeclaration").length === 1;
  if (!isLast || (!source.isTypeScript && ask(packageSettings, source.path).isModule))
    return deletionOf(context, declaration, removalOf(source, declaration, declaration));
  return fixOf(rewriteStatements(source, declaration, declaration, [`export {}${semicolonOf(source)}`]));
}

function removeSpecifier(context: Context, declaration: Import, specifier: Node): Fix | undefined {
  const { text } = context.source;
  const named = declaration.specifiers.filter((other) => is(other, "ImportSpecifier"));
  if (is(specifier, "ImportSpecifier") && named.length > 1) return removeFromList(context, named, specifier);
  const [first, second] = declaration.specifiers;
  if (!first || !second) return undefined;
  const pastComma = (offset: number): number => {
    const next = skipTrivia(text, offset);
    return text[next] === "," ? skipTrivia(text, next + 1) : next;
  };
  const end = is(specifier, "ImportSpecifier") ? pastComma(specifier.end) + "}".length : specifier.end;
  const span =
    specifier === first ? { start: first.start, end: pastComma(first.end) } : { start: first.end, end };
  return fixOf({ ...span, text: text[span.end] === "f" ? " " : "" }, { footprint: declaration });
}

function fixForImport(context: Context, declaration: Import, specifier: Node): Fix | undefined {
  if (declaration.specifiers.length > 1) return removeSpecifier(context, declaration, specifier);
  const { source, ask } = context;
  const wanted = declaration.source.value;
  const isHarmless =
    declaration.importKind === "type" ||
    (ask(loadsQuietly, source.path, wanted) && !isLoadedLater(source, wanted, declaration)) ||
    (source.isTypeScript && ask(compilerSettings, source.path).unusedImports === "erased");
  return doubted(removeWholeImport(context, declaration), !isHarmless && mayActWhenLoaded(wanted));
}

function fixForRequire(
  context: Context,
  { identifiers: [name], declarations: [declarator] }: Binding,
): Fix | undefined {
  const { source, ask } = context;
  const wanted = requiredFor(source, declarator);
  if (wanted === undefined || !is(declarator, "VariableDeclarator")) return undefined;
  const { id, init } = declarator;
  const readsExport = id !== name || is(init, "MemberExpression");
  const getterDoubt =
    readsExport &&
    !ask(hasPlainExports, source.path, wanted) &&
    `reading \`${name.name}\` from ${wanted} may run code`;
  if (is(id, "ObjectPattern") && id.properties.length > 1)
    return doubted(removeFromList(context, id.properties, name.parent ?? name), getterDoubt);
  // Code that requires a module in a `try` is finding out whether it is there.
  const isProbe = ancestorOf(declarator, (node) => is(node, "TryStatement")) !== undefined;
  const mayBeSeen =
    !isBuiltin(wanted) && (LISTS_MODULES.test(source.text) || isLoadedLater(source, wanted, declarator));
  const loadDoubt =
    (isProbe || mayBeSeen || !ask(loadsQuietly, source.path, wanted)) && mayActWhenLoaded(wanted);
  return doubted(removeDeclarator(context, declarator), loadDoubt || getterDoubt);
}

function isImported(
  source: JavaScriptSource,
  { kind, identifiers, declarations: [declaration] }: Binding,
): boolean {
  if (identifiers.length > 1) return false;
  if (kind === "import") return is(declaration.parent, "ImportDeclaration");
  if (!is(declaration, "VariableDeclarator") || requiredFor(source, declaration) === undefined) return false;
  const { id } = declaration;
  return (
    kind !== "using" &&
    (is(id, "Identifier") || (is(id, "ObjectPattern") && id.properties.every(isPlainProperty)))
  );
}

/** Whether the name is unused only because a function loads it again from the same module. */
function isLoadedAgain(source: JavaScriptSource, binding: Binding): boolean {
  const [declaration] = binding.declarations;
  const { parent } = declaration;
  const wanted = is(parent, "ImportDeclaration") ? parent.source.value : requiredFor(source, declaration);
  const bare = (specifier: string | undefined): string | undefined => specifier?.replace(/^node:/, "");
  const loads = loadsIn(source).filter(({ specifier }) => bare(specifier) === bare(wanted));
  return (
    loads.length > 0 &&
    scopesOf(source).bindings.some(
      ({ name, scope, declarations: [other] }) =>
        name === binding.name && scope !== binding.scope && loads.some(({ node }) => contains(other, node)),
    )
  );
}

function matchFor(context: Context, binding: Binding): Match {
  const { source, ask } = context;
  const [specifier] = binding.declarations;
  const { parent } = specifier;
  const found = { span: binding.identifiers[0], message: `\`${binding.name}\` is imported and never used` };
  if (context.skipUglyFixes && isLoadedAgain(source, binding))
    return { ...found, advice: "A function loads it again. Keep one of the two, usually this one." };
  const isImport = is(parent, "ImportDeclaration");
  const need = isImport && parent.specifiers.length === 1 && whyImportIsNeeded(ask, source, parent);
  if (need) return { ...found, advice: `Remove it if nothing rests on the import itself: ${need}.` };
  const fix = isImport ? fixForImport(context, parent, specifier) : fixForRequire(context, binding);
  return unlessHostMayUse(context, binding, { ...found, advice: "Remove it.", fix });
}

export const unusedImport: JavaScriptRule = {
  name: "unused-import",
  cat: "tc-14",
  fixes: "code",
  family: "javascript",
  aliases: [...UNUSED_ALIASES, "no-unused-imports", "noUnusedImports"],
  summary: "An import or `require` that nothing uses",
  explanation: `The unused name is removed. The whole statement is removed if loading the module cannot have
    side effects: it is built into Node, is a project file with only definitions, or would be erased by
    TypeScript anyway. Otherwise the fix is unproven.

    The import is only reported if the module clearly has side effects or may extend other types, or if a
    function loads the same name again. A name counts as used if a JSDoc type mentions it, or compiled JSX may
    call it.`,
  refactoring: "Remove dead code",
  examples: [
    {
      file: "names.mjs",
      before: code`
        import { basename, dirname } from "node:path";

        export const title = (file) => basename(file).toUpperCase();`,
      after: code`
        import { basename } from "node:path";

        export const title = (file) => basename(file).toUpperCase();`,
    },
  ],
  check: (context) =>
    unusedBindings(context, (binding) => isImported(context.source, binding)).map((binding) =>
      matchFor(context, binding),
    ),
};
