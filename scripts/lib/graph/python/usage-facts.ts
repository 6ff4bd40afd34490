import {
  ancestor,
  bodyOf,
  field,
  is,
  isStringStatement,
  type Node,
  statementOf,
  undecorated,
} from "../../languages/python/ast.ts";
import { boundBy, type Imported, importsIn } from "../../languages/python/imports.ts";
import { stringsNaming } from "../../languages/python/named-in-text.ts";
import { isPure } from "../../languages/python/purity.ts";
import { isOpenToReflection } from "../../languages/python/reflection.ts";
import { roleOf } from "../../languages/python/roles.ts";
import { type Binding, type Scopes, type Site, scopesOf } from "../../languages/python/scopes.ts";
import type { PythonSource } from "../../languages/python/source.ts";
import { spanOf } from "../../languages/text.ts";
import { groupBy } from "../../system/collections.ts";
import { anyOf } from "../../system/words.ts";
import {
  type Base,
  type Definition,
  EVERY_NAME,
  type Import,
  type Member,
  Owners,
  packWords,
  type Taken,
  USED,
  type UsageFacts,
} from "../usage/facts.ts";
import { attributesOf, computedNamesIn, memberNamesIn } from "./member-names.ts";
import { isProtocolMethod } from "./protocols.ts";
import { submoduleOf } from "./scan.ts";

/** Any other decorator may register what it is put on. */
const ONLY_WRAPS =
  /^@(\w+\.)?((static|class|abstract)method|(cached_)?property|(lru_)?cache|(async)?contextmanager|dataclass|total_ordering|runtime_checkable|final)\b/;
/** These neither register their heirs nor call methods by names of their own choice. */
const HARMLESS_BASE = anyOf(
  "",
  /^(object|ABC|Generic|Protocol|NamedTuple|TypedDict|(Int|Str)?(Enum|Flag)|str|int|BaseModel|BaseSettings)$/,
  /^(Exception|(Value|Type|Key|Runtime|Lookup|OS|IO)Error|(User)?Warning)$/,
);
/** Servers, test runners and other hosts look for variables of these names. */
const READ_BY_HOSTS =
  /^(__\w+__|_|app|application|api|celery|(lambda_)?handler|(create|make)_app|urlpatterns|app_name|register|pytest\w+|(down_)?revision)$/;
/** Every module has one by habit, whether or not it logs yet. */
const LOGGER = /^(log(ger)?|LOG(GER)?)$/;
const DEFINING: Partial<Record<Site["kind"], Definition["kind"]>> = {
  function: "function",
  class: "class",
  assignment: "variable",
  "type-alias": "type",
};

const isTypeCheckOnly = (source: PythonSource, node: Node): boolean => {
  const owner = ancestor(node, "if_statement");
  return owner !== undefined && /\bTYPE_CHECKING$/.test(source.textOf(field(owner, "condition")));
};

function timingOf(source: PythonSource, statement: Node): Import["kind"] {
  if (isTypeCheckOnly(source, statement)) return "type";
  if (ancestor(statement, "try_statement", "if_statement", "with_statement")) return "optional";
  return ancestor(statement, "function_definition") ? "lazy" : "eager";
}

class Reader {
  readonly #source: PythonSource;
  readonly #scopes: Scopes;
  readonly #words: Set<string>;
  readonly #bindings: Binding[];
  readonly #owners: Owners;
  readonly #origins = new Map<Node, Imported>();

