import { appendTo, once, tabulate } from "../../../system/collections.ts";
import { Component } from "../../components/source.ts";
import { isTypedDoc } from "../../directives.ts";
import type { FreeNames, Variable } from "../../normal-form.ts";
import type { Comment } from "../../source.ts";
import { applyReplacements, contains } from "../../text.ts";
import {
  ancestorOf,
  type FunctionNode,
  is,
  isAnonymousDefinition,
  isFunction,
  isLoop,
  isTypeAssertion,
  keyName,
  type Node,
  type NodeOf,
  withoutTypes,
} from "../ast.ts";
import {
  type Binding,
  type BindingKind,
  type Reference,
  type Scope,
  scopeChain,
  varScopeOf,
} from "../bindings.ts";
import { readsCallStack } from "../call-stack.ts";
import { docCommentOf, parameterTagsOf } from "../doc-tags.ts";
import { isMemberNameObservable, type MemberPrivacy, privateMemberOf } from "../private-members.ts";
import { scopesOf } from "../scopes.ts";
import type { JavaScriptSource } from "../source.ts";

/** What the rest of the repository says about a file's names. */
export interface Surroundings extends MemberPrivacy {
  /** The names that JSX is compiled to calls of. */
  jsxNames: string[];
  /** Whether the compiler is known to keep an import that no value uses. */
  keepsImports: boolean;
  /** Whether a test may reach into a CommonJS module for this top-level name. */
  isRewired(name: string): boolean;
  /** The same, for a Vue component. */
  isReadFromVm(name: string): boolean;
  /** Whether code may read the names of a function's parameters from its text. */
  showsParameters(source: JavaScriptSource, owner: FunctionNode): boolean;
}

const COMMONJS_PARAMETERS = ["require", "module", "exports", "__filename", "__dirname"];
/** A file that parses as a script may still be loaded, or compiled, as a module. */
const RESERVED_IN_MODULES =
  /^(await|eval|implements|interface|let|package|private|protected|public|static|yield)$/;
