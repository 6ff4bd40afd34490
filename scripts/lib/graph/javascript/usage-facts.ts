import {
  ancestorOf,
  dottedName,
  is,
  isFunction,
  keyName,
  type Node,
  type NodeOf,
  stringValue,
} from "../../languages/javascript/ast.ts";
import type { Binding } from "../../languages/javascript/bindings.ts";
import { requiredBy } from "../../languages/javascript/loading.ts";
import { isPure } from "../../languages/javascript/purity.ts";
import { type Scopes, scopesOf } from "../../languages/javascript/scopes.ts";
import type { JavaScriptSource } from "../../languages/javascript/source.ts";
import { spanOf } from "../../languages/text.ts";
import { groupBy } from "../../system/collections.ts";
import {
  type Base,
  type Definition,
  EVERY_NAME,
  type Import,
  type Member,
  Owners,
  packWords,
  type Taken,
  TOP_LEVEL,
  type UsageFacts,
} from "../usage/facts.ts";
import { type ExportSite, exportSitesOf } from "./export-sites.ts";
import { computedNamesIn, memberNamesIn } from "./member-names.ts";
import { isProtocolMethod } from "./protocols.ts";

const TYPE_IN_COMMENT =
  /\bimport\(["']([^"'\n]+)["']\)(?:\.([\w$]+))?|@import\b[^@]*?\bfrom ["']([^"'\n]+)["']/g;
const SAYS_IT_IS_API = /@(public|api|public-?[aA]pi|beta|alpha|lintignore|knipignore)\b(?! private)/;
const HARMLESS_BASE = /^(Error|TypeError|RangeError|(events\.)?EventEmitter|EventTarget)$/;
const USED: number[] = [TOP_LEVEL];

const definedBy = (declaration: Node): Node | null =>
  is(declaration, "VariableDeclarator") ? declaration.init : declaration;

function kindOf(value: Node | null): Definition["kind"] {
  if (isFunction(value) || is(value, "TSDeclareFunction")) return "function";
  if (is(value, "ClassDeclaration", "ClassExpression")) return "class";
  return value?.type.startsWith("TS") && value.type.endsWith("Declaration") ? "type" : "variable";
}

/** The member that follows a module's name, in code, JSX or a type. */
function memberAfter(node: Node): string | undefined {
  const { parent } = node;
  if (is(parent, "MemberExpression") && parent.object === node)
    return keyName(parent.property, parent.computed);
  if (is(parent, "JSXMemberExpression")) return parent.property.name;
  return is(parent, "TSQualifiedName") ? parent.right.name : undefined;
}

function timingOf(call: Node): Import["kind"] {
  if (ancestorOf(call, (node) => is(node, "TryStatement"))) return "optional";
  return is(call, "ImportExpression") || ancestorOf(call, isFunction) ? "lazy" : "eager";
}

class Reader {
  readonly #source: JavaScriptSource;
  readonly #scopes: Scopes;
  readonly #words: Set<string>;
  /** By the exported value. */
  readonly #sites: Map<Node, ExportSite[]>;
  readonly #loads = new Map<Node, string>();
  readonly #bindings: Binding[];
  /** Values that are exported with no variable to hold them. */
  readonly #unnamed: ExportSite[];
  readonly #owners: Owners;

