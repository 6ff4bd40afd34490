import { forEachChild, is, isFunction, type Node } from "../../languages/javascript/ast.ts";
import { fingerprintOf } from "../../languages/javascript/fingerprint.ts";
import { scopesOf } from "../../languages/javascript/scopes.ts";
import type { JavaScriptSource } from "../../languages/javascript/source.ts";
import { contains, overlaps, type Span } from "../../languages/text.ts";
import { memoize, once } from "../../system/collections.ts";
import type { ChangedCode } from "./goals.ts";

const EXPRESSION = /Expression$|^(Identifier|Literal|TemplateLiteral|JSXElement|JSXFragment)$/;
const WRAPS_A_VALUE = /^TS(\w+Expression|TypeAssertion|ParameterProperty|Module\w+)$/;

export const isStatement = (node: Node): boolean =>
  node.type.endsWith("Statement") || is(node, "VariableDeclaration");

const isType = (node: Node): boolean => node.type.startsWith("TS") && !WRAPS_A_VALUE.test(node.type);

function childrenOf(node: Node): Node[] {
  const children: Node[] = [];
  forEachChild(node, (child) => children.push(child));
  return children;
}

/** The nodes of one version that an edit touches. */
export class JavaScriptChanges {
  readonly source: JavaScriptSource;
  /** Those that hold a changed token, outer ones first. */
  readonly touched: Node[] = [];
  readonly spans: readonly Span[];
  readonly #touched = new Set<Node>();
  readonly #codeOf = memoize((node: Node) => fingerprintOf(node));

  /** The code of each expression in the touched statements. */
  readonly #expressions = once(() => {
    const codes = new Set<string>();
    const add = (node: Node): void => {
      if (isType(node) || (isStatement(node) && !this.isTouched(node))) return;
      if (EXPRESSION.test(node.type) && !isFunction(node)) codes.add(this.#codeOf(node));
      forEachChild(node, add);
    };
    for (const node of this.source.program.body) if (this.isTouched(node)) add(node);
    return codes;
  });

  constructor({ source, spans }: ChangedCode<JavaScriptSource>) {
    this.source = source;
    this.spans = spans;
    const visit = (node: Node): void => {
      if (isType(node) || !this.touches(node)) return;
      this.touched.push(node);
      this.#touched.add(node);
      forEachChild(node, visit);
    };
    forEachChild(source.program, visit);
  }

  touches(code: Span): boolean {
    return this.spans.some((span) => overlaps(code, span));
  }

  isTouched(node: Node | null | undefined): boolean {
    return node != null && this.#touched.has(node);
  }

  /** Whether a keyword, operator or bracket of the node itself has changed, and not only its parts. */
  isRewritten(node: Node): boolean {
    const children = childrenOf(node);
    return this.spans.some(
      (span) =>
        overlaps(node, span) && !children.some((child) => contains(child, span) && span.start < child.end),
    );
  }

  /** Whether the other version has the same expression in a statement that the edit touches. */
  hasMoved(node: Node, other: JavaScriptChanges): boolean {
    return EXPRESSION.test(node.type) && !isFunction(node) && other.#expressions().has(this.#codeOf(node));
  }

  /** Whether a touched function of this version has a variable of this name. */
  stillNames(name: string): boolean {
    const scopes = scopesOf(this.source);
    return this.touched.some((node) => isFunction(node) && scopes.referencesIn(node, name).length > 0);
  }

  /** The variables that changed tokens name. */
  namesChanged(): string[] {
    const scopes = scopesOf(this.source);
    return this.touched.flatMap((node) => {
      if (is(node, "Identifier") && scopes.bindingOf(node)) return node.name;
      if (is(node, "ThisExpression")) return "this";
      return [];
    });
  }
}

/** Where white space is part of a value. */
export const literalsOf = (source: JavaScriptSource): Span[] =>
  source
    .nodes("Literal", "TemplateElement", "JSXText")
    .filter((node) => !is(node, "JSXText") || node.value.trim() !== "" || !node.value.includes("\n"));
