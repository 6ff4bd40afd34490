import {
  ancestor,
  descendants,
  field,
  is,
  isStringStatement,
  type Node,
  statementOf,
} from "../../../../languages/python/ast.ts";
import { fingerprintOf } from "../../../../languages/python/fingerprint.ts";
import { boundBy, type Imported, importsIn } from "../../../../languages/python/imports.ts";
import { isCertainlyNamed } from "../../../../languages/python/named-in-text.ts";
import { roleOf } from "../../../../languages/python/roles.ts";
import { type Binding, type Scope, scopesOf } from "../../../../languages/python/scopes.ts";
import type { PythonSource } from "../../../../languages/python/source.ts";
import { applyReplacements, overlapping, type Span } from "../../../../languages/text.ts";
import type { Name, Use } from "../module.ts";

const FIRST_NAME = /(?<![\p{L}\p{N}_.])[\p{L}_][\p{L}\p{N}_]*/gu;
const TYPE_OR_NAME = /^(?!.*\w\s+\w)[\p{L}\p{N}_\s.,|*'"[\]]+$/su;

export const nameAt = (source: PythonSource, node: Node): Name => ({
  name: source.textOf(node),
  start: node.start,
  end: node.end,
});

const postponesAnnotations = (source: PythonSource): boolean =>
  source.nodes("future_import_statement").some((node) => source.textOf(node).includes("annotations"));

export function runsWithModule(source: PythonSource, node: Node): boolean {
  if (ancestor(node, "type_alias_statement") || (ancestor(node, "type") && postponesAnnotations(source)))
    return false;
  for (let scope: Scope | undefined = scopesOf(source).around(node); scope; scope = scope.parent)
    if (scope.kind === "function" || scope.kind === "lambda") return false;
  return true;
}

/** In `f"{x=}"` the name is part of the text. */
const isPrinted = (node: Node): boolean =>
  ancestor(node, "interpolation")?.parts.some((part) => is(part, "=")) === true;

/** Finds what one statement uses, and where it spells those names. */
export class UseFinder {
  readonly uses: Use[] = [];
  readonly #blanks = new Map<number, Span>();
  readonly #source: PythonSource;
  readonly #statement: Node;

  constructor(source: PythonSource, statement: Node) {
    this.#source = source;
    this.#statement = statement;
    const scopes = scopesOf(source);
    for (const identifier of overlapping(source.nodes("identifier"), statement)) {
      const role = roleOf(identifier);
      if (role === "label") continue;
      const binding = scopes.bindingOf(identifier);
      const name = binding?.name ?? source.textOf(identifier);
      if (!binding || binding.scope === scopes.module) {
        const isRead = role === "read";
        const isDefinition = !isRead && role !== "augmented" && scopes.around(identifier) === scopes.module;
        if (role === "import" || name !== source.textOf(identifier))
          this.#addUnblanked(identifier, name, !isDefinition);
        else if (isDefinition && role !== "delete") this.#blanks.set(identifier.start, identifier);
        else this.#addReference(identifier, [identifier], { isWrite: !isRead });
      } else if (binding.scope.kind === "class" && role === "read") {
        // Until a class body has bound a name, it reads the module's.
        this.#addUnblanked(identifier, name, scopes.module.bindings.has(name));
      }
    }
    for (const inner of descendants(statement, "import_statement", "import_from_statement"))
      this.#addImports(inner);
    for (const content of overlapping(source.nodes("string_content"), statement)) this.#addQuoted(content);
  }

  shape(): string {
    const { text } = this.#source;
    // No source file has this character, and the other names keep their offsets.
    const blanks = [...this.#blanks.values()].map(({ start, end }) => ({
      start,
      end,
      text: "\0".repeat(end - start),
    }));
    return fingerprintOf(this.#statement, applyReplacements(text, blanks)).replace(/(\\u0000)+/g, "\\u0000");
  }

  #addUnblanked(identifier: Node, name: string, isUse: boolean): void {
    const { start, end } = identifier;
    if (isUse)
      this.uses.push({ path: [{ name, start, end }], isEager: runsWithModule(this.#source, identifier) });
  }

  #add(path: readonly Node[], at: Node, more: Partial<Use>): void {
    if (!isPrinted(at)) for (const node of path) this.#blanks.set(node.start, node);
    this.uses.push({
      path: path.map((node) => nameAt(this.#source, node)),
      isEager: runsWithModule(this.#source, at),
      ...more,
    });
  }

  #addReference(identifier: Node, head: readonly Node[], more: Partial<Use>): void {
    const path = [...head];
    let whole = identifier;
    for (; whole.field === "object" && whole.parent; whole = whole.parent)
      path.push(field(whole.parent, "attribute") as Node);
    const isTarget =
      (whole.field === "left" && is(whole.parent, "assignment", "augmented_assignment")) ||
      is(whole.parent, "delete_statement");
    this.#add(path, identifier, {
      hidesName: whole.field === "function",
      ...more,
      ...(isTarget && { isWrite: true }),
    });
  }

  #addImports(statement: Node): void {
    const all = importsIn(this.#source, statement);
    const from = field(statement, "module_name");
    if (from && all.length === 0) this.#add([], statement, { specifier: this.#source.textOf(from) });
    for (const imported of all) this.#addImport(imported);
  }

  /** A local variable that only ever holds an import is another name for it. */
  #addImport(imported: Imported): void {
    const { item, member, module } = imported;
    const scopes = scopesOf(this.#source);
    const bound = boundBy(imported);
    const binding = scopes.bindingOf(bound) as Binding;
    const isAlias = is(item, "aliased_import");
    const isLocal = binding.scope.kind === "function" && binding.sites.length === 1;
    const references = isLocal ? binding.references.map(({ identifier }) => identifier) : [];
    if (member === undefined) {
      const specifier = isAlias ? module : (module.split(".")[0] as string);
      if (!isLocal) this.#add([], item, { specifier: module });
      for (const reference of references) this.#addReference(reference, [], { specifier });
      return;
    }
    const taken = (field(item, "name") ?? item).children[0] as Node;
    if (isLocal || isAlias)
      this.#add([taken], item, {
        specifier: module,
        hidesName: isLocal && !isAlias,
        isBinding: isLocal && !isAlias,
      });
    else this.uses.push({ path: [nameAt(this.#source, taken)], specifier: module, isEager: false });
    if (!isAlias)
      for (const reference of references) this.#addReference(reference, [reference], { specifier: module });
  }

  /** The top-level names in a quoted type, a doctest or `__all__`. */
  #addQuoted(content: Node): void {
    const source = this.#source;
    const text = source.textOf(content);
    const isDoc = isStringStatement(statementOf(content));
    if (!(isDoc ? text.includes(">>>") : TYPE_OR_NAME.test(text))) return;
    const isInAll = source.text.startsWith("__all__", this.#statement.start);
    const isType =
      ancestor(content, "type") !== undefined &&
      !/\bLiteral\[/.test(source.textOf(ancestor(content, "type")));
    for (const { 0: name, index } of text.matchAll(FIRST_NAME)) {
      if (!scopesOf(source).module.bindings.has(name) || !isCertainlyNamed(source, name)) continue;
      const span = { start: content.start + index, end: content.start + index + name.length };
      // Any other string may be data as well, so it must stay as it is.
      const isCode = isInAll || isType || isDoc;
      if (isCode) this.#blanks.set(span.start, span);
      this.uses.push({
        path: [{ name, start: span.start, end: isCode ? span.end : span.start }],
        isEager: false,
        hidesName: true,
      });
    }
  }
}
