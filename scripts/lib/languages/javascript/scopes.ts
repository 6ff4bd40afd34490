import { appendTo, firstIndexWhere, groupBy, memoize } from "../../system/collections.ts";
import type { Span } from "../text.ts";
import { is, type Node, withoutTypes } from "./ast.ts";
import {
  type Binding,
  type Meaning,
  type Name,
  type Reference,
  type Scope,
  scopeChain,
  varScopeOf,
} from "./bindings.ts";
import { type Declarations, declarationsOf } from "./declarations.ts";
import type { JavaScriptSource } from "./source.ts";
import { usageOf } from "./usage.ts";

/** The top-level names of a `script` are globals, which other scripts and HTML can use. */
export type TopLevel = "module" | "commonjs" | "script";

/** Another interpreter, such as osascript, may call a script's functions itself. */
export const RUN_BY_NODE = /^#!.*\b(node(js)?|tsx|bun|deno|zx|npx)\b/;
const COMMONJS_NAMES = ["require", "module", "exports"];

const answersTo = ({ meaning }: Binding, wanted: Meaning): boolean =>
  meaning === wanted || meaning === "any" || wanted === "any";

function within(sorted: readonly Reference[], { start, end }: Span): Reference[] {
  const from = (offset: number): number =>
    firstIndexWhere(sorted, ({ identifier }) => identifier.start >= offset);
  return sorted.slice(from(start), from(end));
}

/** The namespaces and enums that are declared in several parts. Each part also sees the others' members. */
function mergedParts(source: JavaScriptSource): Node[] {
  const named = source.nodes("TSModuleDeclaration", "TSEnumDeclaration").flatMap((node) =>
    (source.textOf(node.id).match(/[^.\s]+/g) ?? []).map((name) => ({
      name,
      part: is(node, "TSModuleDeclaration") ? node.body : node,
    })),
  );
  return [...groupBy(named, ({ name }) => name).values()]
    .filter((group) => group.length > 1)
    .flatMap((group) => group.flatMap(({ part }) => part ?? []));
}

/** What every name in a file means. */
export class Scopes {
  readonly top: Scope;
  readonly topLevel: TopLevel;
  readonly bindings: Binding[];
  /** In the order of the text. */
  readonly references: Reference[] = [];
  readonly #declarations: Declarations;
  readonly #byIdentifier = new Map<Node, Reference>();
  readonly #byName = new Map<string, Reference[]>();

  constructor(source: JavaScriptSource) {
    this.#declarations = declarationsOf(source.program, source.linked);
    this.top = this.#declarations.top;
    this.bindings = [...new Set(this.#declarations.declared.values())];
    const evals = source.nodes("CallExpression").filter(({ callee }) => {
      const called = withoutTypes(callee);
      return is(called, "Identifier") && called.name === "eval";
    });
    for (const node of [...evals, ...source.nodes("WithStatement")])
      for (const scope of scopeChain(this.scopeAt(node))) scope.isDynamic = true;
    for (const part of mergedParts(source)) this.scopeAt(part).isDynamic = true;
    // A name decides whether a function of that name, in a sloppy block below it, is hoisted past it.
    for (const binding of this.bindings)
      binding.isDynamic ||=
        binding.scope.isDynamic || varScopeOf(binding.scope).blockFunctions?.has(binding.name) === true;
    for (const [identifier, scope] of this.#declarations.others.sort(([a], [b]) => a.start - b.start))
      this.#resolve(identifier, scope);
    this.topLevel = this.#topLevelOf(source);
    source.markCompiledNames?.(this);
  }

  /** The scope that a node opens, or else the one around it. */
  scopeAt(node: Node): Scope {
    return this.#declarations.scopes.get(node) ?? (node.parent ? this.scopeAt(node.parent) : this.top);
  }

  referenceOf(identifier: Node): Reference | undefined {
    return this.#byIdentifier.get(identifier);
  }

  /** What an identifier declares or refers to. */
  bindingOf(identifier: Node): Binding | undefined {
    return this.#declarations.declared.get(identifier) ?? this.referenceOf(identifier)?.binding;
  }

  referencesIn(span: Span, name?: string): Reference[] {
    return within(name === undefined ? this.references : (this.#byName.get(name) ?? []), span);
  }

  /** Whether this name, written at this node, would certainly be the global. */
  isGlobalAt(node: Node, name: string): boolean {
    return [...scopeChain(this.scopeAt(node))].every(
      (scope) => !scope.isDynamic && !scope.bindings.has(name) && !scope.blockFunctions?.has(name),
    );
  }

  #resolve(identifier: Name, from: Scope): void {
    const usage = usageOf(identifier);
    if (!usage) return;
    const { name } = identifier;
    let binding: Binding | undefined;
    let isDynamic = false;
    for (let scope: Scope | undefined = from; scope && !binding; scope = scope.parent) {
      const found = scope.bindings.get(name);
      if (found && answersTo(found, usage.meaning)) binding = found;
      isDynamic ||= scope.blockFunctions?.has(name) || (!binding && scope.isDynamic);
    }
    const { isRead, isWrite, isType } = usage;
    const reference = { identifier, scope: from, binding, isRead, isWrite, isType, isDynamic };
    this.references.push(reference);
    this.#byIdentifier.set(identifier, reference);
    appendTo(this.#byName, name, reference);
    if (!binding) return;
    binding.references.push(reference);
    binding.isDynamic ||= isDynamic;
    binding.isExported ||= is(
      identifier.parent,
      "ExportSpecifier",
      "ExportDefaultDeclaration",
      "TSExportAssignment",
    );
  }

  #topLevelOf({ path, text, program }: JavaScriptSource): TopLevel {
    if (program.sourceType === "module") return "module";
    if (/\.c[jt]s$/.test(path) || RUN_BY_NODE.test(text)) return "commonjs";
    const uses = COMMONJS_NAMES.flatMap((name) => this.referencesIn(program, name)).filter(
      ({ binding }) => !binding,
    );
    // A file that asks whether `module` exists also runs where it does not.
    const asks = uses.some(
      ({ identifier: { parent } }) => is(parent, "UnaryExpression") && parent.operator === "typeof",
    );
    return uses.length > 0 && !asks ? "commonjs" : "script";
  }
}

export const scopesOf = memoize((source: JavaScriptSource): Scopes => new Scopes(source));
