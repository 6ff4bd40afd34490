import { isTypedDoc } from "../../../../languages/directives.ts";
import {
  ancestorOf,
  is,
  isFunction,
  isTypeAssertion,
  keyName,
  type Node,
  type NodeOf,
  stringValue,
} from "../../../../languages/javascript/ast.ts";
import { type Binding, isConstant, type Reference } from "../../../../languages/javascript/bindings.ts";
import {
  isPrimitive,
  primitiveText,
  significantFields,
} from "../../../../languages/javascript/fingerprint.ts";
import { isPlainProperty, requiredBy } from "../../../../languages/javascript/loading.ts";
import { scopesOf } from "../../../../languages/javascript/scopes.ts";
import type { JavaScriptSource } from "../../../../languages/javascript/source.ts";
import { isWritten } from "../../../../languages/javascript/usage.ts";
import { commentsIn } from "../../../../languages/layout.ts";
import { overlapping, type Span } from "../../../../languages/text.ts";
import { memoize } from "../../../../system/collections.ts";
import type { Name, Use } from "../module.ts";

const TYPE_IN_DOC = /(?<=@\w+\s*\{)(?:[^{}]|\{[^{}]*\})*/g;
const WORD_IN_TYPE = /(?<![\w$."'/-])[A-Za-z_$][\w$]*(?![\w$]|\??:)/g;

const named = (node: Node): Name => ({
  name: is(node, "JSXIdentifier") ? node.name : (keyName(node) ?? ""),
  start: node.start,
  end: node.end,
});

function isEager(node: Node): boolean {
  const isDeferred = (outer: Node): outer is Node =>
    isFunction(outer) || (is(outer, "PropertyDefinition") && !outer.static && !outer.computed);
  return !ancestorOf(node, isDeferred);
}

/** The properties that are read from an expression one after another, and the expression that ends with the last. */
function chainFrom(start: Node): { properties: Node[]; whole: Node } {
  const properties: Node[] = [];
  let whole = start;
  for (let outer = whole.parent; outer; whole = outer, outer = outer.parent) {
    if (is(outer, "MemberExpression") && outer.computed) break;
    if (is(outer, "MemberExpression", "JSXMemberExpression") && outer.object === whole)
      properties.push(outer.property);
    else if (is(outer, "TSQualifiedName") && outer.left === whole) properties.push(outer.right);
    else break;
  }
  return { properties, whole };
}

function hidesName(node: Node): boolean {
  const { parent } = node;
  if (parent && isTypeAssertion(parent)) return hidesName(parent);
  return is(parent, "CallExpression") ? parent.callee === node : is(parent, "TaggedTemplateExpression");
}

/** The calls and types that name a module, in the order of the text. */
export const inlineImportsOf = memoize((source: JavaScriptSource) =>
  source
    .nodes("CallExpression", "ImportExpression", "TSImportType", "TSExternalModuleReference")
    .flatMap((node) => {
      const required = is(node, "TSExternalModuleReference") ? node.expression : undefined;
      const literal = "source" in node ? node.source : required;
      const specifier = literal ? stringValue(literal) : requiredBy(source, node);
      return specifier === undefined
        ? []
        : {
            node,
            specifier,
            isEager: isEager(node) && !is(node, "TSImportType"),
            start: node.start,
            end: node.end,
          };
    }),
);

/** Finds what one statement uses, and which of its nodes spell those names. */
export class UseFinder {
  readonly uses: Use[] = [];
  readonly #blanks: Set<Node>;
  readonly #source: JavaScriptSource;

  constructor(source: JavaScriptSource, statement: Node, declared: readonly Node[]) {
    this.#source = source;
    this.#blanks = new Set(declared);
    const scopes = scopesOf(source);
    for (const reference of scopes.referencesIn(statement)) {
      const { binding, identifier } = reference;
      if (binding && binding.scope !== scopes.top) continue;
      this.#addReference(reference, [identifier]);
    }
    for (const { node, specifier } of overlapping(inlineImportsOf(source), statement))
      this.#addImport(node, specifier);
  }

  /** Adds the names that a compiler looks up though no code spells them. */
  addUnwritten(names: readonly string[], { start }: Span): void {
    for (const name of names) this.uses.push({ path: [{ name, start, end: start }], isEager: false });
  }

  addTypesInComments(extent: Span): void {
    for (const comment of commentsIn(this.#source, extent).filter(isTypedDoc))
      for (const type of this.#source.textOf(comment).matchAll(TYPE_IN_DOC))
        for (const { 0: name, index } of type[0].matchAll(WORD_IN_TYPE)) {
          const start = comment.start + type.index + index;
          this.uses.push({
            path: [{ name, start, end: start + name.length }],
            isEager: false,
            isType: true,
            hidesName: true,
          });
        }
  }

  shapeOf(value: unknown): string {
    if (isPrimitive(value)) return primitiveText(value);
    if (Array.isArray(value)) return `[${value.map((item) => this.shapeOf(item)).join()}]`;
    const isSpelling = (key: string): boolean =>
      key === "shorthand" || (key === "name" && this.#blanks.has(value as Node));
    const fields = significantFields(value as Node).filter(([key]) => !isSpelling(key));
    return `{${fields.map(([key, field]) => `${key}:${this.shapeOf(field)}`).join()}}`;
  }

  #add(path: readonly Node[], at: Node, more: Partial<Use>): void {
    for (const node of path) this.#blanks.add(node);
    this.uses.push({ path: path.map(named), isEager: isEager(at), ...more });
  }

  #addReference({ identifier, isType }: Reference, head: Node[], more: Partial<Use> = {}): void {
    const { properties, whole } = chainFrom(identifier);
    const { parent } = whole;
    this.#add([...head, ...properties], identifier, {
      isType,
      isWrite: isWritten(whole),
      hidesName: isType || hidesName(whole),
      isShorthand: is(parent, "Property") && parent.shorthand,
      ...more,
    });
  }

  #addImport(node: Node, specifier: string): void {
    if (is(node, "TSImportType")) {
      this.#add(is(node.qualifier, "Identifier") ? [node.qualifier] : [], node, {
        specifier,
        isType: true,
        isEager: false,
        hidesName: true,
      });
      return;
    }
    const isPromise = is(node, "ImportExpression");
    const value = isPromise ? (is(node.parent, "AwaitExpression") ? node.parent : undefined) : node;
    const declarator = is(value?.parent, "VariableDeclarator") ? value.parent : undefined;
    if (declarator && this.#addLocals(declarator.id, specifier)) return;
    const { properties, whole } = value ? chainFrom(value) : { properties: [], whole: node };
    this.#add(properties, node, { specifier, isWrite: isWritten(whole), hidesName: hidesName(whole) });
  }

  /** A local variable that only ever holds an import is another name for it. */
  #addLocals(pattern: Node, specifier: string): boolean {
    const scopes = scopesOf(this.#source);
    const localAt = (name: Node): Binding | undefined => {
      const binding = scopes.bindingOf(name);
      return binding && binding.scope !== scopes.top && isConstant(binding) ? binding : undefined;
    };
    if (is(pattern, "Identifier")) {
      const module = localAt(pattern);
      for (const reference of module?.references ?? []) this.#addReference(reference, [], { specifier });
      return module !== undefined;
    }
    if (!is(pattern, "ObjectPattern") || !pattern.properties.every(isPlainProperty)) return false;
    for (const { key, value, shorthand } of pattern.properties as NodeOf<"Property">[]) {
      const local = shorthand ? localAt(value) : undefined;
      this.#add([key], key, { specifier, hidesName: local !== undefined, isShorthand: shorthand && !local });
      if (local) this.#blanks.add(value);
      for (const reference of local?.references ?? [])
        this.#addReference(reference, [reference.identifier], { specifier });
    }
    return true;
  }
}
