import { isMethodReached, isTakenFromModule } from "../../../graph/python/reach.ts";
import { isShadowed } from "../../../graph/python/resolve.ts";
import { filesWith, withText } from "../../../graph/python/words.ts";
import { ancestor, descendants, field, is, undecorated } from "../../../languages/python/ast.ts";
import { fingerprintOf } from "../../../languages/python/fingerprint.ts";
import { importsIn } from "../../../languages/python/imports.ts";
import { isNamedAsCode } from "../../../languages/python/named-in-text.ts";
import { isOpenToReflection } from "../../../languages/python/reflection.ts";
import { scopesOf } from "../../../languages/python/scopes.ts";
import type { PythonSource } from "../../../languages/python/source.ts";
import { contains } from "../../../languages/text.ts";
import type { Project } from "../../../workspace/project.ts";
import type { Side } from "../../sharpness/goals.ts";
import {
  decoratorName,
  decoratorsOf,
  docstringOf,
  headOf,
  isDunder,
  isGenerator,
  type Member,
  membersOf,
  reachedFrom,
  wordsIn,
} from "./members.ts";
import { isHarmlessImport } from "./pure-modules.ts";

export type Pair<Value> = Record<Side, Value>;

export const OTHER_SIDE: Pair<Side> = { before: "after", after: "before" };

const PLAIN_DECORATOR = /^(staticmethod|classmethod|property|(contextlib\.)?(async)?contextmanager)$/;

const isPrivate = (name: string): boolean => name.startsWith("_") && !isDunder(name);

/** How the members of two versions of a file correspond, and which changes no run of a function can judge. */
export class FileChange {
  readonly project: Project;
  readonly sources: Pair<PythonSource>;
  /** The members that both versions have. */
  readonly kept: Pair<Member>[];
  /** Those that only one has. */
  readonly lone: Pair<Member[]>;
  /** Both of those, where the code is not the same in the other version. */
  readonly changed: Set<Member>;

  constructor(project: Project, sources: Pair<PythonSource>) {
    this.project = project;
    this.sources = sources;
    const [old, current] = [membersOf(sources.before), membersOf(sources.after)];
    const byKey = new Map(old.map((member) => [member.key, member]));
    this.kept = current.flatMap((after) => {
      const before = byKey.get(after.key);
      return before ? { before, after } : [];
    });
    const paired = new Set(this.kept.flatMap(({ before, after }) => [before, after]));
    const loneOf = (members: Member[]): Member[] => members.filter((member) => !paired.has(member));
    this.lone = { before: loneOf(old), after: loneOf(current) };
    const edited = this.kept.filter(({ before, after }) => before.code !== after.code);
    this.changed = new Set([...edited.flatMap(Object.values), ...this.lone.before, ...this.lone.after]);
  }

  /** The functions to run: those that changed, and those that name a constant that did. */
  functions(): Pair<Member>[] {
    const constants = this.kept.filter(({ after }) => after.kind === "constant" && this.changed.has(after));
    const namesOne = ({ node }: Member): boolean =>
      constants.some(({ after }) => wordsIn(this.sources.after, node).includes(after.name));
    return this.kept.filter(
      ({ after }) => after.kind === "function" && (this.changed.has(after) || namesOne(after)),
    );
  }

