import { isBuiltin } from "node:module";
import { posix } from "node:path";
import { mayServeJsx } from "../../../../graph/javascript/jsx-factories.ts";
import {
  dottedName,
  is,
  isAnonymousDefinition,
  isFunction,
  type Node,
  withoutTypes,
} from "../../../../languages/javascript/ast.ts";
import type { Binding } from "../../../../languages/javascript/bindings.ts";
import { scopesOf } from "../../../../languages/javascript/scopes.ts";
import type { JavaScriptSource } from "../../../../languages/javascript/source.ts";
import { byStart, contains, overlapping, type Span } from "../../../../languages/text.ts";
import { commentAfter, commentsAbove } from "../../../../rules/javascript/support/matching.ts";
import type { CrossFileIndex } from "../../../../workspace/index/cross-file.ts";
import { isAboutFile } from "../comments.ts";
import {
  type Effect,
  type Link,
  type Linkage,
  rootOf,
  type Statement,
  type Tie,
  type Use,
} from "../module.ts";
import { effectOf, fillingIn, isDecorated } from "./effects.ts";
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

function sortOf(node: Node): Statement["sort"] {
  if (is(node, "TSInterfaceDeclaration", "TSTypeAliasDeclaration")) return "type";
  const named = is(node, "VariableDeclaration")
    ? node.declarations.find(({ init }) => init && isAnonymousDefinition(init))
    : undefined;
  const value = named?.init ? withoutTypes(named.init) : node;
  if (is(value, "ClassDeclaration", "ClassExpression")) return "class";
  return isFunction(value) || is(value, "TSDeclareFunction") ? "function" : "other";
}

/** Reads what each top-level statement of a file defines, uses and does. */
export class StatementReader {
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
