import { memoize } from "../../system/collections.ts";
import { ancestor, field, is, type Node } from "./ast.ts";
import { type BindingKind, roleOf } from "./roles.ts";
import type { PythonSource } from "./source.ts";

export interface Scope {
  kind: "module" | "class" | "function" | "lambda" | "comprehension" | "type-parameters";
  node: Node;
  parent: Scope | undefined;
  bindings: Map<string, Binding>;
  /** The names that a `global` or `nonlocal` statement sends elsewhere. */
  declared: Map<string, "global" | "nonlocal">;
}

/** An identifier, and the scope whose code it is in. That need not be its binding's scope. */
export interface Occurrence {
  identifier: Node;
  scope: Scope;
}

export interface Site extends Occurrence {
  kind: BindingKind;
}

/** One variable. Both lists are in the order of the text, and `x += 1` is in both. */
export interface Binding {
  /** As the compiler spells it: `__x` in class `C` is `_C__x`. */
  name: string;
  scope: Scope;
  /** Where it is bound, deleted or declared. */
  sites: Site[];
  /** Where code reads it. Text that may name it is in `named-in-text.ts`. */
  references: Occurrence[];
}

const COMPREHENSIONS = new Set(
  "list_comprehension set_comprehension dictionary_comprehension generator_expression".split(" "),
);
const KINDS = new Map<string, Scope["kind"]>([
  ["module", "module"],
  ["class_definition", "class"],
  ["function_definition", "function"],
  ["lambda", "lambda"],
  ["type_parameter", "type-parameters"],
  ["type_alias_statement", "type-parameters"],
]);

/** The node that opens the scope in which a node runs. Defaults and a first iterable run outside their owner. */
function scopeNodeAround(node: Node): Node {
  let child = node;
  let grandchild = node;
  let isInAnnotation = false;
  for (let owner = node.parent; owner; owner = owner.parent) {
    isInAnnotation ||= child.type === "type";
    if (COMPREHENSIONS.has(owner.type)) {
      if (child !== owner.children[1] || grandchild.field !== "right") return owner;
    } else if (owner.type === "type_alias_statement") {
      return owner;
    } else if (KINDS.has(owner.type) && owner.type !== "type_parameter") {
      if (child.field === "body" || !owner.parent) return owner;
      const typeParameters = field(owner, "type_parameters");
      if (typeParameters && (isInAnnotation || child.field === "superclasses")) return typeParameters;
      isInAnnotation = false;
    }
    grandchild = child;
    child = owner;
  }
  return node;
}

function outerScopeNode(node: Node): Node | undefined {
  if (!node.parent) return undefined;
  if (node.field === "type_parameters") return scopeNodeAround(node.parent);
  return field(node, "type_parameters") ?? scopeNodeAround(node);
}

export class Scopes {
  readonly module: Scope;
  readonly #source: PythonSource;
  readonly #scopes = new Map<Node, Scope>();
  readonly #bindings = new Map<Node, Binding>();

  constructor(source: PythonSource) {
    this.#source = source;
    this.module = this.openedBy(source.root);
    const sites: Site[] = [];
    const reads: Occurrence[] = [];
    for (const identifier of source.nodes("identifier")) {
      const role = roleOf(identifier);
      if (role === "label") continue;
      const scope = this.#scopeFor(identifier, role);
      if (role === "read" || role === "augmented") reads.push({ identifier, scope });
      if (role !== "read") sites.push({ identifier, scope, kind: role });
    }
    // Any binding in a scope makes the name local to all of it, so names resolve only once all are known.
    for (const site of sites) if (site.kind === "declaration") this.#declare(site);
    for (const site of sites) this.#create(site);
    for (const site of sites) this.#resolve(site, this.#homeOf(site))?.sites.push(site);
    for (const read of reads) this.#read(read);
  }

