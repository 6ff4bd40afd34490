import type { Term } from "../../normal-form.ts";
import { is, isFunction, isLoop, keyName, type Node, type NodeOf } from "../ast.ts";
import type { Binding } from "../bindings.ts";
import { forEachSignificant, isLegacyOctal, isPrimitive, primitiveText } from "../fingerprint.ts";
import { scopesOf } from "../scopes.ts";
import type { JavaScriptSource } from "../source.ts";
import { builtInNameOf, isBoolean } from "../values.ts";
import { infersReturnTypeAt } from "./unreached.ts";
import type { JavaScriptVariables } from "./variables.ts";

const NEGATIONS: Record<string, string> = { "!==": "===", "!=": "==" };

/** Compilers differ on whether they trim an entity, or an unusual space, at the edge of a line. */
const MAY_BE_TRIMMED = /&|[^\S \t\r\n]/;

/** JSX joins the lines of its text with one space, and drops those that are blank. */
export function jsxText(written: string): string {
  const lines = written.split(/[ \t]*\r?\n[ \t]*/);
  return MAY_BE_TRIMMED.test(written) ? lines.join("\n") : lines.filter(Boolean).join(" ");
}

const isBlankJsx = (node: unknown): boolean => {
  const child = node as Node | null;
  return is(child, "JSXText") && jsxText(child.value) === "";
};

type PlainLiteral = Exclude<NodeOf<"Literal">, { regex: unknown } | { bigint: unknown }>;

const isPlainLiteral = (node: Node): node is PlainLiteral =>
  is(node, "Literal") && !("regex" in node) && !("bigint" in node);

const holdsStatements = (node: Node): boolean =>
  isFunction(node) ||
  isLoop(node) ||
  is(node, "Program", "StaticBlock", "TSModuleBlock", "LabeledStatement", "SwitchCase");

/** The terms of values and tests. Every way to write one choice gives the same tree of branches. */
export class JavaScriptExpressions {
  readonly #source: JavaScriptSource;
  readonly #variables: JavaScriptVariables;
  readonly #bodyOf: (owner: Node) => Term;

  constructor(source: JavaScriptSource, variables: JavaScriptVariables, bodyOf: (owner: Node) => Term) {
    this.#source = source;
    this.#variables = variables;
    this.#bodyOf = bodyOf;
  }

  term(node: Node | null | undefined): Term {
    if (!node) return "none";
    return this.#isChoice(node)
      ? ["choice", this.choose(node, (value) => ["value", value])]
      : this.#whole(node);
  }

  /** A cell's declaration is left out, so its type goes with each use. */
  variable(binding: Binding): Term {
    const variable = this.#variables.variableFor(binding);
    const [identifier] = binding.identifiers;
    const type = this.#variables.isCell(binding) && is(identifier, "Identifier") && identifier.typeAnnotation;
    return type ? [variable, this.term(type)] : variable;
  }

  /** Does `use` with a value, once for each way in which the value can come about. */
  choose(node: Node, use: (value: Term) => Term): Term {
    if (is(node, "ConditionalExpression"))
      return this.branch(node.test, this.choose(node.consequent, use), this.choose(node.alternate, use));
    if (!this.#isChoice(node)) return use(this.#whole(node));
    return this.branch(node, use(primitiveText(true)), use(primitiveText(false)));
  }

  branch(test: Node, yes: Term, no: Term): Term {
    if (isPlainLiteral(test) && !infersReturnTypeAt(this.#source, test)) return test.value ? yes : no;
    if (is(test, "UnaryExpression") && test.operator === "!") return this.branch(test.argument, no, yes);
    if (is(test, "LogicalExpression") && test.operator !== "??") {
      const right = this.branch(test.right, yes, no);
      return test.operator === "&&" ? this.branch(test.left, right, no) : this.branch(test.left, yes, right);
    }
    if (is(test, "ConditionalExpression")) {
      const consequent = this.branch(test.consequent, yes, no);
      return this.branch(test.test, consequent, this.branch(test.alternate, yes, no));
    }
    if (is(test, "BinaryExpression")) {
      const negation = NEGATIONS[test.operator];
      const comparison = [negation ?? test.operator, this.term(test.left), this.term(test.right)];
      return negation ? ["if", comparison, no, yes] : ["if", comparison, yes, no];
    }
    const coerced = this.#coercedBy(test);
    return coerced ? this.branch(coerced, yes, no) : ["if", this.#whole(test), yes, no];
  }

  #coercedBy(node: Node): Node | undefined {
    if (!is(node, "CallExpression") || builtInNameOf(this.#source, node.callee) !== "Boolean")
      return undefined;
    const [only, other] = node.arguments;
    return other || is(only, "SpreadElement") ? undefined : only;
  }

  #isChoice(node: Node): boolean {
    if (is(node, "ConditionalExpression")) return true;
    const mayBeTest = is(node, "UnaryExpression", "BinaryExpression", "LogicalExpression", "CallExpression");
    return mayBeTest && isBoolean(this.#source, node);
  }

  #whole(node: Node): Term {
    if (isPlainLiteral(node) && !isLegacyOctal(node)) return primitiveText(node.value);
    if (is(node, "JSXText")) return ["text", jsxText(node.value)];
    const isBareName =
      is(node, "Identifier") && !node.typeAnnotation && !node.optional && !node.decorators?.length;
    if (isBareName) return this.#name(node);
    const parts: Term[] = [];
    forEachSignificant(node, (key, value) => parts.push(key, this.#field(node, key, value)));
    return parts;
  }

  #name(identifier: Node & { name: string }): Term {
    const binding = scopesOf(this.#source).bindingOf(identifier);
    if (binding) return this.variable(binding);
    return (
      this.#variables.variableForGlobal(identifier) ??
      this.#variables.variableForMember(identifier) ?? ["name", identifier.name]
    );
  }

  #field(node: Node, key: string, value: unknown): Term {
    if ((key === "body" || key === "consequent") && holdsStatements(node)) return this.#bodyOf(node);
    if (key === "expression" && isFunction(node)) return "";
    if (key === "name" && is(node, "Identifier", "JSXIdentifier", "PrivateIdentifier"))
      return this.#name(node);
    if (is(node, "Property") && !node.computed) {
      const name = keyName(node.key);
      if (key === "key") return primitiveText(name);
      // `{ __proto__ }` defines a property, where `{ __proto__: __proto__ }` sets the prototype.
      if (key === "shorthand" && name !== "__proto__") return "";
    }
    return this.#value(value);
  }

  #value(value: unknown): Term {
    if (Array.isArray(value))
      return value.filter((item) => !isBlankJsx(item)).map((item) => this.#value(item));
    return isPrimitive(value) ? primitiveText(value) : this.term(value as Node);
  }
}
