import { posix } from "node:path";
import { resolve } from "../../../graph/javascript/loading.ts";
import { type Node, stringValue } from "../../../languages/javascript/ast.ts";
import { requiredBy } from "../../../languages/javascript/loading.ts";
import { JavaScriptSource } from "../../../languages/javascript/source.ts";
import { field } from "../../../languages/python/ast.ts";
import { importsIn } from "../../../languages/python/imports.ts";
import { PythonSource } from "../../../languages/python/source.ts";
import { languageOf, withoutScriptExtension } from "../../../languages/registry.ts";
import type { Source } from "../../../languages/source.ts";
import { applyReplacements, type Span } from "../../../languages/text.ts";
import type { CrossFileIndex, FactKind, TableKind } from "../../../project/cross-file.ts";
import type { Project } from "../../../project/project.ts";

/** Its span is that of the module's name. */
interface Import extends Span {
  module: string;
  /** What Python's `from` takes, which may be a module too. */
  member?: string | undefined;
}

const ALIAS = /^(?:[@~#$]\w*\/|#)(.+)/;

function javaScriptImports(source: JavaScriptSource): Import[] {
  const names: (Node | null | undefined)[] = [
    ...source
      .nodes("ImportDeclaration", "ExportAllDeclaration", "ExportNamedDeclaration", "ImportExpression")
      .map((node) => node.source),
    ...source
      .nodes("CallExpression")
      .map((call) => (requiredBy(source, call) ? call.arguments[0] : undefined)),
  ];
  return names.flatMap((node) => {
    const module = stringValue(node);
    return node && module ? { module, start: node.start, end: node.end } : [];
  });
}

const pythonImports = (source: PythonSource): Import[] =>
  source
    .nodes("import_statement", "import_from_statement")
    .flatMap((statement) => importsIn(source, statement))
    .map(({ statement, item, module, member }) => {
      const { start, end } = field(statement, "module_name") ?? field(item, "name") ?? item;
      return { module, member, start, end };
    });

const imports: FactKind<Import[]> = {
  name: "stack-imports",
  extract(source: Source) {
    if (source instanceof JavaScriptSource) return javaScriptImports(source);
    return source instanceof PythonSource ? pythonImports(source) : [];
  },
};

/** JavaScript files by each ending of their path without its extension, which is how an alias names them. */
const byEnding: TableKind<string, { path: string }> = {
  rowsOf(_, path) {
    const parts =
      languageOf(path)?.family === "javascript" ? path.replace(/(\/index)?\.\w+$/, "").split("/") : [];
    return parts.map((_, index) => [parts.slice(index).join("/"), { path }]);
  },
};

function javaScriptFiles(index: CrossFileIndex, from: string, { module }: Import): string[] {
  const aliased = withoutScriptExtension(ALIAS.exec(module)?.[1] ?? "");
  if (!aliased) return [resolve(index, from, module) ?? []].flat();
  const matches = index.lookUp(byEnding, aliased);
  return matches.length === 1 ? matches.map(({ path }) => path) : [];
}

function pythonFiles({ tree }: CrossFileIndex, from: string, { module, member }: Import): string[] {
  const [, dots = "", dotted = ""] = /^(\.*)(.*)$/.exec(module) ?? [];
  const above = from.split("/").map((_, depth) => posix.join(from, "../".repeat(depth + 1)));
  const roots = dots ? above.slice(dots.length - 1, dots.length) : [...above, "src", "lib"];
  const parts = [...dotted.split("."), member].filter((part) => part !== undefined && part !== "");
  // Importing `a.b` runs `a` too.
  const under = (root: string): string[] =>
    Array.from({ length: parts.length + 1 }, (_, depth) =>
      posix.join(root, ...(parts.slice(0, depth) as string[])),
    )
      .flatMap((stem, depth) => (depth === 0 && !dots ? [] : [`${stem}.py`, posix.join(stem, "__init__.py")]))
      .filter((path) => tree.read(path));
  return roots.map(under).find((found) => found.length > 0) ?? [];
}

/** The files of the repository that a file imports. Its parser must be loaded. */
export function filesImportedBy({ index }: Project, path: string): string[] {
  const family = languageOf(path)?.family;
  const found = family ? (index.facts(imports, path) ?? []) : [];
  const files = found.flatMap((one) =>
    (family === "python" ? pythonFiles : javaScriptFiles)(index, path, one),
  );
  return [...new Set(files)].filter((file) => file !== path);
}

/** A file's text without the names of the repository's modules, which is all that a move changes. */
export function withoutModuleNames({ index, tree }: Project, path: string): string | undefined {
  const family = languageOf(path)?.family;
  const text = tree.document(path)?.text;
  if (!family || text === undefined) return undefined;
  const filesOf = family === "python" ? pythonFiles : javaScriptFiles;
  const own = (index.facts(imports, path) ?? []).filter((one) => filesOf(index, path, one).length > 0);
  const spans = new Map(own.map(({ start, end }) => [start, { start, end, text: "" }]));
  return applyReplacements(text, [...spans.values()]);
}
