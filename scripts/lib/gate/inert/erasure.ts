import { type CompilerSettings, compilerSettings } from "../../graph/javascript/tsconfig.ts";
import { is, type Node, type NodeOf } from "../../languages/javascript/ast.ts";
import { fingerprintOf, moduleSyntaxOf } from "../../languages/javascript/fingerprint.ts";
import { COMPILES_TYPES } from "../../languages/javascript/normal-form/variables.ts";
import { scopesOf } from "../../languages/javascript/scopes.ts";
import { JavaScriptSource } from "../../languages/javascript/source.ts";
import type { Source } from "../../languages/source.ts";
import { isDeclarationFile } from "../../workspace/paths.ts";
import type { Project } from "../../workspace/project.ts";
import { addedImport } from "../proven/imports.ts";
import { isOnlyType, stripped, strippedInBodies } from "../rails/types/stripped.ts";

type Use = "value" | "type" | "none";
type Import = NodeOf<"ImportDeclaration">;

function useOf(source: JavaScriptSource, local: NodeOf<"Identifier">, settings: CompilerSettings): Use {
  const references = scopesOf(source).bindingOf(local)?.references ?? [];
  const isFactory = ["React", ...settings.jsxNames].includes(local.name) || source.text.includes("@jsx");
  if (isFactory && source.nodes("JSXElement", "JSXFragment").length > 0) return "value";
  if (references.some(({ isType }) => !isType)) return "value";
  return references.length > 0 ? "type" : "none";
}

/** What the compiler would write for an import. */
function compiledImport(source: JavaScriptSource, statement: Import, settings: CompilerSettings): string[] {
  const { source: from, importKind, phase, attributes, specifiers } = statement;
  if (importKind === "type") return [];
  const erases = settings.unusedImports === "erased";
  const values = specifiers
    .filter((specifier) => !("importKind" in specifier && specifier.importKind === "type"))
    .filter(({ local }) => !erases || useOf(source, local, settings) === "value");
  if (erases && specifiers.length > 0 && values.length === 0) return [];
  const clause = JSON.stringify([
    from.value,
    phase,
    moduleSyntaxOf(statement),
    attributes.map(fingerprintOf),
  ]);
  return [clause, ...values.map(fingerprintOf)];
}

/** The statements as text, without the imports that the compiler leaves out. */
function compiled(
  source: JavaScriptSource,
  settings: CompilerSettings,
  write: (statement: Node) => string[],
): string {
  const { sourceType, hashbang, body } = source.program;
  const parts = body.flatMap((statement) =>
    is(statement, "ImportDeclaration") ? compiledImport(source, statement, settings) : write(statement),
  );
  return JSON.stringify([sourceType, hashbang?.value, parts]);
}

/** Where each imported name that is in use comes from. */
function originsOfNames(source: JavaScriptSource, settings: CompilerSettings): string[] {
  return source
    .nodes("ImportDeclaration")
    .flatMap(({ specifiers, source: from }) =>
      specifiers
        .filter(({ local }) => useOf(source, local, settings) !== "none")
        .map((specifier) => {
          const name = is(specifier, "ImportSpecifier") ? fingerprintOf(specifier.imported) : specifier.type;
          return JSON.stringify([from.value, name, specifier.local.name]);
        }),
    )
    .sort();
}

/** `eval` can turn an imported type into a value. */
const isErasable = (source: Source): source is JavaScriptSource =>
  source instanceof JavaScriptSource &&
  source.isTypeScript &&
  !isDeclarationFile(source.path) &&
  !scopesOf(source).top.isDynamic;

const hasDecorators = (source: JavaScriptSource): boolean => source.nodes("Decorator").length > 0;

const settingsOf = ({ index }: Project, { path }: Source): CompilerSettings =>
  index.ask(compilerSettings, path);

/** Whether two versions differ only in imports that this project's TypeScript compiler leaves out. */
export function compileAlike(project: Project, before: Source, after: Source): boolean {
  if (!isErasable(before) || !isErasable(after) || addedImport(before, after)) return false;
  if ([before, after].some(hasDecorators)) return false;
  const settings = settingsOf(project, before);
  const describe = (source: JavaScriptSource): string =>
    compiled(source, settings, (statement) => [fingerprintOf(statement)]) +
    originsOfNames(source, settings).join();
  return settings.unusedImports === "erased" && describe(before) === describe(after);
}

/**
 * Whether two versions of a TypeScript file give the same JavaScript, whichever compiler the project uses.
 * The type checker must still pass the change, so a file that turns it off does not count.
 */
export function differOnlyInTypes(project: Project, before: Source, after: Source): boolean {
  if (!isErasable(before) || !isErasable(after)) return false;
  if ([before, after].some(({ text }) => COMPILES_TYPES.test(text) || text.includes("@ts-nocheck")))
    return false;
  if ([before, after].some(hasDecorators))
    return fingerprintOf(strippedInBodies(before.program)) === fingerprintOf(strippedInBodies(after.program));
  const emitted = (source: JavaScriptSource, other: JavaScriptSource): string => {
    // Most statements are in both versions, and their text is quicker to compare.
    const shared = new Set(other.program.body.map((statement) => other.textOf(statement)));
    return compiled(source, settingsOf(project, before), (statement) => {
      if (isOnlyType(statement)) return [];
      const text = source.textOf(statement);
      return shared.has(text) ? ["text", text] : ["tree", fingerprintOf(stripped(statement))];
    });
  };
  return emitted(before, after) === emitted(after, before);
}
