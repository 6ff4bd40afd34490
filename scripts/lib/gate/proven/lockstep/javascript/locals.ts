import { isClosure, isSettledAt, writesOf } from "../../../../languages/javascript/assignments.ts";
import { ancestorOf, hasNode, is, keyName, type Node } from "../../../../languages/javascript/ast.ts";
import { type Binding, isConstant, type Reference } from "../../../../languages/javascript/bindings.ts";
import { fingerprintOf } from "../../../../languages/javascript/fingerprint.ts";
import { referenceAt } from "../../../../languages/javascript/initialisation.ts";
import { thisOwnerOf } from "../../../../languages/javascript/receiver.ts";
import { scopesOf } from "../../../../languages/javascript/scopes.ts";
import type { JavaScriptSource } from "../../../../languages/javascript/source.ts";
import { dependsOnStrictMode } from "../../../../languages/javascript/strictness.ts";
import { contains } from "../../../../languages/text.ts";
import { memoize } from "../../../../system/collections.ts";
import { giveUp } from "../code.ts";
import type { Helper } from "../files.ts";
import { outerKeyOf } from "./outer-names.ts";

/** The value of a variable that is a cell, for the code that cannot see it change. */
interface Copy {
  original: Binding;
}

/** A function stands for its own `this`. */
export type Variable = Binding | Copy | Node;

interface Imports {
  jsxNames: string[];
  textOfImport(specifier: string): string | undefined;
}

function homeOf(variable: Variable): Node {
  if ("original" in variable) return homeOf(variable.original);
  return "scope" in variable ? variable.scope.node : variable;
}

/** The variables of one function under proof, of the closures in it, and of the helpers that it inlines. */
export class Locals {
  readonly source: JavaScriptSource;
  readonly #root: Node;
  readonly #helpers: Helper<Node>[];

  readonly #project: Imports;

  constructor(source: JavaScriptSource, root: Node, helpers: Helper<Node>[], project: Imports) {
    this.#project = project;
    this.source = source;
    this.#root = root;
    this.#helpers = helpers;
  }

  /** Whether JSX calls a function of the project's choosing, which may have effects. */
  get hasOwnJsxFactory(): boolean {
    return this.#project.jsxNames.length > 0 || /@jsx\s/.test(this.source.text);
  }

  /** Whether a name is an import of a variable that its own module may assign. */
  isLiveImport({ binding }: Reference): boolean {
    const [specifier] = binding?.declarations ?? [];
    if (!is(specifier, "ImportSpecifier") || !is(specifier.parent, "ImportDeclaration")) return false;
    const text = this.#project.textOfImport(specifier.parent.source.value) ?? "";
    const variables = text
      .match(/^(export )?(let|var)\b.*/gm)
      ?.join(" ")
      .split(/[^\w$]+/);
    return variables?.includes(keyName(specifier.imported) ?? "") ?? false;
  }

  helperUsedAt(node: Node): Node | undefined {
    return this.#helpers.find(({ uses }) => uses.includes(node))?.definition;
  }

  definesHelper(statement: Node): boolean {
    return this.#helpers.some((helper) => helper.statement === statement);
  }