  /** The first member that is no longer in its old place among the others. */
  firstMoved(): Member | undefined {
    const ordered = this.kept.filter(({ after }) => !this.#isHarmlessImport(after));
    const places = ordered.map(({ before }) => membersOf(this.sources.before).indexOf(before));
    return ordered.find((_, index) => (places[index] ?? 0) > (places[index + 1] ?? Number.POSITIVE_INFINITY))
      ?.after;
  }

  /** What running a function's body would not show about the change to it. */
  doubtAboutFunction(pair: Pair<Member>): string | undefined {
    const differsIn = (read: (source: PythonSource, member: Member) => string): boolean =>
      read(this.sources.before, pair.before) !== read(this.sources.after, pair.after);
    if (
      differsIn((source, { node }) =>
        decoratorsOf(node)
          .map((one) => fingerprintOf(one, source.text))
          .join(),
      )
    )
      return "its decorators changed";
    if (differsIn((source, { node }) => headOf(source, node))) return "its signature changed";
    if (differsIn((source, member) => this.#localImports(source, member))) return "it imports other modules";
    return differsIn((_, { node }) => String(isGenerator(undecorated(node))))
      ? "only one version is a generator"
      : undefined;
  }

  doubtAboutDocstring(pair: Pair<Member>): string | undefined {
    const docstringIn = (side: Side): string => this.sources[side].textOf(docstringOf(pair[side].node));
    return docstringIn("before") !== docstringIn("after") && this.#mayBeRead(pair)
      ? "its docstring changed, and a framework or a doctest may read it"
      : undefined;
  }

  /** For a member that both have, and that is no function. */
  doubtAboutEdited({ before, after }: Pair<Member>): string | undefined {
    if (after.kind === "class") return "its bases or decorators changed";
    if (after.owner) return "the body of a class changed";
    if (!isPrivate(after.name) || this.#isUsedFromAfar("before", before))
      return `other files may use \`${after.name}\``;
    return this.#doubtAboutUsers("before", before) ?? this.#doubtAboutUsers("after", after);
  }

  /** For a member that came or went. Without a doubt, it is judged with the functions that use it. */
  doubtAboutLone(side: Side, member: Member): string | undefined {
    const { kind, name, owner, node } = member;
    const [source, other] = [this.sources[side], this.sources[OTHER_SIDE[side]]];
    const happened = side === "after" ? "is new" : "is gone";
    if (kind === "other" || (owner && kind !== "function"))
      return owner ? "the body of a class changed" : "code that runs on import changed";
    if (kind === "import" && !this.#isHarmlessImport(member))
      return `the import of \`${name}\` ${happened}, and importing may have effects`;
    const mayComeOrGo =
      kind === "import" || isPrivate(name) || (kind === "constant" && side === "after" && !isDunder(name));
    if (kind === "class" || !mayComeOrGo) return `\`${name}\` ${happened}, and other files may use it`;
    if (decoratorsOf(node).some((one) => !PLAIN_DECORATOR.test(decoratorName(source, one))))
      return `\`${name}\` ${happened}, and its decorator may have effects`;
    if (this.#isStillMeant(other, member))
      return `\`${name}\` ${happened}, but the other version names it too`;
    if (this.#isUsedFromAfar(side, member))
      return `\`${name}\` ${happened}, and other code may reach it by name`;
    return this.#doubtAboutUsers(side, member);
  }

  /** Whether a subclass may replace a method that the edit leaves alone. */
  isOverridden(side: Side, member: Member): boolean {
    const { name, owner } = member;
    if (!owner || isDunder(name) || this.changed.has(member)) return false;
    const [source, { index }] = [this.sources[side], this.project];
    const isInSubclass = (one: Member): boolean =>
      one.name === name && one.owner !== owner && one.owner?.code.includes(`"${owner.name}"`) === true;
    const overrides = new RegExp(`\\bclass\\s+\\w+\\([^)]*\\b${owner.name}\\b[^]*\\bdef\\s+${name}\\b`);
    return (
      membersOf(source).some(isInSubclass) ||
      filesWith(index, source.path, name, owner.name).some((path) => overrides.test(withText(index, path)))
    );
  }

  #isHarmlessImport({ imported }: Member): boolean {
    if (!imported || !isHarmlessImport(imported.module)) return false;
    const [root = ""] = imported.module.split(".");
    return !isShadowed.answer(this.project.index, this.sources.after.path, root);
  }

  /** Whether the version without a member has a variable or an attribute that it would shadow, or be missed by. */
  #isStillMeant(other: PythonSource, { name, owner }: Member): boolean {
    const scopes = scopesOf(other);
    if (other.nodes("wildcard_import").length > 0 || isNamedAsCode(other, name)) return true;
    return other.nodes("identifier").some((identifier) => {
      if (other.textOf(identifier) !== name) return false;
      if (owner) return true;
      const isLabel =
        identifier.field === "attribute" || is(identifier.parent, "keyword_argument", "dotted_name");
      const scope = scopes.bindingOf(identifier)?.scope;
      return scope ? scope === scopes.module : !isLabel || identifier.field === "value";
    });
  }

  #isUsedFromAfar(side: Side, { name, owner, kind }: Member): boolean {
    const [source, { index }] = [this.sources[side], this.project];
    if (isOpenToReflection(source, scopesOf(source).module)) return true;
    if (side === "after")
      return owner !== undefined && filesWith(index, source.path, name, owner.name).length > 0;
    if (kind === "import" && source.path.endsWith("__init__.py")) return true;
    return owner
      ? isMethodReached.answer(index, source.path, owner.name, name)
      : isTakenFromModule.answer(index, source.path, name);
  }

  /** A helper or a constant is run only by the functions that use it, and must be there before they are called. */
  #doubtAboutUsers(side: Side, member: Member): string | undefined {
    const source = this.sources[side];
    const { name, kind, node } = member;
    const members = membersOf(source);
    const users = members.filter(
      (user) =>
        user !== member &&
        !["class", "import"].includes(user.kind) &&
        wordsIn(source, user.node).includes(name),
    );
    const isRun = (user: Member): boolean =>
      user.kind === "function"
        ? !headOf(source, user.node).includes(`"${name}"`) || this.lone[side].includes(user)
        : this.changed.has(user);
    if (!users.every(isRun)) return `code that runs on import uses \`${name}\``;
    const starts = this.functions().map((pair) => pair[side]);
    if (kind !== "import" && !reachedFrom(source, starts).members.has(member))
      return `no changed function uses \`${name}\``;
    const runsEarlier = members.filter(
      (one) => one.node.end <= node.start && !one.owner && (one.kind === "other" || one.kind === "constant"),
    );
    if (!member.owner && reachedFrom(source, runsEarlier).words.has(name))
      return `\`${name}\` may be used before it is defined`;
    return this.#needsLaterName(source, member)
      ? `\`${name}\` uses a name that is not yet defined`
      : undefined;
  }

  /** Annotations count, since Python evaluated them at once before 3.14. */
  #needsLaterName(source: PythonSource, { node, kind }: Member): boolean {
    const scopes = scopesOf(source);
    const body = kind === "function" ? field(undecorated(node), "body") : undefined;
    const isPostponed = source.nodes("future_import_statement").length > 0;
    return descendants(node, "identifier").some((identifier) => {
      if (kind === "import" || (body && contains(body, identifier))) return false;
      if (isPostponed && ancestor(identifier, "type")) return false;
      const binding = scopes.bindingOf(identifier);
      if (!binding)
        return (
          Boolean(ancestor(identifier, "type")) && isUnboundType(source.textOf(identifier), identifier.field)
        );
      const isEarlier = ({ identifier: site }: { identifier: typeof node }): boolean =>
        (site.end <= node.start && !ancestor(site, "if_statement")) || site === identifier;
      const owner = ancestor(node, "class_definition");
      const namesOwner =
        owner !== undefined && binding.sites.some((site) => site.identifier === field(owner, "name"));
      return binding.scope === scopes.module && (namesOwner || !binding.sites.some(isEarlier));
    });
  }

  #mayBeRead(pair: Pair<Member>): boolean {
    const source = this.sources.before;
    const isPassed = source
      .nodes("argument_list", "list", "keyword_argument", "pair")
      .some(({ children }) =>
        children.some((value) => source.textOf(field(value, "attribute") ?? value) === pair.before.name),
      );
    return (
      isPassed ||
      !isPrivate(pair.before.name) ||
      decoratorsOf(pair.before.node).length > 0 ||
      /__doc__|getdoc|>>>/.test(source.text + this.sources.after.text)
    );
  }

  /** The modules that only this function, or a helper that came or went, would load. */
  #localImports(source: PythonSource, member: Member): string {
    const side = source === this.sources.before ? "before" : "after";
    const loaded = new Set(membersOf(source).map(({ imported }) => imported?.module));
    const { members } = reachedFrom(
      source,
      [member],
      (one) => one === member || this.lone[side].includes(one),
    );
    const modules = [member, ...this.lone[side].filter((one) => one.kind === "function" && members.has(one))]
      .flatMap(({ node }) => descendants(node, "import_statement", "import_from_statement"))
      .flatMap((statement) => importsIn(source, statement).map(({ module }) => module))
      .filter((module) => !isHarmlessImport(module) && !loaded.has(module));
    return [...new Set(modules)].sort().join();
  }
}

/** The builtin types that annotations name are in lower case, but for the exceptions. */
const isUnboundType = (name: string, role: string | null): boolean =>
  role !== "attribute" && role !== "name" && !/^[a-z]+$|(Error|Exception)$/.test(name);
