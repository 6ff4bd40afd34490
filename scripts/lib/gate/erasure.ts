import { is, type Node, type NodeOf } from "../languages/javascript/ast.ts";
import { fingerprintOf, moduleSyntaxOf } from "../languages/javascript/fingerprint.ts";
import { scopesOf } from "../languages/javascript/scopes.ts";
import { JavaScriptSource } from "../languages/javascript/source.ts";
import type { Source } from "../languages/source.ts";
import { askerFor } from "../project/cross-file.ts";
import { isDeclarationFile } from "../project/paths.ts";
import type { Project } from "../project/project.ts";
import { type CompilerSettings, compilerSettings } from "../project/tsconfig.ts";
import { addedImport } from "./imports.ts";

type Use = "value" | "type" | "none";

function useOf(source: JavaScriptSource, local: NodeOf<"Identifier">, settings: CompilerSettings): Use {
  const references = scopesOf(source).bindingOf(local)?.references ?? [];
  const isFactory = ["React", ...settings.jsxNames].includes(local.name) || source.text.includes("@jsx");
  if (isFactory && source.nodes("JSXElement", "JSXFragment").length > 0) return "value";
  if (references.some(({ isType }) => !isType)) return "value";
  return references.length > 0 ? "type" : "none";
}

/** What the compiler would write for a file, and where each imported type comes from. */
function compiled(source: JavaScriptSource, settings: CompilerSettings): string {
  const types: string[] = [];
  const emit = (statement: Node): string[] => {
    if (!is(statement, "ImportDeclaration") || statement.specifiers.length === 0)
      return [fingerprintOf(statement)];
    const values = statement.specifiers.flatMap((specifier) => {
      const use = useOf(source, specifier.local, settings);
      const imported = is(specifier, "ImportSpecifier") ? fingerprintOf(specifier.imported) : specifier.type;
      if (use === "type")
        types.push(JSON.stringify([statement.source.value, imported, specifier.local.name]));
      return use === "value" ? fingerprintOf(specifier) : [];
    });
    const { source: from, importKind, phase, attributes } = statement;
    const clause = JSON.stringify([
      from.value,
      importKind,
      phase,
      moduleSyntaxOf(statement),
      attributes.map(fingerprintOf),
    ]);
    return values.length > 0 ? [clause, ...values] : [];
  };
  const statements = source.program.body.flatMap(emit);
  return JSON.stringify([
    source.program.sourceType,
    source.program.hashbang?.value,
    statements,
    types.sort(),
  ]);
}

/** Decorator metadata and `eval` can turn an imported type into a value. */
const isErasable = (source: Source): source is JavaScriptSource =>
  source instanceof JavaScriptSource &&
  source.isTypeScript &&
  !isDeclarationFile(source.path) &&
  source.nodes("Decorator").length === 0 &&
  !scopesOf(source).top.isDynamic;

/** Whether two versions differ only in imports that this project's TypeScript compiler leaves out. */
export function compileAlike(project: Project, before: Source, after: Source): boolean {
  if (!isErasable(before) || !isErasable(after) || addedImport(before, after)) return false;
  const settings = askerFor(project.index, [])(compilerSettings, before.path);
  return settings.unusedImports === "erased" && compiled(before, settings) === compiled(after, settings);
}
