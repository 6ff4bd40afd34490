import {
  blockOf,
  bodyOf,
  descendants,
  field,
  is,
  type Node,
  statementOf,
  undecorated,
} from "../../../languages/python/ast.ts";
import { importsIn } from "../../../languages/python/imports.ts";
import { type Binding, scopesOf } from "../../../languages/python/scopes.ts";
import type { PythonSource } from "../../../languages/python/source.ts";
import { contains, type Replacement, type Span } from "../../../languages/text.ts";
import type { Decision, Mutant } from "../../sharpness/goals.ts";
import {
  decoratorName,
  decoratorsOf,
  docstringOf,
  type Member,
  membersOf,
  outermost,
  reachedFrom,
} from "./members.ts";
import { whyUnrunnable } from "./unrunnable.ts";

/** A longer helper that the edit leaves alone is recorded as an outside call, which keeps inputs simple. */
const LONGEST_HELPER = 45;
const RUN_DECORATOR =
  /^(static|class)method$|property$|\.(setter|deleter)$|contextmanager$|dataclass$|total_ordering$/;
const IDLE_DECORATOR = /(^|\.)(lru_cache|cache|override|final|unique|runtime_checkable)$/;
const CHANGES_IN_PLACE =
  /^(append|extend|insert|add|update|setdefault|pop|popitem|remove|discard|clear|sort)$/;

/** The module that a name comes from, and what is taken out of it. */
export function importOf(source: PythonSource, identifier: Node): [module: string, member: string | null] {
  const imported = importsIn(source, statementOf(identifier)).find(({ item }) => contains(item, identifier));
  const isPackageName = imported && !imported.member && !is(imported.item, "aliased_import");
  return [isPackageName ? source.textOf(identifier) : (imported?.module ?? ""), imported?.member ?? null];
}

/** Text to put before and after a span. */
interface Wrapper extends Span {
  open: string;
  close: string;
}

const wrap = ({ start, end }: Span, open: string, close: string): Wrapper => ({ start, end, open, close });

/** Wrappers come outer ones first. What lies inside a replaced span goes with it. */
function rewrite(text: string, whole: Span, wrappers: Wrapper[], replacements: Replacement[]): string {
  const isReplaced = (span: Span): boolean =>
    replacements.some(
      (one) => one !== span && contains(one, span) && one.end - one.start > span.end - span.start,
    );
  const isKept = (span: Span): boolean => contains(whole, span) && !isReplaced(span);
  const kept = wrappers.filter(isKept).sort((a, b) => a.start - b.start || b.end - a.end);
  const edits = [
    ...kept.toReversed().map(({ end, close }) => ({ start: end, end, text: close })),
    ...kept.map(({ start, open }) => ({ start, end: start, text: open })),
    ...replacements.filter(isKept),
  ].sort((a, b) => a.start - b.start);
  let [result, position] = ["", whole.start];
  for (const edit of edits) {
    result += text.slice(position, edit.start) + edit.text;
    position = edit.end;
  }
  return result + text.slice(position, whole.end);
}

interface Helpers {
  /** One that changed, or that changed code names, runs however long it is. */
  isChanged(member: Member): boolean;
  /** One that a subclass may replace never runs. */
  isOverridden(member: Member): boolean;
}

/** The part of one version of a file that a function needs, as the texts that the runtime compiles. */
export class Program {
  readonly source: PythonSource;
  /** Those that run for real. */
  readonly members: Member[];
  readonly words: Set<string>;
  readonly #target: Member;
  readonly #helpers: Helpers;
  readonly #reached: Set<Member>;