  constructor(source: PythonSource) {
    this.#source = source;
    this.#scopes = scopesOf(source);
    this.#words = memberNamesIn(source);
    for (const statement of source.nodes("import_statement", "import_from_statement"))
      for (const imported of importsIn(source, statement)) this.#origins.set(boundBy(imported), imported);
    this.#bindings = [...this.#scopes.module.bindings.values()].filter(
      ({ sites }) => sites.length > 0 && sites.every(({ kind }) => DEFINING[kind]),
    );
    this.#owners = new Owners(this.#bindings.map(({ sites }) => sites.flatMap((site) => this.#bodyAt(site))));
  }

  facts(): UsageFacts {
    const source = this.#source;
    const acts = (statement: Node): boolean =>
      is(statement, "for_statement", "while_statement", "with_statement") ||
      (is(statement, "expression_statement") && is(statement.children[0], "call", "await"));
    return {
      definitions: this.#bindings.map((binding, at) => this.#definitionOf(binding, at)),
      imports: [
        ...[...this.#origins.values()].flatMap((one) => this.#importsFor(one)),
        ...this.#starImports(),
      ],
      words: packWords(this.#words),
      computed: computedNamesIn(source),
      acts: source.root.children.some(acts),
    };
  }

  #bodyAt({ identifier, kind, scope }: Site): Node[] {
    const value = kind === "assignment" ? field(identifier.parent, "right") : undefined;
    return scope !== this.#scopes.module || (value && !isPure(this.#source, value))
      ? []
      : [statementOf(identifier)];
  }

  /** References, and quoted types. */
  #usesOf({ name, references }: Binding): Node[] {
    const isCode = (text: Node): boolean => {
      const statement = statementOf(text);
      if (isStringStatement(statement) || this.#source.text.startsWith("__all__", statement.start))
        return false;
      return ancestor(text, "type") !== undefined || !/\w\s+\w/.test(this.#source.textOf(text));
    };
    return [
      ...references.map(({ identifier }) => identifier),
      ...stringsNaming(this.#source, name).filter(isCode),
    ];
  }

  #isRegistered(definition: Node): boolean {
    const decorators = statementOf(definition).children.filter((child) => is(child, "decorator"));
    return decorators.some((decorator) => !ONLY_WRAPS.test(this.#source.textOf(decorator)));
  }

  #definitionOf(binding: Binding, at: number): Definition {
    const { name, sites } = binding;
    const { identifier, kind } = sites[0] as Site;
    const node = identifier.parent as Node;
    const isKept =
      READ_BY_HOSTS.test(name) ||
      LOGGER.test(name) ||
      isOpenToReflection(this.#source, this.#scopes.module) ||
      sites.some((site) => this.#isRegistered(site.identifier));
    return {
      ...spanOf(identifier),
      name,
      kind: DEFINING[kind] ?? "variable",
      exportedAs: [name],
      users: isKept ? USED : this.#owners.usersOf(this.#usesOf(binding), at),
      ...(kind === "class" && {
        bases: this.#basesOf(node),
        members: this.#isRegistered(node)
          ? []
          : [...this.#unreadMethods(node), ...this.#unreadAttributes(node)],
      }),
    };
  }

  #basesOf(node: Node): Base[] {
    return (field(node, "superclasses")?.children ?? []).flatMap((written) => {
      const base = is(written, "subscript") ? (written.children[0] as Node) : written;
      const text = this.#source.textOf(base);
      if (
        HARMLESS_BASE.test(text.replace(/^\w+\./, "")) ||
        /^(total|metaclass) *= *(\w+\.)?(True|False|ABCMeta)$/.test(text)
      )
        return [];
      const [site] = this.#scopes.bindingOf(base)?.sites ?? [];
      const origin = site && this.#origins.get(site.identifier);
      return origin?.member ? { specifier: origin.module, name: origin.member } : { name: text };
    });
  }

  #unreadAttributes(owner: Node): Member[] {
    const source = this.#source;
    return attributesOf(source, owner)
      .map((head): Member => ({ ...spanOf(head), name: source.textOf(head), kind: "attribute" }))
      .filter(({ name }) => !this.#words.has(name) && !isProtocolMethod(name));
  }

  #unreadMethods(owner: Node): Member[] {
    const { bindings } = this.#scopes.openedBy(owner);
    return bodyOf(owner).flatMap((statement) => {
      const head = is(undecorated(statement), "function_definition") && field(undecorated(statement), "name");
      if (!head) return [];
      const name = this.#source.textOf(head);
      if (this.#words.has(name) || isProtocolMethod(name) || this.#isRegistered(head)) return [];
      if (bindings.get(name)?.references.length !== 0) return [];
      const isProperty = /^@\S*property\b/.test(this.#source.textOf(statement));
      return { ...spanOf(head), name, kind: isProperty ? "property" : "method" };
    });
  }

  /** The attributes that follow a name. */
  #pathAfter(use: Node): string[] {
    const { parent } = use;
    if (is(use, "string_content")) return this.#source.textOf(use).match(/(?<=\w\.)\w+/g) ?? [];
    if (!parent || use.field !== "object") return [];
    return [this.#source.textOf(field(parent, "attribute")), ...this.#pathAfter(parent)];
  }

  /** What the uses of a variable take from the module that lies this many attributes into it. */
  #takenThrough(uses: Node[], depth: number): Taken[] {
    // What is called is no module, even if a module has the same name.
    const asModule = uses.filter((use) => use.field !== "function");
    return [...groupBy(asModule, (use) => this.#pathAfter(use)[depth] ?? EVERY_NAME)].map(([name, own]) => ({
      name,
      users: this.#owners.usersOf(own),
    }));
  }

  #importsFor(imported: Imported): Import[] {
    const { statement, item, module, member } = imported;
    const binding = this.#scopes.bindingOf(boundBy(imported));
    const uses = binding ? this.#usesOf(binding) : [];
    const place = { ...spanOf(item), kind: timingOf(this.#source, statement) };
    const exportedAs = binding?.scope === this.#scopes.module ? binding.name : undefined;
    const passed = (name: string): Taken[] => (exportedAs ? [{ name, users: [], exportedAs }] : []);
    if (member === undefined) {
      const parts = is(item, "aliased_import") ? [module] : module.split(".");
      return parts.map((_, depth) => ({
        ...place,
        ...(depth < parts.length - 1 && { kind: "implied" }),
        specifier: parts.slice(0, depth + 1).join("."),
        takes: [...this.#takenThrough(uses, depth), ...(parts.length === 1 ? passed(EVERY_NAME) : [])],
      }));
    }
    // An import that nothing uses still needs its name to exist, unless it is there to be passed on.
    const isOnlyPassed = uses.length === 0 && this.#source.path.endsWith("__init__.py");
    const users = uses.length > 0 ? this.#owners.usersOf(uses) : USED;
    return [
      {
        ...place,
        specifier: module,
        takes: [...passed(member), ...(isOnlyPassed ? [] : [{ name: member, users }])],
      },
      {
        ...place,
        kind: "implied",
        specifier: submoduleOf(module, member),
        takes: [...this.#takenThrough(uses, 0), ...passed(EVERY_NAME)],
      },
    ];
  }

  /** Any name that the file does not bind may come from a star. */
  #starImports(): Import[] {
    const source = this.#source;
    return source.nodes("wildcard_import").map((star) => {
      const unbound = source
        .nodes("identifier")
        .filter((one) => !this.#scopes.bindingOf(one) && roleOf(one) === "read");
      const takes = [...groupBy(unbound, (one) => source.textOf(one))].map(([name, uses]) => ({
        name,
        users: this.#owners.usersOf(uses),
      }));
      return {
        ...spanOf(star),
        specifier: source.textOf(field(star.parent, "module_name")),
        kind: timingOf(source, star),
        takes: [...takes, { name: EVERY_NAME, users: [], exportedAs: EVERY_NAME }],
      };
    });
  }
}

export const usageFactsOf = (source: PythonSource): UsageFacts => new Reader(source).facts();