const SELF_NAMING: BindingKind[] = ["class", "self", "enum", "enum-member", "namespace"];
const USUAL_JSX_NAMES = ["h", "jsx", "Fragment"];
const JSX_PRAGMA = /(?<=@jsx(?:Frag)?\s+)[\w$]+/g;
const TYPE_AND_NAME = /\{.*\}\s*\[?[\w$]*/g;

/** Build tools that generate code from a file's types. */
export const COMPILES_TYPES =
  /["'](typia|@deepkit\/[\w-]+)["'/]|\b(TurboModuleRegistry|codegenNativeComponent)\b/;

const runsAfresh = (node: Node): boolean =>
  isFunction(node) || isLoop(node) || is(node, "StaticBlock", "TSModuleBlock");

/** How many functions and loops are around a node. Each run of one gets new variables. */
function depthOf(node: Node | null | undefined): number {
  return node ? depthOf(node.parent) + Number(runsAfresh(node)) : 0;
}

/** The scopes that a reference looks through before it finds its binding. */
function scopesPassed({ scope, binding }: Reference): Scope[] {
  const chain = [...scopeChain(scope)];
  return chain.slice(0, binding && chain.indexOf(binding.scope));
}

/** The function or class that takes its `name` from this identifier. */
function namedBy(identifier: Node): Node | undefined {
  const { parent } = identifier;
  if (is(parent, "FunctionDeclaration") && parent.id === identifier) return parent;
  if (isTypeAssertion(parent)) return namedBy(parent);
  const isAssigned = is(parent, "AssignmentExpression", "AssignmentPattern") && parent.left === identifier;
  const value = isAssigned ? parent.right : is(parent, "VariableDeclarator") && parent.init;
  return value && isAnonymousDefinition(value) ? value : undefined;
}

const isCalled = ({ identifier }: Reference): boolean =>
  is(identifier.parent, "CallExpression") && identifier.parent.callee === identifier;

const isAmbient = (node: Node | null | undefined): boolean =>
  node != null && (("declare" in node && node.declare === true) || isAmbient(node.parent));

/** A function in a sloppy block is also a variable of the function around it. This says that nothing uses that. */
function staysInBlock(source: JavaScriptSource, own: Binding): boolean {
  const isBlockFunction = (binding: Binding | undefined): boolean =>
    binding?.kind === "function" &&
    binding.identifiers.length === 1 &&
    is(binding.declarations[0].parent, "BlockStatement") &&
    !binding.scope.holdsVars &&
    varScopeOf(binding.scope) === varScopeOf(own.scope);
  const { node } = varScopeOf(own.scope);
  const uses = scopesOf(source).referencesIn(node, own.name);
  return (
    isFunction(node.parent) && isBlockFunction(own) && uses.every(({ binding }) => isBlockFunction(binding))
  );
}

/** What the normal form needs to know about the variables of a JavaScript or TypeScript file. */
export class JavaScriptVariables {
  readonly #source: JavaScriptSource;
  readonly #surroundings: Surroundings;
  readonly #variables = new Map<Binding, Variable>();
  readonly #cells = new Map<Binding, boolean>();
  readonly #jsxNames: string[];
  readonly #free: FreeNames<Reference> | undefined;

  /** For each name, the doc comments that have it in a type, or in a tag other than a parameter's own. */
  readonly #docsByName = once(() => {
    const source = this.#source;
    const parameters = parameterTagsOf(source).filter(({ parameter }) => parameter);
    const docs = new Map<string, Comment[]>();
    for (const comment of source.comments.filter(isTypedDoc)) {
      const blanks = parameters
        .filter((tag) => tag.comment === comment)
        .map(({ start, end }) => ({ start: start - comment.start, end: end - comment.start, text: "-" }));
      const tags = applyReplacements(source.textOf(comment), blanks).match(TYPE_AND_NAME) ?? [];
      for (const name of tags.join(" ").match(/[\w$]+/g) ?? []) appendTo(docs, name, comment);
    }
    return docs;
  });

  readonly #variableOfMember = tabulate(
    (member: Node & { key: Node }): Variable => ({
      name: keyName(member.key) ?? "",
      role: member.key.type,
      isObservable: () => isMemberNameObservable(this.#source, member, this.#surroundings),
    }),
  );

  /** With `free`, these are the variables of one definition, to which the file's top level is foreign. */
  constructor(source: JavaScriptSource, surroundings: Surroundings, free?: FreeNames<Reference>) {
    this.#source = source;
    this.#free = free;
    this.#surroundings = surroundings;
    const hasJsx = source.nodes("JSXElement", "JSXFragment").length > 0;
    const pragmas = source.text.match(JSX_PRAGMA) ?? [];
    this.#jsxNames = hasJsx ? ["React", ...surroundings.jsxNames, ...pragmas] : [];
  }

  /** False when a name may mean something other than what the scopes say. */
  areResolved(): boolean {
    const { top, bindings } = scopesOf(this.#source);
    const shadowsUnseen = ({ name, scope }: Binding): boolean =>
      name === "arguments" || (scope !== top && this.#jsxNames.includes(name));
    const isUncertain = (binding: Binding): boolean =>
      binding.isDynamic && !binding.isCompiled && !staysInBlock(this.#source, binding);
    return !top.isDynamic && !bindings.some((binding) => isUncertain(binding) || shadowsUnseen(binding));
  }

  /** The names that code outside the file, or code that a compiler writes, finds in its top level. */
  interfaceNames(): string[] {
    const bindings = [...scopesOf(this.#source).top.bindings.values()];
    return bindings.flatMap((binding) => (this.#isInterface(binding) ? binding.name : [])).sort();
  }

  /** Only in one definition's form is a global a variable. */
  variableForGlobal(identifier: Node & { name: string }): Variable | undefined {
    return (
      this.#free && scopesOf(this.#source).referenceOf(identifier) && this.#free.variableFor(identifier.name)
    );
  }

  /** What stands for the name of a private member, which an edit to the whole file may spell differently. */
  variableForMember(name: Node): Variable | undefined {
    const member = this.#free ? undefined : privateMemberOf(this.#source, name);
    return member && "key" in member ? this.#variableOfMember(member) : undefined;
  }

  variableFor(binding: Binding): Variable {
    const { name, kind, scope, declarations } = binding;
    if (this.#free && !scope.parent) return this.#free.variableFor(name);
    const variable = this.#variables.get(binding) ?? {
      name,
      role: `${this.isCell(binding) ? "cell" : kind} ${depthOf(scope.node)} ${declarations.length > 1} ${this.#tagOf(binding)}`,
      isObservable: () => this.#isObservable(binding),
    };
    this.#variables.set(binding, variable);
    return variable;
  }

  /**
   * Whether a variable is no more than a place for a value: it is never used before its declaration has
   * run, so that the keyword and the block that it is declared in make no difference.
   */
  isCell(binding: Binding): boolean {
    const isCell = this.#cells.get(binding) ?? this.#findIfCell(binding);
    this.#cells.set(binding, isCell);
    return isCell;
  }

  /** Whether nothing can read a variable once its function has begun to return from this node. */
  diesWithReturn(binding: Binding, at: Node): boolean {
    const isCaptured = binding.references.some((reference) =>
      scopesPassed(reference).some(({ node }) => isFunction(node) || node.type.startsWith("Class")),
    );
    const guard = ancestorOf(at, (node): node is Node => isFunction(node) || is(node, "TryStatement"));
    return this.isCell(binding) && !this.#source.isTypeScript && !isCaptured && isFunction(guard);
  }

  /** Whether a compiler, a test tool or strict mode makes something of a variable's name. */
  isSoughtByName(binding: Binding): boolean {
    return RESERVED_IN_MODULES.test(binding.name) || this.#isSoughtByTools(binding);
  }

  /** Whether a doc comment that can see a variable has its name. */
  isNamedInDocs({ name, scope: { node, parent } }: Binding): boolean {
    const docs = this.#docsByName().get(name) ?? [];
    const isOwnDoc = (doc: Comment): boolean => isFunction(node) && docCommentOf(this.#source, node) === doc;
    return docs.some((doc) => !parent || contains(node, doc) || isOwnDoc(doc));
  }

  /** Which `@param` tag of its function gives a parameter its type. */
  #tagOf(binding: Binding): number {
    const tags = binding.kind === "parameter" && !this.#free ? parameterTagsOf(this.#source) : [];
    const own = tags.find(({ parameter, comment }) => parameter === binding && isTypedDoc(comment));
    return own ? tags.filter(({ comment }) => comment === own.comment).indexOf(own) : -1;
  }

  #findIfCell(binding: Binding): boolean {
    const { kind, scope, references, declarations } = binding;
    const [declarator, other] = declarations;
    if (this.#free && !scope.parent) return false;
    if (other || !is(declarator, "VariableDeclarator") || !is(declarator.id, "Identifier")) return false;
    if (binding.isExported || this.#isInterface(binding) || !this.#hasPlainType(declarator)) return false;
    if (isLoop(declarator.parent?.parent) || is(scope.node, "SwitchStatement")) return false;
    if (kind === "using" || (kind === "const" && references.some(({ isWrite }) => isWrite))) return false;
    if (kind === "var" && (!scope.parent || depthOf(declarator) !== depthOf(scope.node))) return false;
    return references.every(
      (reference) =>
        reference.identifier.start >= declarator.end &&
        !reference.isType &&
        !scopesPassed(reference).some(({ node }) => is(node, "FunctionDeclaration")),
    );
  }

  /** Where no type is written, TypeScript infers one from the keyword and the initial value. */
  #hasPlainType(declarator: NodeOf<"VariableDeclarator">): boolean {
    if (!this.#source.isTypeScript) return true;
    return Boolean(declarator.id.typeAnnotation) && !declarator.definite && !isAmbient(declarator);
  }

  #isInterface({ name, scope, isCompiled }: Binding): boolean {
    if (isCompiled) return true;
    if (scope.parent) return false;
    const { topLevel } = scopesOf(this.#source);
    if (topLevel === "script" || this.#jsxNames.includes(name)) return true;
    return topLevel === "commonjs" && COMMONJS_PARAMETERS.includes(name);
  }

  /** Compilers and test tools that look for a variable by its name. */
  #isSoughtByTools({ name, scope }: Binding): boolean {
    if (this.#jsxNames.length > 0 && [...this.#jsxNames, ...USUAL_JSX_NAMES].includes(name)) return true;
    // What a compiler writes for `import` and `export` uses these, and does not mind a local of that name.
    if (COMMONJS_PARAMETERS.includes(name)) return true;
    // Jest lets a module's mock use only the variables whose names start so.
    if (/^mock/i.test(name) && this.#source.text.includes("jest.mock(")) return true;
    const framework = this.#source instanceof Component && this.#source.framework;
    // The code that each compiler adds has names that start so.
    if (framework === "svelte") return name.startsWith("$");
    if (framework === "vue")
      return !scope.parent && (name.startsWith("_") || this.#surroundings.isReadFromVm(name));
    return (
      !scope.parent && scopesOf(this.#source).topLevel === "commonjs" && this.#surroundings.isRewired(name)
    );
  }

  #isObservable(binding: Binding): boolean {
    const { name, kind, identifiers, references } = binding;
    if (SELF_NAMING.includes(kind) || name === "this" || binding.declarations.some(isAmbient)) return true;
    if (binding.isExported || this.#isInterface(binding) || this.isSoughtByName(binding)) return true;
    if (this.isNamedInDocs(binding)) return true;
    const owner = binding.scope.node;
    if (kind === "parameter" && isFunction(owner) && this.#surroundings.showsParameters(this.#source, owner))
      return true;
    if (kind === "type" && (binding.meaning !== "type" || COMPILES_TYPES.test(this.#source.text)))
      return true;
    const isProperty = identifiers.some(({ parent }) =>
      [parent, parent?.parent].some((node) => is(node, "TSParameterProperty")),
    );
    // The blocks of a namespace or an enum share their names, which the scopes do not show.
    const mayBeMerged = references.some((reference) =>
      scopesPassed(reference).some(({ node }) => is(node, "TSModuleBlock", "TSEnumDeclaration")),
    );
    return isProperty || mayBeMerged || this.#namesVisibleFunction(binding);
  }

  /** A function's `name` can be read only by code that gets hold of it. */
  #namesVisibleFunction({ identifiers, references }: Binding): boolean {
    const written = references.filter(({ isWrite }) => isWrite).map(({ identifier }) => identifier);
    if (written.some(namedBy)) return true;
    const named = identifiers.flatMap((identifier) => namedBy(identifier) ?? []);
    if (named.length === 0) return false;
    const areFunctions = named.every((value) => isFunction(withoutTypes(value)));
    return !areFunctions || !references.every(isCalled) || readsCallStack(this.#source);
  }
}
