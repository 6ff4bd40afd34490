import { posix } from "node:path";
import { linksTo } from "../../../../graph/imports.ts";
import { isPackage } from "../../../../graph/python/packages.ts";
import { commentsIn } from "../../../../languages/layout.ts";
import {
  bodyOf,
  descendants,
  field,
  is,
  isStringStatement,
  type Node,
  plainAssignment,
  statementOf,
  undecorated,
} from "../../../../languages/python/ast.ts";
import { endOf } from "../../../../languages/python/block-edits.ts";
import { importsIn } from "../../../../languages/python/imports.ts";
import { moduleNameOf } from "../../../../languages/python/named-in-text.ts";
import { isOpenToReflection } from "../../../../languages/python/reflection.ts";
import { commentsAbove } from "../../../../languages/python/removal.ts";
import { type Binding, scopesOf } from "../../../../languages/python/scopes.ts";
import type { PythonSource } from "../../../../languages/python/source.ts";
import { isQuietStandard } from "../../../../languages/python/standard-library.ts";
import type { Source } from "../../../../languages/source.ts";
import { byStart, contains, overlapping } from "../../../../languages/text.ts";
import type { CrossFileIndex } from "../../../../workspace/index/cross-file.ts";
import { isAboutFile } from "../comments.ts";
import {
  type Item,
  type Link,
  type Linkage,
  type Linker,
  type Module,
  namesUsedBy,
  rootOf,
  type Statement,
  type Tie,
  type Use,
} from "../module.ts";
import { basesOf, effectOf, type FullName, PLAIN_BASE, unknownDecoratorOf } from "./effects.ts";
import { IMPORTS, linkagesIn, plainImportsOf } from "./linkages.ts";
import { mayBeFetched, whyLocated, whyNamed, whyUnwelcome } from "./surroundings.ts";
import { runsWithModule, UseFinder } from "./uses.ts";