  constructor(source: PythonSource, target: Member, helpers: Helpers) {
    this.source = source;
    this.#target = target;
    this.#helpers = helpers;
    const { members, words } = reachedFrom(source, [target], (member) => this.#runs(member));
    this.#reached = members;
    this.words = words;
    this.members = membersOf(source).filter((member) => members.has(member) && this.#runs(member));
  }

  /** The variables of the module that the code names. */
  bindings(): Binding[] {
    const { bindings } = scopesOf(this.source).module;
    const names = new Set([...this.words, outermost(this.#target).name]);
    return [...names].flatMap((name) => bindings.get(name) ?? []);
  }

  /** The statement that gives a variable its only value, unless the variable is an input. */
  definitionOf({ name, sites, references }: Binding): Member | undefined {
    if (outermost(this.#target).name === name) return outermost(this.#target);
    const member = this.members.findLast((one) => !one.owner && one.name === name && one.kind !== "import");
    if (!member || (sites.length > 1 && !sites.every(({ kind }) => kind === "function"))) return undefined;
    const isState =
      member.kind === "constant" && references.some(({ identifier }) => this.#changesIt(identifier));
    return isState && !this.#helpers.isChanged(member) ? undefined : member;
  }

  /** The text of a top-level member, with probes, or else with one slip. */
  textOf(top: Member, decisions: readonly Decision[], mutant?: Mutant): string {
    const inside = membersOf(this.source).filter((member) => outermost(member) === top);
    const wrappers = [
      ...decisions.map((decision, index) => this.#probe(decision, index)),
      ...this.#watchErrors(top.node),
      wrap(undecorated(this.#target.node), `@__target__\n${this.#indentAt(this.#target.node)}`, ""),
    ];
    const replacements = [...inside.flatMap((member) => this.#prune(member)), ...(mutant ? [mutant] : [])];
    return rewrite(this.source.text, top.node, wrappers, replacements);
  }

  /** The same without anything added, for reading. */
  plainTextOf(top: Member): string {
    const inside = membersOf(this.source).filter((member) => outermost(member) === top);
    return rewrite(
      this.source.text,
      top.node,
      [],
      inside.flatMap((member) => this.#prune(member)),
    );
  }

  /** The decorators that cannot be run. A function that has one is something else to its callers. */
  strangeDecorators({ node }: Member): Node[] {
    const isKnown = (name: string): boolean => RUN_DECORATOR.test(name) || IDLE_DECORATOR.test(name);
    return decoratorsOf(node).filter((decorator) => !isKnown(decoratorName(this.source, decorator)));
  }

  #runs(member: Member): boolean {
    if (member.kind !== "function" || member === this.#target) return true;
    const { source } = this;
    const body = bodyOf(undecorated(member.node)).filter((one) => one !== docstringOf(member.node));
    const isAbstract = body.every((one) =>
      /^(pass|\.\.\.|raise NotImplementedError\b[\s\S]*)$/.test(source.textOf(one)),
    );
    if (this.strangeDecorators(member).length > 0 || this.#helpers.isOverridden(member)) return false;
    if (isAbstract && member.owner) return false;
    if (this.#helpers.isChanged(member)) return true;
    const length = source.lines.lastLineOf(member.node) - source.lines.lineAt(body[0]?.start ?? 0);
    return length < LONGEST_HELPER && !whyUnrunnable(source, member.node);
  }

  #changesIt({ parent, field: role }: Node): boolean {
    if (role === "object") return CHANGES_IN_PLACE.test(this.source.textOf(field(parent, "attribute")));
    const isStored = parent?.field === "left" && is(parent.parent, "assignment", "augmented_assignment");
    return (
      is(parent, "subscript") && role === "value" && (isStored || is(parent?.parent, "delete_statement"))
    );
  }

  #indentAt({ start }: Span): string {
    return this.source.lines.indentOf(this.source.lines.lineAt(start));
  }

  #prune(member: Member): Replacement[] {
    const { node, name, kind } = member;
    const replace = ({ start, end }: Span, text: string): Replacement => ({ start, end, text });
    if (!this.#reached.has(member)) return [replace(node, "pass")];
    if (!this.#runs(member)) return [replace(node, `${name} = __recorded__()`)];
    const docstring = kind === "function" ? docstringOf(node) : undefined;
    const dropped = decoratorsOf(node).filter((one) => !RUN_DECORATOR.test(decoratorName(this.source, one)));
    return [
      ...dropped.map((one) => replace(one.children[0] ?? one, "__same__")),
      ...(docstring ? [replace(docstring, "pass")] : []),
    ];
  }

  #probe(decision: Decision, index: number): Wrapper {
    const { kind, start } = decision;
    if (kind === "truth" || kind === "presence") return wrap(decision, `__${kind}__(${index}, (`, "))");
    if (kind !== "reach") return wrap(decision, `*__${kind}__(${index}, `, ")");
    const separator = this.source.lines.startsLine(start) ? `\n${this.#indentAt(decision)}` : "; ";
    return wrap(decision, `__reach__(${index})${separator}`, "");
  }

  /** The runtime must tell the errors that code raises from those that it runs into, even when it catches them. */
  #watchErrors(node: Node): Wrapper[] {
    const raised = descendants(node, "raise_statement").flatMap(({ children }) => children.slice(0, 1));
    const handlers = descendants(node, "except_clause").map((clause) => {
      const caught = caughtBy(clause);
      return caught
        ? wrap(caught, " __catches__((", "))")
        : wrap(clause.parts[0] as Node, "", " __catches__(BaseException)");
    });
    return [...raised.map((error) => wrap(error, " __raises__((", "))")), ...handlers];
  }
}

/** The nodes of some types in the functions that run. */
export const nodesOf = ({ members }: Program, ...types: string[]): Node[] =>
  members.filter(({ kind }) => kind === "function").flatMap(({ node }) => descendants(node, ...types));

/** The types that a handler names. */
export function caughtBy(clause: Node): Span | undefined {
  const named = clause.children.filter((child) => child !== blockOf(clause));
  const [first] = named;
  if (!first) return undefined;
  return is(first, "as_pattern")
    ? first.children[0]
    : { start: first.start, end: named.at(-1)?.end ?? first.end };
}
