import { isBuiltin } from "node:module";
import { posix } from "node:path";
import { mayServeJsx } from "../../../../graph/javascript/jsx-factories.ts";
import { isQuietBuiltIn } from "../../../../graph/javascript/loading.ts";
import { compilerSettings, configOf } from "../../../../graph/javascript/tsconfig.ts";
import { frameworkOf } from "../../../../languages/components/framework.ts";
import {
  dottedName,
  is,
  isAnonymousDefinition,
  isFunction,
  type Node,
  withoutTypes,
} from "../../../../languages/javascript/ast.ts";
import type { Binding } from "../../../../languages/javascript/bindings.ts";
import { markedCode } from "../../../../languages/javascript/markers.ts";
import { scopesOf } from "../../../../languages/javascript/scopes.ts";
import type { JavaScriptSource } from "../../../../languages/javascript/source.ts";
import { byStart, contains, overlapping, type Span } from "../../../../languages/text.ts";
import { commentAfter, commentsAbove } from "../../../../rules/javascript/support/matching.ts";
import { nearest } from "../../../../workspace/config/manifests.ts";
import type { CrossFileIndex } from "../../../../workspace/index/cross-file.ts";
import { isDeclarationFile } from "../../../../workspace/paths.ts";
import { isAboutFile } from "../comments.ts";
import {
  type Effect,
  type Item,
  type Link,
  type Linkage,
  type Linker,
  type Module,
  rootOf,
  type Statement,
  type Tie,
  type Use,
} from "../module.ts";
import { effectOf, fillingIn, isDecorated } from "./effects.ts";
import { commonJsExports, moduleLinkage, requireLinkages } from "./linkages.ts";
import { whyLocated, whyNamed, whyUnwelcome } from "./surroundings.ts";
import { inlineImportsOf, UseFinder } from "./uses.ts";

/** Comments that change how the whole file is compiled or checked. */
export const PRAGMA = /@(jsx\w*(\s+\S+)?|(no)?flow\b|ts-(no)?check\b)/;
const TYPE_IN_COMMENT = /@(?:typedef\s*\{[^@]*\}|callback)\s*([\w$]+)|@import\s*\{([^}]*)\}/g;
const GLOBAL_TIES: Record<string, Tie["to"]> = {
  __dirname: "folder",
  __filename: "file",
  module: "file",
  exports: "file",
};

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

function sortOf(node: Node): Statement["sort"] {
  if (is(node, "TSInterfaceDeclaration", "TSTypeAliasDeclaration")) return "type";
  const named = is(node, "VariableDeclaration")
    ? node.declarations.find(({ init }) => init && isAnonymousDefinition(init))
    : undefined;
  const value = named?.init ? withoutTypes(named.init) : node;
  if (is(value, "ClassDeclaration", "ClassExpression")) return "class";
  return isFunction(value) || is(value, "TSDeclareFunction") ? "function" : "other";
}

/** Reads the statements of one file. */
class Reader {
  readonly #source: JavaScriptSource;
  readonly #imports: Map<string, Link>;
  readonly #declarations: (Span & { node: Node; binding: Binding })[];
  readonly #factories: string[];
  readonly #commentTypes: Set<string>;
  readonly #values = new Map<string, string>();