  constructor(source: JavaScriptSource) {
    this.#source = source;
    this.#scopes = scopesOf(source);
    this.#words = memberNamesIn(source);
    for (const call of source.nodes("CallExpression", "ImportExpression")) {
      const specifier = is(call, "ImportExpression") ? stringValue(call.source) : requiredBy(source, call);
      if (specifier !== undefined) this.#loads.set(call, specifier);
    }
    const sites = exportSitesOf(source);
    this.#sites = groupBy(sites, ({ value }) => value);
    this.#bindings = [...this.#scopes.top.bindings.values()].filter((one) => !this.#originOf(one));
    this.#unnamed = sites.filter(({ value }) => !this.#scopes.bindingOf(value) && !this.#loads.has(value));
    const isInert = (value: Node | null): boolean =>
      !value ||
      kindOf(value) === "type" ||
      is(value, "TSDeclareFunction") ||
      isPure(source, value) ||
      kindOf(value) === "class";
    this.#owners = new Owners([
      ...this.#bindings.map(({ declarations }) => declarations.filter((one) => isInert(definedBy(one)))),
      ...this.#unnamed.map(({ value }) => (isInert(value) ? [value] : [])),
    ]);
  }

  facts(): UsageFacts {
    const source = this.#source;
    const isExport = (statement: Node): boolean =>
      is(statement, "ExpressionStatement") &&
      ("directive" in statement || /^(module\.)?exports\b/.test(source.textOf(statement)));
    return {
      definitions: [
        ...this.#bindings.map((binding, at) => this.#definitionOf(binding, at)),
        ...this.#unnamed.map((site) => this.#unnamedDefinitionOf(site)),
      ],
      imports: [...this.#declaredImports(), ...this.#calledImports(), ...this.#typeImports()],
      words: packWords(this.#words),
      computed: computedNamesIn(source),
      acts: source.program.body.some((node) => /(?<!Empty)Statement$/.test(node.type) && !isExport(node)),
    };
  }

  /** Where an imported or required variable comes from. */
  #originOf({ name, declarations: [declaration] }: Binding): Required<Base> | undefined {
    if (is(declaration.parent, "ImportDeclaration")) {
      const taken = is(declaration, "ImportSpecifier") ? keyName(declaration.imported) : undefined;
      return { specifier: declaration.parent.source.value, name: taken ?? "default" };
    }
    const value = is(declaration, "VariableDeclarator") ? declaration.init : undefined;
    const specifier = value && this.#loads.get(value);
    if (!specifier || !is(declaration, "VariableDeclarator")) return undefined;
    return { specifier, name: is(declaration.id, "Identifier") ? "default" : name };
  }

  /** A binding's uses, and apart from them the names under which it is exported. */
  #usesOf({ references }: Binding): { uses: Node[]; exportedAs: string[] } {
    const all = references.map(({ identifier }): Node => identifier);
    return {
      uses: all.filter((use) => !this.#sites.has(use)),
      exportedAs: all.flatMap((use) => this.#sites.get(use)?.map((site) => site.exportedAs) ?? []),
    };
  }

  #definitionOf(binding: Binding, at: number): Definition {
    const { name, identifiers, declarations } = binding;
    const [declaration] = declarations;
    const { uses, exportedAs } = this.#usesOf(binding);
    const statement = (is(declaration, "VariableDeclarator") ? declaration.parent : declaration) as Node;
    if (is(statement.parent, "ExportNamedDeclaration")) exportedAs.push(name);
    if (is(statement.parent, "ExportDefaultDeclaration")) exportedAs.push("default");
    const value = definedBy(declaration);
    const isKept = binding.isDynamic || this.#isThereForOthers(statement, value);
    return {
      ...spanOf(identifiers[0]),
      name,
      kind: kindOf(value),
      exportedAs,
      users: isKept ? USED : this.#owners.usersOf(uses, at),
      ...(isKept && { isForOthers: true }),
      ...this.#classFacts(value),
    };
  }

  #unnamedDefinitionOf({ exportedAs, head, value }: ExportSite): Definition {
    const end = Math.min(head.end, Math.max(value.start, head.start + exportedAs.length));
    return {
      start: head.start,
      end,
      name: exportedAs,
      kind: kindOf(value),
      exportedAs: [exportedAs],
      users: [],
      ...this.#classFacts(value),
    };
  }

  /** A decorator may register it, `declare` describes what exists elsewhere, and a tag can call it API. */
  #isThereForOthers(statement: Node, value: Node | null): boolean {
    const { text } = this.#source;
    if (is(value, "AwaitExpression") || ("declare" in statement && statement.declare)) return true;
    if (value && "decorators" in value && value.decorators?.length) return true;
    const { start } = is(statement.parent, "Program") ? statement : (statement.parent as Node);
    const hasDoc = text
      .slice(Math.max(start - 8, 0), start)
      .trimEnd()
      .endsWith("*/");
    return hasDoc && SAYS_IT_IS_API.test(text.slice(text.lastIndexOf("/*", start), start));
  }

  #classFacts(node: Node | null): Pick<Definition, "bases" | "members"> {
    if (is(node, "TSInterfaceDeclaration"))
      return node.extends.length > 0
        ? { bases: this.#basesOf(node.extends.map((one) => one.expression)) }
        : {};
    if (!is(node, "ClassDeclaration", "ClassExpression")) return {};
    const contracts = (node.implements ?? []).map(({ expression }) => expression);
    return {
      bases: this.#basesOf([...(node.superClass ? [node.superClass] : []), ...contracts]),
      members: node.decorators.length > 0 ? [] : node.body.body.flatMap((one) => this.#unreadMember(one)),
    };
  }

  #basesOf(expressions: Node[]): Base[] {
    return expressions.flatMap((base) => {
      if (HARMLESS_BASE.test(dottedName(base) ?? "")) return [];
      const binding = this.#scopes.bindingOf(base);
      return (binding && this.#originOf(binding)) ?? { name: binding?.name ?? "" };
    });
  }

  /** What is declared private is left to the rules that can remove it. */
  #unreadMember(member: Node): Member | [] {
    if (!is(member, "MethodDefinition", "PropertyDefinition") || !isFunction(member.value)) return [];
    const { key, computed, accessibility, decorators, override } = member;
    if (computed || !is(key, "Identifier") || accessibility === "private" || override) return [];
    if (decorators.length > 0 || this.#words.has(key.name) || isProtocolMethod(key.name)) return [];
    if (this.#isThereForOthers({ ...member, parent: this.#source.program }, null)) return [];
    const isAccessor = "kind" in member && member.kind !== "method";
    return { ...spanOf(key), name: key.name, kind: isAccessor ? "property" : "method" };
  }

  /** An import that nothing uses still needs its name to exist. */
  #take(name: string, identifier: Node): Taken[] {
    const binding = this.#scopes.bindingOf(identifier);
    if (!binding || binding.isDynamic) return [{ name, users: USED }];
    const { uses, exportedAs } = this.#usesOf(binding);
    const passed = exportedAs.map((one): Taken => ({ name, users: [], exportedAs: one }));
    if (uses.length === 0) return passed.length > 0 ? passed : [{ name, users: USED }];
    if (name !== EVERY_NAME) return [...passed, { name, users: this.#owners.usersOf(uses) }];
    const byMember = [...groupBy(uses, (use) => memberAfter(use) ?? EVERY_NAME)];
    return [
      ...passed,
      ...byMember.map(([member, own]) => ({ name: member, users: this.#owners.usersOf(own) })),
    ];
  }

  #takenBy(specifier: Node): Taken[] {
    if (is(specifier, "ExportSpecifier"))
      return [
        { name: keyName(specifier.local) ?? "", users: [], exportedAs: keyName(specifier.exported) ?? "" },
      ];
    if (is(specifier, "ImportSpecifier"))
      return this.#take(keyName(specifier.imported) ?? "", specifier.local);
    if (!is(specifier, "ImportDefaultSpecifier", "ImportNamespaceSpecifier")) return [];
    return this.#take(is(specifier, "ImportDefaultSpecifier") ? "default" : EVERY_NAME, specifier.local);
  }

  /** TypeScript drops an import whose names are only used as types. */
  #isErased(node: NodeOf<"ImportDeclaration" | "ExportNamedDeclaration" | "ExportAllDeclaration">): boolean {
    if ((is(node, "ImportDeclaration") ? node.importKind : node.exportKind) === "type") return true;
    const specifiers: Node[] = "specifiers" in node ? node.specifiers : [];
    const isForTypes = (one: Node): boolean =>
      is(one, "ExportSpecifier")
        ? one.exportKind === "type"
        : "local" in one &&
          this.#scopes.bindingOf(one.local)?.references.every(({ isType }) => isType) === true;
    return this.#source.isTypeScript && specifiers.length > 0 && specifiers.every(isForTypes);
  }

  #declaredImports(): Import[] {
    return this.#source
      .nodes("ImportDeclaration", "ExportNamedDeclaration", "ExportAllDeclaration")
      .flatMap((node) => {
        if (!node.source) return [];
        const takes = is(node, "ExportAllDeclaration")
          ? [
              {
                name: EVERY_NAME,
                users: [],
                exportedAs: (node.exported && keyName(node.exported)) ?? EVERY_NAME,
              },
            ]
          : node.specifiers.flatMap((one) => this.#takenBy(one));
        const kind = this.#isErased(node) ? "type" : "eager";
        return { ...spanOf(node.source), specifier: node.source.value, kind, takes };
      });
  }

  #takenFromCall(call: Node): Taken[] {
    const isRequired = is(call, "CallExpression");
    const module = is(call.parent, "AwaitExpression") ? call.parent : call;
    const { parent } = module;
    if (is(parent, "ExpressionStatement")) return [];
    const [site] = this.#sites.get(module) ?? [];
    if (site) {
      const exportedAs = site.exportedAs === "default" ? EVERY_NAME : site.exportedAs;
      return [{ name: EVERY_NAME, users: [], exportedAs }];
    }
    const whole = [{ name: EVERY_NAME, users: USED }];
    if (!isRequired && module === call) return whole;
    // What `require` gives is also the default export, whose members may be read in the same way.
    const itself = isRequired ? [{ name: "default", users: USED }] : [];
    const member = memberAfter(module);
    if (member) return [...itself, { name: member, users: this.#owners.usersOf([module]) }];
    const target = is(parent, "VariableDeclarator") ? parent.id : undefined;
    if (is(target, "Identifier")) return [...itself, ...this.#take(EVERY_NAME, target)];
    if (!is(target, "ObjectPattern")) return whole;
    const named = target.properties.flatMap((one) => {
      const name = is(one, "Property") && keyName(one.key, one.computed);
      return name ? this.#take(name, one.value) : whole;
    });
    return [...itself, ...named];
  }

  #calledImports(): Import[] {
    return [...this.#loads].map(([call, specifier]) => ({
      ...spanOf(call),
      specifier,
      kind: timingOf(call),
      takes: this.#takenFromCall(call),
    }));
  }

  #typeImports(): Import[] {
    const source = this.#source;
    const places = [
      ...source.nodes("TSImportType"),
      ...source.comments.filter(({ style }) => style === "doc"),
    ];
    const inTypes = places.flatMap((place) =>
      [...source.textOf(place).matchAll(TYPE_IN_COMMENT)].map(
        ([, called, name = EVERY_NAME, declared = ""]): Import => ({
          ...spanOf(place),
          specifier: called ?? declared,
          kind: "type",
          takes: [{ name, users: USED }],
        }),
      ),
    );
    const assigned = source.nodes("TSExternalModuleReference").map(
      ({ expression }): Import => ({
        ...spanOf(expression),
        specifier: expression.value,
        kind: "eager",
        takes: [{ name: EVERY_NAME, users: USED }],
      }),
    );
    return [...inTypes, ...assigned];
  }
}

export const usageFactsOf = (source: JavaScriptSource): UsageFacts => new Reader(source).facts();
