import { tabulate } from "../../../system/collections.ts";
import type { FreeNames, Term, Variable } from "../../normal-form.ts";
import { ancestor, childOfType, field, is, type Node } from "../ast.ts";
import { mayBeNamedFromAfar, stringsNaming } from "../named-in-text.ts";
import { isOpenToReflection } from "../reflection.ts";
import { type BindingKind, roleOf } from "../roles.ts";
import { type Binding, type Scope, scopesOf } from "../scopes.ts";
import type { PythonSource } from "../source.ts";
import { builtinCalled } from "../values.ts";

const SELF_NAMING: BindingKind[] = ["function", "class", "import", "type-alias", "type-parameter"];

/** Anywhere else, a string that is only the name is a key or a label. */
const TAKES_QUERY = /\b(eval|evaluate|query|table)$/;

const depthOf = (scope: Scope | undefined): number => (scope ? depthOf(scope.parent) + 1 : 0);

/** Libraries such as pandas and DuckDB look the words of a query up among their caller's variables. */
function mayBeQuery(source: PythonSource, content: Node, name: string): boolean {
  if (source.textOf(content) === name)
    return TAKES_QUERY.test(source.textOf(field(ancestor(content, "call"), "function")));
  if (ancestor(content, "raise_statement")) return false;
  const receiver = ancestor(content, "call", "assignment", "augmented_assignment", "named_expression");
  return receiver !== undefined && builtinCalled(source, receiver) === undefined;
}

/** A `finally` runs after a `return`. So does the code after a `with` that swallows an inner one's error. */
function mayResumeAfterReturn(node: Node): boolean {
  let managers = 0;
  for (let outer = node.parent; outer && !is(outer, "function_definition"); outer = outer.parent) {
    if (is(outer, "try_statement")) return true;
    managers += childOfType(outer, "with_clause")?.children.length ?? 0;
  }
  return managers > 1;
}

/** A definition that is compared on its own. Whoever compares it must check how its callers name the parameters. */
export interface LoneDefinition {
  root: Node;
  free: FreeNames<Node>;
}

/** Whether an identifier names a builtin or a variable of the module. */
export function isFree(source: PythonSource, identifier: Node): boolean {
  const binding = scopesOf(source).bindingOf(identifier);
  return roleOf(identifier) !== "label" && (!binding || binding.scope.kind === "module");
}

/** What the normal form needs to know about the variables of a Python file. */
export class PythonVariables {
  readonly #source: PythonSource;
  readonly #lone: LoneDefinition | undefined;

  readonly #variableFor = tabulate(
    (binding: Binding): Variable => ({
      name: binding.name,
      role: `${binding.scope.kind} ${depthOf(binding.scope)}`,
      isObservable: () => this.#isObservable(binding),
    }),
  );

  constructor(source: PythonSource, lone?: LoneDefinition) {
    this.#lone = lone;
    this.#source = source;
  }

  /** The names of a module or a class are its attributes, and stay as they are. */
  termOf(identifier: Node): Term {
    const binding = scopesOf(this.#source).bindingOf(identifier);
    const name = this.#source.textOf(identifier);
    if (this.#lone && isFree(this.#source, identifier)) return this.#lone.free.variableFor(name);
    if (!binding || binding.scope.kind === "module") return ["name", name];
    return binding.scope.kind === "class" ? ["attribute", name] : this.#variableFor(binding);
  }

  /** Elsewhere even code under `if False:` counts: type checkers and bundlers read its imports. */
  isInFunction(node: Node): boolean {
    return scopesOf(this.#source).around(node).kind === "function";
  }

  /** Whether nothing can read a variable once its function has begun to return from this identifier. */
  diesWithReturn(identifier: Node): boolean {
    const scopes = scopesOf(this.#source);
    const binding = scopes.bindingOf(identifier);
    const own = scopes.around(identifier);
    if (binding?.scope !== own || own.kind !== "function") return false;
    const isCaptured = [...binding.sites, ...binding.references].some(({ scope }) => scope !== own);
    return !isCaptured && !mayResumeAfterReturn(identifier);
  }

  #isObservable({ name, scope, sites }: Binding): boolean {
    const source = this.#source;
    const isNamed = (kind: BindingKind): boolean =>
      kind === "parameter" ? scope.node !== this.#lone?.root : SELF_NAMING.includes(kind);
    if (name.includes("__") || sites.some(({ kind }) => isNamed(kind))) return true;
    if (isOpenToReflection(source, scope) || mayBeNamedFromAfar(source, name)) return true;
    return stringsNaming(source, name, scope.node).some((content) => mayBeQuery(source, content, name));
  }
}