  has(variable: Variable | undefined): variable is Variable {
    const owners = [this.#root, ...this.#helpers.map(({ definition }) => definition)];
    return variable !== undefined && owners.some((owner) => contains(owner, homeOf(variable)));
  }

  /** Whether a closure can see a variable change, or see it before it is set. */
  readonly isCell = memoize(
    (variable: Variable): boolean =>
      "scope" in variable && variable.references.some((use) => this.#needsCell(variable, use)),
  );

  /** A cell that only its own function assigns has a copy, which that function keeps up to date. */
  readonly copyOf = memoize((original: Binding): Copy | undefined => {
    const isShared = writesOf(original).some((write) => this.#isInClosure(write, homeOf(original)));
    return this.isCell(original) && !isShared ? { original } : undefined;
  });

  /** Where a use of a variable finds its value. */
  variableFor(binding: Binding, use: Reference): Variable {
    const copy = this.copyOf(binding);
    return copy && !this.#needsCell(binding, use) ? copy : binding;
  }

  /** A use of an outer name, at each place in the function under proof from which it is reached. */
  placesOf(use: Reference, passed: Helper<Node>[] = []): Reference[] {
    const helper = this.#helpers.find(({ definition }) => contains(definition, use.identifier));
    if (!helper || contains(this.#root, use.identifier) || passed.includes(helper)) return [use];
    return helper.uses
      .filter((call) => this.has(call))
      .flatMap((call) => this.placesOf(referenceAt(this.source, use, call), [...passed, helper]));
  }

  /** Whether a helper is as strict as all the code that reaches it, or else would do the same either way. */
  readonly keepsStrictness = memoize((definition: Node): boolean => {
    const isStrictAt = (node: Node): boolean => scopesOf(this.source).scopeAt(node).isStrict;
    const reaching = new Set(this.#helpers.filter((helper) => helper.definition === definition));
    for (const { uses } of reaching)
      for (const caller of this.#helpers)
        if (uses.some((use) => contains(caller.definition, use))) reaching.add(caller);
    const calls = [...reaching].flatMap(({ uses }) => uses);
    return (
      calls.every((call) => isStrictAt(call) === isStrictAt(definition)) ||
      !dependsOnStrictMode(this.source, definition)
    );
  });

  /** The variables from outside a closure that it uses, in the order of their first use. */
  readonly capturesOf = memoize((closure: Node): Variable[] => {
    const scopes = scopesOf(this.source);
    const found = new Set<Variable | undefined>();
    const entered = new Set<Node>([closure]);
    for (const code of entered) {
      hasNode(code, (node) => {
        const [helper, reference] = [this.helperUsedAt(node), scopes.referenceOf(node)];
        if (helper) entered.add(helper);
        else if (is(node, "ThisExpression", "Super")) found.add(thisOwnerOf(node));
        else if (reference?.binding && !reference.isType && this.has(reference.binding))
          found.add(this.variableFor(reference.binding, reference));
        const owner = reference?.identifier.name === "arguments" ? thisOwnerOf(node) : code;
        return owner && contains(code, owner) ? false : giveUp("`arguments`");
      });
    }
    const isOutside = (variable: Variable): boolean =>
      ![...entered].some((code) => contains(code, homeOf(variable)));
    return [...found].filter((variable) => this.has(variable)).filter(isOutside);
  });

  /** A closure's code, with what each name in it means. Undefined if it uses an inlined helper. */
  textOf(closure: Node): string | undefined {
    const isInvolved = ({ statement, uses }: Helper<Node>): boolean =>
      [statement, ...uses].some((node) => contains(closure, node));
    if (this.#helpers.some(isInvolved)) return undefined;
    const meaningOf = (use: Reference): string =>
      this.has(use.binding) ? `local ${this.isCell(this.variableFor(use.binding, use))}` : outerKeyOf(use);
    const meanings = scopesOf(this.source).referencesIn(closure).map(meaningOf);
    return `${fingerprintOf(closure)} ${meanings}`;
  }

  #needsCell(binding: Binding, use: Reference): boolean {
    if (use.isType || !this.#isInClosure(use.identifier, homeOf(binding))) return false;
    if (isConstant(binding) && this.#isSetBefore(binding, use)) return false;
    const { kind, isDynamic, declarations } = binding;
    const isSet = kind === "var" || this.#isSetBefore(binding, use);
    const isFunctionToo = declarations.slice(1).some((one) => !is(one, "VariableDeclarator"));
    return isDynamic || !isSet || isFunctionToo || !isSettledAt(binding, use.identifier);
  }

  /** Code in an inlined helper runs wherever the helper is called. */
  #isInClosure(node: Node, home: Node, depth = 0): boolean {
    const closure = ancestorOf(node, (outer): outer is Node => isClosure(outer));
    if (!closure || closure === home || !contains(home, closure)) return false;
    const helper =
      depth < this.#helpers.length && this.#helpers.find(({ definition }) => definition === closure);
    return !helper || helper.uses.some((use) => this.#isInClosure(use, home, depth + 1));
  }

  #isSetBefore({ kind, scope, declarations: [declaration] }: Binding, { identifier }: Reference): boolean {
    if (kind === "self") return true;
    if (kind === "parameter" || kind === "catch")
      return "body" in declaration && contains(declaration.body as Node, identifier);
    const isHoisted = (node: Node): node is Node =>
      is(node, "FunctionDeclaration") && contains(scope.node, node);
    return kind !== "var" && identifier.start >= declaration.end && !ancestorOf(identifier, isHoisted);
  }
}
