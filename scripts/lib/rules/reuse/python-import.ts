import { posix } from "node:path";
import { type Link, linksFrom, linksTo } from "../../graph/imports.ts";
import { moduleOf, topPackageOf } from "../../graph/python/packages.ts";
import { fileOfImport } from "../../graph/resolution.ts";
import { isDirective } from "../../languages/directives.ts";
import { indentAt } from "../../languages/layout.ts";
import { field, is, isStringStatement, type Node } from "../../languages/python/ast.ts";
import { importsIn } from "../../languages/python/imports.ts";
import { commentsAbove } from "../../languages/python/removal.ts";
import type { PythonSource } from "../../languages/python/source.ts";
import { isStandardName } from "../../languages/python/standard-library.ts";
import type { Replacement } from "../../languages/text.ts";
import type { Context } from "../python/shared.ts";

type Importer = Pick<Context, "source" | "ask">;

const isImport = (node: Node): boolean =>
  is(node, "import_statement", "import_from_statement", "future_import_statement");

const statementsOf = ({ root }: PythonSource): Node[] =>
  root.children.filter((node, index) => index > 0 || !isStringStatement(node));

/** The imports at the top of a file, before which none of its own code can run. */
function leadingImports(source: PythonSource): Node[] {
  const statements = statementsOf(source);
  const end = statements.findIndex((node) => !isImport(node));
  return end < 0 ? statements : statements.slice(0, end);
}

/** The items of the imports at the top that load a file. */
export const existingImportsOf = ({ source, ask }: Importer, file: string) =>
  leadingImports(source)
    .filter((statement) => !is(statement, "future_import_statement"))
    .flatMap((statement) => importsIn(source, statement))
    .filter(({ module }) => ask(fileOfImport, source.path, module) === file);

/** The folder on Python's path that an absolute import shows. */
const rootShownBy = ({ specifier, to = "" }: Link): string =>
  posix.join(moduleOf(to), "../".repeat(specifier.split(".").length));

function dottedFrom(root: string, file: string): string | undefined {
  const path = posix.relative(root, moduleOf(file));
  return path.startsWith("..") ? undefined : path.replaceAll("/", ".");
}

function relativeName(from: string, file: string): string {
  const parts = posix.relative(posix.dirname(from), moduleOf(file)).split("/");
  const ups = parts.filter((part) => part === "..").length;
  return ".".repeat(ups + 1) + parts.slice(ups).join(".");
}

function likelyName({ source, ask }: Importer, file: string): string | undefined {
  const { path, text } = source;
  const top = ask(topPackageOf, path);
  const areNeighbours = top ? top === ask(topPackageOf, file) : posix.dirname(path) === posix.dirname(file);
  const asIn = (link: Link): string | undefined => {
    if (!link.specifier.startsWith(".")) return dottedFrom(rootShownBy(link), file);
    return areNeighbours ? relativeName(path, file) : undefined;
  };
  const isScript = /__name__\s*==\s*["']__main__/.test(text);
  const own = ask(linksFrom, path).find(({ to }) => to);
  if (own) return asIn(own);
  if (!areNeighbours) return undefined;

  // With no import of its own to go by, the file has to work however it is loaded today.
  const names = new Set([
    ...ask(linksTo, path).map(asIn),
    ...(isScript ? [dottedFrom(posix.dirname(path), file)] : []),
  ]);
  if (top && !isScript)
    return names.size === 1 && [...names][0]?.includes(".") ? [...names][0] : relativeName(path, file);
  if (names.size === 0) return dottedFrom(posix.dirname(path), file);
  return names.size === 1 && !top ? [...names][0] : undefined;
}

/** The name by which this file can certainly import another, in the way that the project does. */
export function moduleNameFor(context: Importer, file: string): string | undefined {
  const { source, ask } = context;
  const [existing] = existingImportsOf(context, file);
  if (existing) return existing.module;
  const name = source.text.includes("sys.path") ? undefined : likelyName(context, file);
  if (!name || !/^[\w.]+$/.test(name) || /(^|\.)\d/.test(name)) return undefined;
  const parts = name.split(".");
  if (isStandardName(parts[0] ?? "") || parts.some((part) => source.outline().keywords.has(part)))
    return undefined;
  return ask(fileOfImport, source.path, name) === file ? name : undefined;
}

interface Wanted {
  file: string;
  module: string;
  item: string;
}

/** The edit that imports a name, in a file from which `removal` is cut. Undefined when there is no line to put it on. */
export function importEdit(
  context: Context,
  { file, module, item }: Wanted,
  removal: Replacement,
): Replacement | undefined {
  const { source, ask } = context;
  const { lines } = source;
  const lineBreak = lines.breakAt(0);
  const insert = (at: number, text: string): Replacement => ({ start: at, end: at, text });

  const listed = existingImportsOf(context, file).findLast(({ member }) => member)?.item;
  if (listed) {
    const isOneALine = lines.startsLine(listed.start) && listed.parent?.parts.some((part) => is(part, "("));
    return insert(listed.end, `,${isOneALine ? lineBreak + indentAt(source, listed.start) : " "}${item}`);
  }

  const line = `from ${module} import ${item}${lineBreak}`;
  const last = leadingImports(source).at(-1);
  if (last) {
    const next = statementsOf(source)[leadingImports(source).length];
    if (next && lines.lineAt(next.start) === lines.lastLineOf(last)) return undefined;
    const named = source.textOf(field(last, "module_name") ?? field(last, "name"));
    const startsGroup = !named.startsWith(".") && !ask(fileOfImport, source.path, named);
    return insert(lines.around(last).end, startsGroup ? lineBreak + line : line);
  }
  const [first] = statementsOf(source);
  if (!first || !lines.startsLine(first.start)) return undefined;
  const above = commentsAbove(source, first);
  const isHeading = above[0]?.start === 0 || above.some((comment) => isDirective(source, comment));
  const top = Math.min(lines.around((isHeading ? undefined : above[0]) ?? first).start, removal.start);
  const next = top < removal.start ? first : statementsOf(source)[1];
  const wanted = is(next, "function_definition", "class_definition", "decorated_definition") ? 2 : 1;
  let blank = 0;
  while (top === removal.start && lines.isBlank(lines.lineAt(removal.end) + blank)) blank += 1;
  return insert(top, line + lineBreak.repeat(Math.max(0, wanted - blank)));
}
