import type { Node, NodeOf } from "./ast.ts";

export type Name = NodeOf<"Identifier" | "JSXIdentifier">;

export type BindingKind =
  | "var"
  | "let"
  | "const"
  | "using"
  | "function"
  | "class"
  | "parameter"
  | "catch"
  | "import"
  | "enum"
  | "enum-member"
  | "namespace"
  | "type"
  /** The name that a function or class expression has inside itself. */
  | "self";

/** TypeScript looks a name up among values, among types, or, in an export, among both. */
export type Meaning = "value" | "type" | "any";

export interface Scope {
  node: Node;
  parent: Scope | undefined;
  bindings: Map<string, Binding>;
  /** A `var` stops here: a function's body, a static block, a namespace or the file. */
  holdsVars: boolean;
  isStrict: boolean;
  /** Any name here can be reached unseen: by a direct `eval`, a `with`, or another part of a namespace or enum. */
  isDynamic: boolean;
  /** Functions declared in sloppy blocks below, which may also be variables here (Annex B). */
  blockFunctions?: Set<string>;
}

/** One name in one scope. Repeated `var`s, overloads and merged declarations share it. */
export interface Binding {
  name: string;
  /** That of the first declaration. */
  kind: BindingKind;
  meaning: Meaning;
  scope: Scope;
  /** The identifiers that declare it. An initial value is not a reference. */
  identifiers: [Name, ...Name[]];
  /** For each identifier: its declarator, function, class, import specifier, catch clause or the like. */
  declarations: [Node, ...Node[]];
  /** In the order of the text. */
  references: Reference[];
  isExported: boolean;
  /** `references` may be incomplete, because of a dynamic scope or a function declared in a sloppy block. */
  isDynamic: boolean;
  /** It is dynamic only because a component's template or compiler uses it, so its references are certain. */
  isCompiled?: boolean;
}

export interface Reference {
  identifier: Name;
  scope: Scope;
  /** Undefined for a global. */
  binding: Binding | undefined;
  isRead: boolean;
  isWrite: boolean;
  /** It stands in a type, and is erased with it. */
  isType: boolean;
  /** At run time it may mean something other than `binding`. */
  isDynamic: boolean;
}

export function* scopeChain(innermost: Scope): Generator<Scope> {
  for (let scope: Scope | undefined = innermost; scope; scope = scope.parent) yield scope;
}

export const varScopeOf = (scope: Scope): Scope =>
  scope.holdsVars || !scope.parent ? scope : varScopeOf(scope.parent);

/** Whether it keeps the value that its one declaration gives it. */
export const isConstant = ({ identifiers, references, isDynamic }: Binding): boolean =>
  !isDynamic && identifiers.length === 1 && !references.some(({ isWrite }) => isWrite);