const ABOUT_MODULE = /^__(name|file|doc|spec|loader|package|path|annotations)__$/;
const FOLDER_OF_FILE =
  /(Path\(__file__\)(\.(resolve|absolute)\(\))?\.parent|dirname\(([\w.]+path\()?__file__)/g;

export const isScript = ({ text }: Source): boolean => /__name__\s*==\s*["']__main__/.test(text);

/** Python code for a module's `__name__` that works in any file beside it. Undefined where that name is not known. */
export function nameFromBeside(index: CrossFileIndex, source: PythonSource): string | undefined {
  const { path } = source;
  const name = moduleNameOf(path);
  if (isScript(source) || name === "__main__") return undefined;
  if (path.endsWith("__init__.py")) return "__package__";
  if (isPackage(index, posix.dirname(path))) return `f"{__package__}.${name}"`;
  const importers = index.ask(linksTo, path);
  return importers.length > 0 && importers.every(({ specifier }) => specifier === name)
    ? `"${name}"`
    : undefined;
}

/** Reads the statements of one file. */
class Reader {
  readonly #index: CrossFileIndex;
  readonly #source: PythonSource;
  readonly #imports: Map<string, Link>;
  readonly #sites: { name: string; start: number; end: number }[];

  constructor(index: CrossFileIndex, source: PythonSource, linkages: readonly Linkage[]) {
    this.#index = index;
    this.#source = source;
    this.#imports = new Map(
      linkages.flatMap(({ links }) => links.flatMap((link) => (link.local ? [[link.local, link]] : []))),
    );
    const { module } = scopesOf(source);
    this.#sites = [...module.bindings.values()]
      .flatMap(({ name, sites }) => {
        const atTop = sites.filter(({ scope }) => scope.kind !== "function");
        // A name that only functions assign belongs with them.
        return (atTop.length > 0 ? atTop : sites).map(({ identifier: { start, end } }) => ({
          name,
          start,
          end,
        }));
      })
      .sort(byStart);
  }

  read(node: Node): Statement {
    const source = this.#source;
    const finder = new UseFinder(source, node);
    const above = commentsAbove(source, node);
    const own =
      above[0]?.start === 0
        ? []
        : above.slice(above.findLastIndex((comment) => isAboutFile(source, comment)) + 1);
    const defines = [...new Set(overlapping(this.#sites, node).map(({ name }) => name))];
    const value = this.#loggerIn(node);
    const definition = undecorated(node);
    const bases = basesOf(node).filter((base) => !PLAIN_BASE.test(this.#fullName(base) ?? ""));
    const usesOfBases = finder.uses.filter(({ path: [root] }) =>
      bases.some((base) => base.start === root?.start),
    );
    const isAlone = !source.text.slice(node.end, endOf(source, node)).trimStart().startsWith(";");
    return {
      kind: "statement",
      start: node.start,
      end: node.end,
      extent: { start: (own[0] ?? node).start, end: isAlone ? endOf(source, node) : node.end },
      defines,
      shape: () => finder.shape(),
      uses: finder.uses,
      effect: value ? "reads" : effectOf(source, node, this.#fullName),
      loads: descendants(node, ...IMPORTS)
        .filter((inner) => runsWithModule(source, inner))
        .flatMap((inner) => linkagesIn(source, inner, false).map(({ specifier }) => specifier as string)),
      bases: usesOfBases,
      watchesSubclasses: bodyOf(definition).some((member) =>
        /^(__init_subclass__|__new__)$/.test(source.textOf(field(undecorated(member), "name"))),
      ),
      tie: this.#tieOf(node, defines, finder.uses),
      value,
      aliasOf: this.#aliasIn(node),
      sort: is(definition, "class_definition")
        ? "class"
        : is(definition, "function_definition")
          ? "function"
          : "other",
      isHoisted: false,
    };
  }

  readonly #fullName: FullName = (expression) => {
    let root = expression;
    while (is(root, "attribute")) root = field(root, "object") as Node;
    if (!is(root, "identifier")) return undefined;
    const text = this.#source.textOf(expression);
    const name = this.#source.textOf(root);
    const binding = scopesOf(this.#source).bindingOf(root);
    if (!binding) return scopesOf(this.#source).isBuiltin(name, root) ? text : undefined;
    const link = binding.scope.kind === "module" ? this.#imports.get(name) : undefined;
    if (!link || link.bindsPackage) return link && `${text}${text === name ? "." : ""}`;
    return `${link.specifier}${link.member ? `.${link.member.name}` : ""}${text.slice(name.length)}`;
  };

  #aliasIn(node: Node): string | undefined {
    const { target, value } = plainAssignment(node) ?? {};
    if (!is(target, "identifier") || !is(value, "identifier")) return undefined;
    const [alias, original] = [target, value].map((name) => scopesOf(this.#source).bindingOf(name as Node));
    if (alias?.sites.length !== 1 || original?.sites.length !== 1 || /^__\w+__$/.test(alias.name))
      return undefined;
    const home = statementOf(original.sites[0]?.identifier as Node);
    const assignment = home.children[0];
    const isPlain =
      is(undecorated(home), "function_definition", "class_definition", ...IMPORTS) ||
      (is(assignment, "assignment") && field(assignment, "right") !== undefined);
    // A name that a block binds may be left without a value, and then the alias fails.
    const isBound = isPlain && home.end < node.start && home.parent === this.#source.root;
    return isBound ? original.name : undefined;
  }

  /** `getLogger` gives the same object for the same name, wherever it is called. */
  #loggerIn(node: Node): string | undefined {
    const source = this.#source;
    const { target, value } = plainAssignment(node) ?? {};
    const callee = field(value, "function");
    if (!is(target, "identifier") || !callee || this.#fullName(callee) !== "logging.getLogger")
      return undefined;
    if (scopesOf(source).bindingOf(target as Node)?.sites.length !== 1) return undefined;
    const given = source.textOf(field(value, "arguments")).slice(1, -1).trim();
    const name = (given === "__name__" ? nameFromBeside(this.#index, source) : given)?.replaceAll("'", '"');
    if (name === undefined) return undefined;
    if (/^("[\w.-]+")?$/.test(name)) return `the logger ${name}`;
    return /^(__package__|f"\{__package__\}\.\w+")$/.test(name)
      ? `the logger ${name} in ${posix.dirname(source.path)}/`
      : undefined;
  }

  #tieOf(node: Node, defines: readonly string[], uses: readonly Use[]): Tie | undefined {
    const source = this.#source;
    const text = source.textOf(node);
    const inFile = (why: string): Tie => ({ to: "file", why });
    const decorator = unknownDecoratorOf(source, node, this.#fullName);
    if (decorator)
      return inFile(`has the decorator \`${decorator}\`, which may register it under its module's name`);
    if (defines.some((name) => /^__\w+__$/.test(name))) return inFile("describes its module");
    if (text.includes(">>>")) return inFile("has a doctest, which runs among its module's names");
    if (commentsIn(source, node).some(({ body }) => /^\s*type:(?!\s*ignore)/.test(body)))
      return inFile("has its types in comments");
    const names = uses.flatMap((use) =>
      ABOUT_MODULE.test(rootOf(use) ?? "") ? (rootOf(use) as string) : [],
    );
    const ofFolder =
      names.filter((name) => name === "__package__").length + (text.match(FOLDER_OF_FILE)?.length ?? 0);
    return names[0]
      ? { to: ofFolder === names.length ? "folder" : "file", why: `uses \`${names[0]}\`` }
      : undefined;
  }
}

/** Overloads and the arms of one `if` or `try` give a name one value. A function's assignment may give it another. */
function isReassigned({ sites }: Binding, statements: readonly Statement[]): boolean {
  const homes = new Set(
    sites
      .filter(({ kind }) => kind !== "function")
      .map(({ identifier }) => statements.find((one) => contains(one, identifier))),
  );
  return homes.size > 1 || sites.some(({ kind }) => kind === "declaration" || kind === "delete");
}

function read(index: CrossFileIndex, source: PythonSource): Module {
  const imports = plainImportsOf(source);
  const reader = new Reader(index, source, [...imports.values()].flat());
  const items = source.root.children
    .filter((node, at) => !is(node, "future_import_statement") && !(at === 0 && isStringStatement(node)))
    .flatMap((node): Item[] => imports.get(node) ?? [reader.read(node)]);
  const statements = items.filter((item) => item.kind === "statement");
  const lists = statements.filter(({ start }) => source.text.startsWith("__all__", start));
  const features = source
    .nodes("future_import_statement")
    .flatMap((node) => importsIn(source, node).map(({ member }) => member));
  const { module } = scopesOf(source);
  const isOpen = isOpenToReflection(source, module);
  return {
    source,
    items,
    dialect:
      features.length > 0
        ? `Python with \`from __future__ import ${features.sort().join(", ")}\``
        : "Python with no `__future__` import",
    obstacle: isOpen
      ? "may look its names up while it runs, as with `globals()` or `eval`"
      : source.path.endsWith(".pyi")
        ? "is a stub"
        : undefined,
    declaredExports: new Map(),
    isOpaque: false,
    starNames: lists.length > 0 ? [...namesUsedBy(lists)].filter((name) => name !== "__all__") : undefined,
    reassigned: new Set(
      [...module.bindings.values()]
        .filter((binding) => isReassigned(binding, statements))
        .map(({ name }) => name),
    ),
    copiesImports: true,
  };
}

export const python: Linker<PythonSource> = {
  read,
  isQuiet: isQuietStandard,
  isPlainBase: (name) => PLAIN_BASE.test(name),
  whyLocated,
  whyNamed,
  whyUnwelcome,
  mayBeFetched,
};
