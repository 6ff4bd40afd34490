import { posix } from "node:path";
import { isQuietBuiltIn } from "../../../../graph/javascript/loading.ts";
import { compilerSettings, configOf } from "../../../../graph/javascript/tsconfig.ts";
import { frameworkOf } from "../../../../languages/components/framework.ts";
import { is, type Node } from "../../../../languages/javascript/ast.ts";
import type { Binding } from "../../../../languages/javascript/bindings.ts";
import { markedCode } from "../../../../languages/javascript/markers.ts";
import { scopesOf } from "../../../../languages/javascript/scopes.ts";
import type { JavaScriptSource } from "../../../../languages/javascript/source.ts";
import { nearest } from "../../../../workspace/config/manifests.ts";
import type { CrossFileIndex } from "../../../../workspace/index/cross-file.ts";
import { isDeclarationFile } from "../../../../workspace/paths.ts";
import type { Item, Linkage, Linker, Module, Statement } from "../module.ts";
import { commonJsExports, moduleLinkage, requireLinkages } from "./linkages.ts";
import { PRAGMA, StatementReader } from "./statements.ts";
import { whyLocated, whyNamed, whyUnwelcome } from "./surroundings.ts";

export const prologueOf = ({ program }: JavaScriptSource) =>
  program.body.filter((node) => is(node, "ExpressionStatement") && node.directive);

function dialectOf({ tree }: CrossFileIndex, source: JavaScriptSource): string {
  const { path, comments } = source;
  const kinds = { module: "an ES module", commonjs: "CommonJS", script: "a script" };
  const marks = [
    ...prologueOf(source).map((node) => source.textOf(node).replace(/["';]/g, "")),
    ...comments.flatMap(({ body }) => PRAGMA.exec(body)?.[0] ?? []),
  ];
  const settings = [nearest(tree, path, "package.json"), configOf(tree, path)].filter(Boolean);
  return [
    kinds[scopesOf(source).topLevel],
    source.isTypeScript && "in TypeScript",
    /\.[cm][jt]s$/.test(path) && `named ${posix.extname(path)}`,
    marks.length > 0 && `with "${marks.join('", "')}"`,
    settings.length > 0 && `under ${settings.join(" and ")}`,
  ]
    .filter(Boolean)
    .join(" ");
}

function obstacleIn(source: JavaScriptSource): string | undefined {
  const { top, topLevel } = scopesOf(source);
  if (frameworkOf(source.path)) return "is a component, whose template uses its names";
  if (isDeclarationFile(source.path)) return "is a declaration file";
  if (topLevel === "script" && source.program.body.length > 0)
    return "is a script, whose top-level names are globals";
  if (top.isDynamic) return "has `eval` or `with`";
  if (markedCode(source)) return "has markers by which a build keeps or strips lines";
  return prologueOf(source).some((node) => source.textOf(node).includes("use server"))
    ? 'has "use server", which makes each export an endpoint'
    : undefined;
}

/** A `var` can be read before it has its value, by any code that runs earlier. */
function isReassigned(
  { kind, references, identifiers, isDynamic }: Binding,
  statements: readonly Statement[],
): boolean {
  const isLate = statements.some(({ effect, end }) => effect === "acts" && end <= identifiers[0].start);
  return (
    isDynamic ||
    references.some(({ isWrite }) => isWrite) ||
    (kind === "var" && (identifiers.length > 1 || isLate))
  );
}

function read(index: CrossFileIndex, source: JavaScriptSource): Module {
  const { top, topLevel } = scopesOf(source);
  const isModule = topLevel === "module";
  const { unusedImports } = index.ask(compilerSettings, source.path);
  const exportLists = isModule ? new Map<Node, Linkage>() : commonJsExports(source);
  const linkagesIn = (node: Node): Linkage[] => {
    const found = isModule ? moduleLinkage(source, node, unusedImports) : exportLists?.get(node);
    if (found) return [found];
    return isModule ? [] : requireLinkages(source, node);
  };
  const nodes = source.program.body
    .slice(prologueOf(source).length)
    .filter((node) => !is(node, "EmptyStatement"));
  const linkages = nodes.map(linkagesIn);
  const reader = new StatementReader(index, source, linkages.flat());
  const declaredExports = new Map<string, string>();
  const items = nodes.flatMap((node, at): Item[] => {
    if (linkages[at]?.length) return linkages[at];
    const statement = reader.read(node);
    if (is(node, "ExportNamedDeclaration", "ExportDefaultDeclaration"))
      for (const name of statement.defines)
        declaredExports.set(is(node, "ExportNamedDeclaration") ? name : "default", name);
    return [statement];
  });
  const isHoisted = (item: Item): boolean =>
    isModule && item.kind === "linkage" && item.specifier !== undefined;
  const statements = items.filter((item) => item.kind === "statement");
  return {
    source,
    items: [...items.filter(isHoisted), ...items.filter((item) => !isHoisted(item))],
    dialect: dialectOf(index, source),
    obstacle: obstacleIn(source),
    declaredExports,
    isOpaque:
      !exportLists || source.nodes("TSExportAssignment").length > 0 || frameworkOf(source.path) !== undefined,
    starNames: undefined,
    reassigned: new Set(
      [...top.bindings.values()].filter((one) => isReassigned(one, statements)).map(({ name }) => name),
    ),
    copiesImports: !isModule,
  };
}

export const javascript: Linker<JavaScriptSource> = {
  read,
  isQuiet: isQuietBuiltIn,
  whyLocated,
  whyNamed,
  whyUnwelcome,
};
