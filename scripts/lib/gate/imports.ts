import { is, keyName, type Node, type NodeOf } from "../languages/javascript/ast.ts";
import { requiredBy } from "../languages/javascript/loading.ts";
import { JavaScriptSource } from "../languages/javascript/source.ts";
import { field, type Node as PythonNode } from "../languages/python/ast.ts";
import { importsIn } from "../languages/python/imports.ts";
import { PythonSource } from "../languages/python/source.ts";
import type { Source } from "../languages/source.ts";

interface Import {
  name: string;
  /** What decides whether it runs. Under `try`, in a function or as a type, an import may be one that fails. */
  place: string;
}

function memberOf(specifier: Node): string | undefined {
  if (is(specifier, "ImportSpecifier")) return keyName(specifier.imported);
  return is(specifier, "ImportDefaultSpecifier") ? "default" : "*";
}

/** An import of a value stands for one of its type too. */
const asTypeAndValue = (name: string, isType: boolean): Import[] =>
  (isType ? ["type"] : ["type", "value"]).map((place) => ({ name, place }));

function declaredImports({ source, specifiers, importKind }: NodeOf<"ImportDeclaration">): Import[] {
  const isType = (node: Node): boolean => is(node, "ImportSpecifier") && node.importKind === "type";
  return [
    ...asTypeAndValue(source.value, importKind === "type"),
    ...specifiers.flatMap((one) =>
      asTypeAndValue(`${source.value}: ${memberOf(one)}`, importKind === "type" || isType(one)),
    ),
  ];
}

function javaScriptPlace({ parent }: Node): string {
  if (!parent) return "";
  const name = is(parent, "FunctionDeclaration") ? parent.id?.name : "";
  return `${javaScriptPlace(parent)} ${parent.type} ${name}`;
}

const javaScriptImports = (source: JavaScriptSource): Import[] => [
  ...source.nodes("ImportDeclaration").flatMap(declaredImports),
  ...source.nodes("CallExpression").flatMap((call) => {
    const name = requiredBy(source, call);
    return name === undefined ? [] : { name, place: javaScriptPlace(call) };
  }),
];

const pythonPlace = (source: PythonSource, { parent }: PythonNode): string =>
  parent ? `${pythonPlace(source, parent)} ${parent.type} ${source.textOf(field(parent, "name"))}` : "";

const pythonImports = (source: PythonSource): Import[] =>
  source.nodes("import_statement", "import_from_statement").flatMap((statement) =>
    importsIn(source, statement).map(({ module, member }) => ({
      name: member ? `${module}: ${member}` : module,
      place: pythonPlace(source, statement),
    })),
  );

function importsOf(source: Source): Import[] {
  if (source instanceof JavaScriptSource) return javaScriptImports(source);
  return source instanceof PythonSource ? pythonImports(source) : [];
}

const keyOf = ({ name, place }: Import): string => `${name}\n${place}`;

/** An import that is never used can still fail, so the rules' word that it may go says nothing for adding it. */
export function addedImport(before: Source, after: Source): string | undefined {
  const known = new Set(importsOf(before).map(keyOf));
  return importsOf(after).find((imported) => !known.has(keyOf(imported)))?.name;
}
