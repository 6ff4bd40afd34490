import {
  ancestorOf,
  type FunctionNode,
  hasNode,
  is,
  isFunction,
  type Node,
  returnsOf,
  withoutTypes,
} from "../../../languages/javascript/ast.ts";
import type { Binding } from "../../../languages/javascript/bindings.ts";
import { scopesOf } from "../../../languages/javascript/scopes.ts";
import type { JavaScriptSource } from "../../../languages/javascript/source.ts";
import { contains, type Span } from "../../../languages/text.ts";
import { compilerSettings } from "../../../project/tsconfig.ts";
import { memoize } from "../../../system/collections.ts";
import type { Context } from "./matching.ts";

const asksForChecks = memoize(({ comments }: JavaScriptSource) =>
  comments.some(({ body }) => body.includes("@ts-check")),
);

/** Whether a compiler infers this file's types, so that a fix must leave them as they are. */
export const isTypeChecked = ({ source, ask }: Context): boolean =>
  source.isTypeScript || asksForChecks(source) || ask(compilerSettings, source.path).checksJavaScript;

export const returnsAValue = (owner: FunctionNode): boolean =>
  returnsOf(owner).some(({ argument }) => argument);

/** Even a `return` that never runs counts towards the type that is inferred for its function. */
export function shapesReturnType(context: Context, first: Node, span: Span): boolean {
  const owner = ancestorOf(first, isFunction);
  if (!owner || owner.returnType) return false;
  const { source } = context;
  const typeOf = ({ argument }: { argument: Node | null }): string =>
    argument ? source.textOf(argument) : "";
  const staying = returnsOf(owner).filter((statement) => !contains(span, statement));
  const remaining = new Set(returnsAValue(owner) ? staying.map(typeOf) : [""]);
  const hasString = staying.some(
    ({ argument }) => is(argument, "TemplateLiteral") && argument.expressions.length > 0,
  );
  const isAbsorbed = (value: Node | null): boolean =>
    hasString && is(value, "Literal") && typeof value.value === "string";
  const differs = returnsOf(owner).some(
    (statement) =>
      contains(span, statement) && !remaining.has(typeOf(statement)) && !isAbsorbed(statement.argument),
  );
  return differs && isTypeChecked(context);
}

/** Whether a `const` with this value may get a narrower type than a `let`. */
export function mayHaveLiteralType(source: JavaScriptSource, node: Node): boolean {
  const may = (part: Node): boolean => mayHaveLiteralType(source, part);
  if (is(node, "ConditionalExpression")) return may(node.consequent) || may(node.alternate);
  if (is(node, "LogicalExpression")) return may(node.left) || may(node.right);
  if (is(node, "MemberExpression")) return /^[A-Z]/.test(source.textOf(node));
  if (is(node, "Identifier")) return scopesOf(source).bindingOf(node)?.kind !== "parameter";
  return is(node, "Literal", "TemplateLiteral", "UnaryExpression");
}

/** Whether some use of a variable would notice that its type had become a literal one. */
export const noticesLiteralType = ({ references }: Binding, isUnion: boolean): boolean =>
  references.some(({ identifier, isType }) => {
    const { parent } = identifier;
    if (is(parent, "BinaryExpression")) return /^[=!]=/.test(parent.operator);
    if (is(parent, "MemberExpression")) return parent.property === identifier;
    if (is(parent, "ReturnStatement", "ArrowFunctionExpression")) return isUnion;
    return (
      isType ||
      is(
        parent,
        "SwitchStatement",
        "SwitchCase",
        "VariableDeclarator",
        "ConditionalExpression",
        "LogicalExpression",
        "TSAsExpression",
      )
    );
  });

/** A function that only returns a test of its parameter is inferred to be a type predicate, which narrows for its callers. */
export function wouldBecomePredicate(context: Context, test: Node, returnsReplaced: number): boolean {
  const owner = ancestorOf(test, isFunction);
  if (!owner || owner.returnType || returnsOf(owner).length > returnsReplaced) return false;
  const scopes = scopesOf(context.source);
  const mayNarrow = (node: Node): boolean => {
    const binding = scopes.bindingOf(withoutTypes(node));
    if (binding?.kind !== "parameter" || binding.scope.node !== owner) return false;
    const [declared] = binding.identifiers;
    const type = is(declared, "Identifier") ? declared.typeAnnotation?.typeAnnotation : undefined;
    return !is(type, "TSStringKeyword", "TSNumberKeyword", "TSArrayType");
  };
  const isOrdering = (node: Node): boolean => is(node, "BinaryExpression") && /^[<>]/.test(node.operator);
  return hasNode(test, mayNarrow, (node) => !isOrdering(node)) && isTypeChecked(context);
}