  constructor(index: CrossFileIndex, source: JavaScriptSource, linkages: readonly Linkage[]) {
    this.#source = source;
    this.#imports = new Map(
      linkages.flatMap(({ links }) => links.flatMap((link) => (link.local ? [[link.local, link]] : []))),
    );
    const bindings = [...scopesOf(source).top.bindings.values()];
    this.#declarations = bindings
      .flatMap((binding) =>
        binding.identifiers.map((node) => ({ node, binding, start: node.start, end: node.start + 1 })),
      )
      .sort(byStart);
    this.#factories = bindings.filter((one) => mayServeJsx(index.ask, source, one)).map(({ name }) => name);
    this.#commentTypes = new Set(
      source.comments.flatMap(({ body }) =>
        [...body.matchAll(TYPE_IN_COMMENT)].flatMap(
          ([, one, list = ""]) => one ?? list.match(/[\w$]+/g) ?? [],
        ),
      ),
    );
  }

  read(outer: Node): Statement {
    const source = this.#source;
    const node =
      (is(outer, "ExportNamedDeclaration", "ExportDefaultDeclaration") && outer.declaration) || outer;
    const declared = overlapping(this.#declarations, node);
    const defines = [...new Set(declared.map(({ binding }) => binding.name))];
    if (is(outer, "ExportDefaultDeclaration") && defines.length === 0) defines.push("default");
    const above = commentsAbove(source, outer);
    const own = above.slice(
      above.findLastIndex((comment) => isAboutFile(source, comment) || PRAGMA.test(comment.body)) + 1,
    );
    const extent = { start: (own[0] ?? outer).start, end: (commentAfter(source, outer) ?? outer).end };

    const finder = new UseFinder(
      source,
      node,
      declared.map((one) => one.node),
    );
    if (
      this.#factories.length > 0 &&
      source.nodes("JSXElement", "JSXFragment").some((one) => contains(node, one))
    )
      finder.addUnwritten(this.#factories, node);
    finder.addTypesInComments(extent);
    const value = this.#valueOf(node);
    if (value) this.#values.set(defines[0] ?? "", value);
    const effectOfPart = (part: Node): Effect => effectOf(source, part, (callee) => this.#nameInNode(callee));
    const filling = fillingIn(source, node);
    return {
      kind: "statement",
      start: node.start,
      end: node.end,
      extent,
      defines,
      shape: () => finder.shapeOf(node),
      uses: finder.uses,
      effect: value ? "none" : effectOfPart(node),
      outwardEffect: filling && effectOfPart(filling),
      loads: overlapping(inlineImportsOf(source), node).flatMap(({ specifier, isEager }) =>
        isEager ? specifier : [],
      ),
      bases: [],
      tie: this.#tieOf(node, defines, finder.uses),
      value,
      sort: sortOf(node),
      isHoisted: is(node, "FunctionDeclaration", "TSDeclareFunction"),
    };
  }

  #nameInNode(expression: Node): string | undefined {
    const [root = "", ...rest] = dottedName(expression)?.split(".") ?? [];
    const { specifier = "", member } = this.#imports.get(root) ?? {};
    const taken = member && member.name !== "default" ? [member.name] : [];
    return isBuiltin(specifier) ? [specifier.replace(/^node:/, ""), ...taken, ...rest].join(".") : undefined;
  }

  /** The constants by which an ES module makes up for `__filename`, `__dirname` and `require`. */
  #valueOf(node: Node): string | undefined {
    const { path } = this.#source;
    const evaluate = (value: Node | null | undefined): string | undefined => {
      if (is(value, "Identifier")) return this.#values.get(value.name);
      if (value && this.#source.textOf(value) === "import.meta.url") return `the URL of ${path}`;
      if (!is(value, "CallExpression") || value.arguments.length !== 1) return undefined;
      return {
        [`url.fileURLToPath(the URL of ${path})`]: `the path of ${path}`,
        [`path.dirname(the path of ${path})`]: `the path of ${posix.dirname(path)}/`,
        [`module.createRequire(the URL of ${path})`]: `\`require\` in ${posix.dirname(path)}/`,
      }[`${this.#nameInNode(value.callee)}(${evaluate(value.arguments[0])})`];
    };
    const [only, other] = is(node, "VariableDeclaration") && node.kind === "const" ? node.declarations : [];
    return only && !other && is(only.id, "Identifier") && is(only.init, "CallExpression")
      ? evaluate(only.init)
      : undefined;
  }

  #tieOf(node: Node, defines: readonly string[], uses: readonly Use[]): Tie | undefined {
    const source = this.#source;
    const scopes = scopesOf(source);
    const inFile = (why: string): Tie => ({ to: "file", why });
    if ("declare" in node && node.declare) return inFile("only declares something that is defined elsewhere");
    if (defines.includes("default")) return inFile("has no name of its own");
    if (isDecorated(source, node)) return inFile("has a decorator, which may register it");
    const inComment = uses.find((use) => use.isType && this.#commentTypes.has(rootOf(use) ?? ""));
    if (inComment)
      return inFile(`is typed with \`${rootOf(inComment)}\`, which a comment in ${source.path} defines`);
    const ties = [
      ...overlapping(source.nodes("MetaProperty"), node).flatMap(({ meta, parent }): Tie[] => {
        const isFolder = parent && /^import\.meta\.(dirname|env)$/.test(source.textOf(parent));
        return meta.name === "import"
          ? [{ to: isFolder ? "folder" : "file", why: "uses `import.meta`" }]
          : [];
      }),
      ...scopes.referencesIn(node).flatMap(({ binding, identifier: { name, parent } }): Tie[] => {
        if (binding) return [];
        if (Object.hasOwn(GLOBAL_TIES, name))
          return [{ to: GLOBAL_TIES[name] ?? "file", why: `uses \`${name}\`` }];
        const isListed = inlineImportsOf(source).some((one) => one.node === parent);
        return name === "require" && !isListed
          ? [{ to: "folder", why: "uses `require` for a computed path" }]
          : [];
      }),
      ...source
        .nodes("ImportExpression")
        .flatMap((call): Tie[] =>
          contains(node, call) && !is(call.source, "Literal")
            ? [{ to: "folder", why: "imports a computed path" }]
            : [],
        ),
    ];
    return ties.find(({ to }) => to === "file") ?? ties[0];
  }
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
  const reader = new Reader(index, source, linkages.flat());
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
