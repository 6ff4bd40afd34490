import { is, keyName, type Node } from "../languages/javascript/ast.ts";
import { requiredBy } from "../languages/javascript/loading.ts";
import { JavaScriptSource } from "../languages/javascript/source.ts";
import { importsIn } from "../languages/python/imports.ts";
import { PythonSource } from "../languages/python/source.ts";
import type { Source } from "../languages/source.ts";

function memberOf(specifier: Node): string | undefined {
  if (is(specifier, "ImportSpecifier")) return keyName(specifier.imported);
  return is(specifier, "ImportDefaultSpecifier") ? "default" : "*";
}

const javaScriptImports = (source: JavaScriptSource): string[] => [
  ...source
    .nodes("ImportDeclaration")
    .flatMap(({ source: { value }, specifiers }) => [
      value,
      ...specifiers.map((one) => `${value}: ${memberOf(one)}`),
    ]),
  ...source.nodes("CallExpression").flatMap((call) => requiredBy(source, call) ?? []),
];

const pythonImports = (source: PythonSource): string[] =>
  source
    .nodes("import_statement", "import_from_statement")
    .flatMap((statement) => importsIn(source, statement))
    .map(({ module, member }) => (member ? `${module}: ${member}` : module));

function importsOf(source: Source): string[] {
  if (source instanceof JavaScriptSource) return javaScriptImports(source);
  return source instanceof PythonSource ? pythonImports(source) : [];
}

/** An import that is never used can still fail, so the rules' word that it may go says nothing for adding it. */
export function addedImport(before: Source, after: Source): string | undefined {
  const known = new Set(importsOf(before));
  return importsOf(after).find((imported) => !known.has(imported));
}
