import { ANY_MEMBER, SELF, type Use, type Value, type Variable } from "../symbols.ts";
import { field, is, type Node, statementOf, withoutParentheses } from "./ast.ts";
import { boundBy, importsIn } from "./imports.ts";
import { mayBeUsedByName } from "./reflection.ts";
import { roleOf } from "./roles.ts";
import { type Binding, type Scopes, type Site, scopesOf } from "./scopes.ts";
import type { PythonSource } from "./source.ts";

const COLLECTION = /^(list|dict|set|defaultdict|deque|OrderedDict|Counter)$/;

const VALUE_KINDS: Record<string, Value["kind"]> = {
  integer: "number",
  float: "number",
  string: "string",
  concatenated_string: "string",
  true: "boolean",
  false: "boolean",
  none: "null",
  list: "collection",
  dictionary: "collection",
  set: "collection",
  list_splat: "spread",
  dictionary_splat: "spread",
};

const VARIABLE_KINDS: Partial<Record<Site["kind"], Variable["kind"]>> = {
  parameter: "parameter",
  assignment: "variable",
  annotation: "variable",
  unpacking: "part",
  loop: "part",
  with: "part",
  except: "part",
  import: "import",
  function: "function",
  class: "class",
};

/** What is done with a whole chain: the action, the node that does it, and the values that it takes. */
function actionOn(chain: Node): [Use["action"], Node, Node[]] {
  const { parent = chain } = chain;
  if (chain.field === "function") {
    const list = field(parent, "arguments");
    return ["call", parent, list?.type === "argument_list" ? list.children : parent.children.slice(1)];
  }
  if (chain.field === "left" && is(parent, "assignment", "augmented_assignment"))
    return [parent.type === "assignment" ? "write" : "update", parent, parent.children.slice(-1)];
  return [is(parent, "delete_statement", "pattern_list") ? "write" : "read", chain, []];
}

const standsAsStatement = ({ parent }: Node): boolean =>
  parent?.type === "await"
    ? standsAsStatement(parent)
    : is(parent, "expression_statement", "delete_statement");

const firstSiteOf = ({ sites, scope }: Binding): Site | undefined =>
  sites.find((site) => site.scope === scope) ?? sites[0];

const isSelf = ({ name, sites }: Binding): boolean =>
  (name === "self" || name === "cls") && sites[0]?.kind === "parameter";

/** The names in `__all__`, if the module has one. */
function listedNames(source: PythonSource, scopes: Scopes): Set<string> | undefined {
  const all = scopes.module.bindings.get("__all__");
  const statements =
    all && [...all.sites, ...all.references].map(({ identifier }) => statementOf(identifier));
  return (
    statements && new Set(statements.flatMap((statement) => source.textOf(statement).match(/\w+/g) ?? []))
  );
}

/** A file's variables, and each use of a name in it. */
export class Uses {
  readonly all: Use[] = [];
  readonly variables = new Map<Binding, Variable>();
  readonly #source: PythonSource;
  readonly #scopes: Scopes;
  readonly #listed: Set<string> | undefined;
  readonly #byNode = new Map<Node, Use>();
  readonly #taken: [Use, Node[]][] = [];

  constructor(source: PythonSource) {
    this.#source = source;
    this.#scopes = scopesOf(source);
    this.#listed = listedNames(source, this.#scopes);
    for (const binding of this.#scopes.bindings()) {
      const site = firstSiteOf(binding);
      if (site && !isSelf(binding)) this.variables.set(binding, this.#variableFor(binding, site));
    }
    for (const identifier of source.nodes("identifier")) this.#add(identifier);
    // A value may itself be a use, so values come once every use is known.
    for (const [use, nodes] of this.#taken) use.values = nodes.map((node) => this.valueOf(node));
    for (const variable of this.variables.values()) variable.initial = this.#initialOf(variable.head as Node);
  }

  variableOf(identifier: Node | undefined): Variable | undefined {
    const binding = identifier && this.#scopes.bindingOf(identifier);
    return binding && this.variables.get(binding);
  }

  valueOf(expression: Node): Value {
    const { start, end } = expression;
    const node = withoutParentheses(expression);
    const inner = is(node, "await", "keyword_argument") ? node.children.at(-1) : undefined;
    if (inner && node.type === "await") return { ...this.valueOf(inner), start, end };
    if (inner) return { ...this.valueOf(inner), keyword: this.#source.textOf(field(node, "name")) };
    const use = this.#byNode.get(node);
    if (!use) return { kind: VALUE_KINDS[node.type] ?? "other", start, end };
    const isCollection = use.action === "call" && COLLECTION.test(use.members.at(-1) ?? use.root);
    return { kind: isCollection ? "collection" : "use", start, end, use };
  }

  #initialOf({ parent }: Node): Value | undefined {
    const hasOne = is(parent, "assignment", "default_parameter", "typed_default_parameter");
    const value = hasOne ? (field(parent, "right") ?? field(parent, "value")) : undefined;
    return value && this.valueOf(value);
  }

  #originOf(identifier: Node): Variable["origin"] {
    const imported = importsIn(this.#source, statementOf(identifier)).find(
      (one) => boundBy(one) === identifier,
    );
    if (!imported) return undefined;
    const { module, member, item } = imported;
    return { module: member || is(item, "aliased_import") ? module : module.replace(/\..*/, ""), member };
  }

  #variableFor(binding: Binding, { identifier, kind }: Site): Variable {
    const name = this.#source.textOf(identifier);
    const isTopLevel = binding.scope === this.#scopes.module;
    const isPublic = isTopLevel && (this.#listed?.has(name) ?? (kind !== "import" && !name.startsWith("_")));
    const isRest =
      kind === "parameter" && is(identifier.parent, "list_splat_pattern", "dictionary_splat_pattern");
    const plainKind = binding.scope.kind === "class" ? "other" : (VARIABLE_KINDS[kind] ?? "other");
    return {
      name,
      head: identifier,
      kind: isRest ? "rest" : plainKind,
      isTopLevel,
      exportedAs: isPublic ? name : undefined,
      type: this.#source.textOf(field(identifier.parent, "type")) || undefined,
      initial: undefined,
      origin: kind === "import" ? this.#originOf(identifier) : undefined,
      uses: [],
      isOpen: () => mayBeUsedByName(this.#source, binding),
    };
  }

  #memberAfter(chain: Node): string | undefined {
    if (chain.field === "object") return this.#source.textOf(field(chain.parent, "attribute"));
    return chain.field === "value" && chain.parent?.type === "subscript" ? ANY_MEMBER : undefined;
  }

  #add(identifier: Node): void {
    const role = roleOf(identifier);
    if (role === "label" || role === "declaration" || role === "parameter") return;
    const binding = this.#scopes.bindingOf(identifier);
    const variable = binding && this.variables.get(binding);
    if (variable?.head === identifier) return;
    const members: string[] = [];
    let chain = identifier;
    for (let member = this.#memberAfter(chain); member && chain.parent; member = this.#memberAfter(chain)) {
      members.push(member);
      chain = chain.parent;
    }
    const [action, node, taken] = actionOn(chain);
    const use: Use = {
      start: node.start,
      end: node.end,
      root: binding && isSelf(binding) ? SELF : this.#source.textOf(identifier),
      variable,
      members,
      action: role === "read" || role === "augmented" ? action : "write",
      values: [],
      isStatement: standsAsStatement(node),
    };
    this.all.push(use);
    variable?.uses.push(use);
    this.#byNode.set(node, use);
    if (taken.length > 0) this.#taken.push([use, taken]);
  }
}
