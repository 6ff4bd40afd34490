import { is, isFunction, keyName, type Node, stringValue } from "../../../languages/javascript/ast.ts";
import type { Binding } from "../../../languages/javascript/bindings.ts";
import { requiredBy } from "../../../languages/javascript/loading.ts";
import { isPure } from "../../../languages/javascript/purity.ts";
import { type Scopes, scopesOf } from "../../../languages/javascript/scopes.ts";
import type { JavaScriptSource } from "../../../languages/javascript/source.ts";
import { groupBy } from "../../../system/collections.ts";
import { type Base, type Definition, Owners } from "../../usage/facts.ts";
import { type ExportSite, exportSitesOf } from "../export-sites.ts";
import { memberNamesIn } from "../member-names.ts";

export const definedBy = (declaration: Node): Node | null =>
  is(declaration, "VariableDeclarator") ? declaration.init : declaration;

export function kindOf(value: Node | null): Definition["kind"] {
  if (isFunction(value) || is(value, "TSDeclareFunction")) return "function";
  if (is(value, "ClassDeclaration", "ClassExpression")) return "class";
  return value?.type.startsWith("TS") && value.type.endsWith("Declaration") ? "type" : "variable";
}

/** The names that a file declares, imports and exports, and the code that belongs to each definition. */
export class TopLevel {
  readonly source: JavaScriptSource;
  readonly scopes: Scopes;
  readonly words: Set<string>;
  /** By the exported value. */
  readonly sites: Map<Node, ExportSite[]>;
  readonly loads = new Map<Node, string>();
  readonly bindings: Binding[];
  /** Values that are exported with no variable to hold them. */
  readonly unnamed: ExportSite[];
  readonly owners: Owners;

  constructor(source: JavaScriptSource) {
    this.source = source;
    this.scopes = scopesOf(source);
    this.words = memberNamesIn(source);
    for (const call of source.nodes("CallExpression", "ImportExpression")) {
      const specifier = is(call, "ImportExpression") ? stringValue(call.source) : requiredBy(source, call);
      if (specifier !== undefined) this.loads.set(call, specifier);
    }
    const sites = exportSitesOf(source);
    this.sites = groupBy(sites, ({ value }) => value);
    this.bindings = [...this.scopes.top.bindings.values()].filter((one) => !this.originOf(one));
    this.unnamed = sites.filter(({ value }) => !this.scopes.bindingOf(value) && !this.loads.has(value));
    const isInert = (value: Node | null): boolean =>
      !value ||
      kindOf(value) === "type" ||
      is(value, "TSDeclareFunction") ||
      kindOf(value) === "class" ||
      isPure(source, value);
    this.owners = new Owners([
      ...this.bindings.map(({ declarations }) => declarations.filter((one) => isInert(definedBy(one)))),
      ...this.unnamed.map(({ value }) => (isInert(value) ? [value] : [])),
    ]);
  }

  /** Where an imported or required variable comes from. */
  originOf({ name, declarations: [declaration] }: Binding): Required<Base> | undefined {
    if (is(declaration.parent, "ImportDeclaration")) {
      const taken = is(declaration, "ImportSpecifier") ? keyName(declaration.imported) : undefined;
      return { specifier: declaration.parent.source.value, name: taken ?? "default" };
    }
    const value = is(declaration, "VariableDeclarator") ? declaration.init : undefined;
    const specifier = value && this.loads.get(value);
    if (!specifier || !is(declaration, "VariableDeclarator")) return undefined;
    return { specifier, name: is(declaration.id, "Identifier") ? "default" : name };
  }

  /** A binding's uses, and apart from them the names under which it is exported. */
  usesOf({ references }: Binding): { uses: Node[]; exportedAs: string[] } {
    const all = references.map(({ identifier }): Node => identifier);
    return {
      uses: all.filter((use) => !this.sites.has(use)),
      exportedAs: all.flatMap((use) => this.sites.get(use)?.map((site) => site.exportedAs) ?? []),
    };
  }
}