  /** Every variable of every scope. */
  bindings(): Binding[] {
    return [...this.#scopes.values()].flatMap((scope) => [...scope.bindings.values()]);
  }

  /** Undefined for a label, a builtin, and a name that a star import may bring. */
  bindingOf(identifier: Node): Binding | undefined {
    return this.#bindings.get(identifier);
  }

  /** The scope in which a node runs. */
  around(node: Node): Scope {
    return this.openedBy(scopeNodeAround(node));
  }

  /** The scope inside a module, definition, lambda or comprehension. */
  openedBy(node: Node): Scope {
    const known = this.#scopes.get(node);
    if (known) return known;
    const outer = outerScopeNode(node);
    const scope: Scope = {
      kind: KINDS.get(node.type) ?? "comprehension",
      node,
      parent: outer && this.openedBy(outer),
      bindings: new Map(),
      declared: new Map(),
    };
    this.#scopes.set(node, scope);
    return scope;
  }

  /** The variable that a name would mean in a scope. */
  lookUp(name: string, from: Scope): Binding | undefined {
    for (let scope: Scope | undefined = from; scope; scope = scope.parent) {
      const seesClass = scope === from || (from.kind === "type-parameters" && scope === from.parent);
      if (scope.kind === "class" && !seesClass) continue;
      if (scope.declared.get(name) === "global") return this.module.bindings.get(name);
      const binding = scope.bindings.get(name);
      if (binding) return binding;
    }
    return undefined;
  }

  /** Whether a name, written at a node, would certainly be the builtin. */
  isBuiltin(name: string, at: Node): boolean {
    const isShadowed = this.lookUp(name, this.around(at)) || this.module.bindings.has(name);
    return !isShadowed && this.#source.nodes("wildcard_import").length === 0;
  }

  #scopeFor(identifier: Node, role: BindingKind | "read"): Scope {
    if (role === "type-alias") return this.around(ancestor(identifier, "type_alias_statement") as Node);
    if (role !== "parameter") return this.around(identifier);
    return this.openedBy(ancestor(identifier, "function_definition", "lambda") as Node);
  }

  #nameOf({ identifier, scope }: Occurrence): string {
    const name = this.#source.textOf(identifier).normalize("NFKC");
    if (!name.startsWith("__") || name.endsWith("__")) return name;
    let owner: Scope | undefined = scope;
    while (owner && owner.kind !== "class") owner = owner.parent;
    const prefix = this.#source.textOf(field(owner?.node, "name")).replace(/^_+/, "");
    return prefix ? `_${prefix}${name}` : name;
  }

  /** A walrus binds outside the comprehensions that it is in. */
  #homeOf({ kind, scope }: Site): Scope {
    let home = scope;
    while (kind === "walrus" && home.kind === "comprehension" && home.parent) home = home.parent;
    return home;
  }

  #declare(site: Site): void {
    const keyword = is(site.identifier.parent, "global_statement") ? "global" : "nonlocal";
    site.scope.declared.set(this.#nameOf(site), keyword);
  }

  #create(site: Site): void {
    const [name, home] = [this.#nameOf(site), this.#homeOf(site)];
    if (home.declared.get(name) === "nonlocal") return;
    const scope = home.declared.has(name) ? this.module : home;
    if (!scope.bindings.has(name)) scope.bindings.set(name, { name, scope, sites: [], references: [] });
  }

  #resolve(occurrence: Occurrence, from: Scope): Binding | undefined {
    const binding = this.lookUp(this.#nameOf(occurrence), from);
    if (binding) this.#bindings.set(occurrence.identifier, binding);
    return binding;
  }

  #read(read: Occurrence): void {
    const binding = this.#resolve(read, read.scope);
    binding?.references.push(read);
    // Until a class body has bound a name, as in `os = os`, it reads the module's.
    if (binding?.scope.kind === "class") this.module.bindings.get(binding.name)?.references.push(read);
  }
}

export const scopesOf = memoize((source: PythonSource): Scopes => new Scopes(source));
