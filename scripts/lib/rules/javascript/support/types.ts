import { compilerSettings } from "../../../graph/javascript/tsconfig.ts";
import {
  ancestorOf,
  dottedName,
  type FunctionNode,
  hasNode,
  is,
  isFunction,
  type Node,
  type NodeOf,
  returnsOf,
} from "../../../languages/javascript/ast.ts";
import type { Binding } from "../../../languages/javascript/bindings.ts";
import { scopesOf } from "../../../languages/javascript/scopes.ts";
import type { JavaScriptSource } from "../../../languages/javascript/source.ts";
import { isBoolean } from "../../../languages/javascript/values.ts";
import { contains, type Span } from "../../../languages/text.ts";
import { memoize } from "../../../system/collections.ts";
import { anyOf } from "../../../system/words.ts";
import type { Context } from "./matching.ts";

const asksForChecks = memoize(({ comments }: JavaScriptSource) =>
  comments.some(({ body }) => body.includes("@ts-check")),
);

/** Whether a compiler infers this file's types, so that a fix must leave them as they are. */
export const isTypeChecked = ({ source, ask }: Context): boolean =>
  source.isTypeScript || asksForChecks(source) || ask(compilerSettings, source.path).checksJavaScript;

export const returnsAValue = (owner: FunctionNode): boolean =>
  returnsOf(owner).some(({ argument }) => argument);

const NEVER_RETURNS =
  /(^|\.)(exit|abort|fail|panic|die|fatal|raise|redirect|notFound|unreachable|throw\w*|\w*Never)$/;

/** Without its last `return`, a function expression that ends in a call typed `never` would be typed so too. */
export function keepsFromNever(context: Context, exit: Node, previous: Node): boolean {
  const owner = ancestorOf(exit, isFunction);
  if (!owner || owner.returnType || is(owner, "FunctionDeclaration") || is(owner.parent, "MethodDefinition"))
    return false;
  const neverReturns = (node: Node): boolean => {
    if (!is(node, "CallExpression")) return false;
    const [declaration] = scopesOf(context.source).bindingOf(node.callee)?.declarations ?? [];
    const declared =
      declaration && "returnType" in declaration ? declaration.returnType?.typeAnnotation : undefined;
    return is(declared, "TSNeverKeyword") || NEVER_RETURNS.test(dottedName(node.callee) ?? "");
  };
  return hasNode(previous, neverReturns, (node) => !isFunction(node)) && isTypeChecked(context);
}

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
  if (is(node, "CallExpression")) return /^Symbol(\.for)?$/.test(dottedName(node.callee) ?? "");
  return is(node, "Literal", "TemplateLiteral", "UnaryExpression");
}

const isInConstAssertion = ({ parent }: Node): boolean =>
  is(parent, "Property", "ObjectExpression", "ArrayExpression")
    ? isInConstAssertion(parent)
    : is(parent, "TSAsExpression", "TSSatisfiesExpression");

/** The call that a value is passed to, by itself or inside a literal. */
function callTaking(node: Node): NodeOf<"CallExpression" | "NewExpression"> | undefined {
  const { parent } = node;
  if (is(parent, "Property", "ObjectExpression", "ArrayExpression")) return callTaking(parent);
  return is(parent, "CallExpression", "NewExpression") && parent.callee !== node ? parent : undefined;
}

/** Built-ins whose result has one type, whatever literal they are given. */
const IGNORES_LITERALS = anyOf(
  "",
  /^(console|Math|JSON)\./,
  /^(String|Number|Boolean|Error|Date|RegExp|parseInt|parseFloat|set(Timeout|Interval))$/,
  /\.(join|split|slice|substring|repeat|pad(Start|End)|replace(All)?|(starts|ends)With|includes|indexOf|push|toFixed)$/,
);

/** Whether a literal argument may pick an overload or a type argument. Only this file's functions can be seen. */
function mayInferFromLiteral(source: JavaScriptSource, { callee }: { callee: Node }): boolean {
  const [declaration, overload] = scopesOf(source).bindingOf(callee)?.declarations ?? [];
  const definition = is(declaration, "VariableDeclarator") ? declaration.init : declaration;
  if (isFunction(definition) || is(definition, "ClassDeclaration"))
    return overload !== undefined || Boolean(definition.typeParameters);
  return !IGNORES_LITERALS.test(source.textOf(callee));
}

/** Whether some use of a variable would notice that its type had become a literal one. */
export const noticesLiteralType = (
  source: JavaScriptSource,
  { references }: Binding,
  isUnion: boolean,
): boolean =>
  references.some(({ identifier, isType }) => {
    const { parent } = identifier;
    if (is(parent, "BinaryExpression")) return /^[=!]=/.test(parent.operator);
    const call = callTaking(identifier);
    if (call && mayInferFromLiteral(source, call)) return true;
    if (is(parent, "MemberExpression")) return parent.property === identifier;
    if (is(parent, "Property") && parent.computed && parent.key === identifier) return true;
    if (is(parent, "Property", "ArrayExpression", "TemplateLiteral")) return isInConstAssertion(parent);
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

/** The type written on a name's declaration, or the definition in this file that it stands for. */
function declaredTypeOf(source: JavaScriptSource, node: Node): Node | undefined {
  const scopes = scopesOf(source);
  const declared = scopes.bindingOf(node)?.identifiers[0];
  const type =
    is(declared, "Identifier") && !declared.optional ? declared.typeAnnotation?.typeAnnotation : undefined;
  const named = is(type, "TSTypeReference") ? scopes.bindingOf(type.typeName)?.declarations[0] : undefined;
  return is(named, "TSTypeAliasDeclaration") ? named.typeAnnotation : (named ?? type);
}

const isPlainType = (type: Node | undefined): boolean =>
  is(type, "TSStringKeyword", "TSNumberKeyword", "TSArrayType");

/** Whether a test may narrow the type of a variable that some code uses. */
export const mayNarrowIn = (source: JavaScriptSource, test: Node, code: Span): boolean =>
  scopesOf(source)
    .referencesIn(test)
    .some(({ binding, identifier }) => {
      const type = declaredTypeOf(source, identifier);
      const isUsed = binding?.references.some((use) => contains(code, use.identifier));
      return isUsed && !isPlainType(type) && !is(type, "TSBooleanKeyword");
    });

/** `unknown` can be spread only once a fallback has made an object of it. So can the `0` or `""` that `&&` may give. */
export const mayBeUnknown = (source: JavaScriptSource, value: Node): boolean =>
  is(value, "LogicalExpression") ||
  is(declaredTypeOf(source, value), "TSUnknownKeyword") ||
  scopesOf(source).bindingOf(value)?.kind === "catch";

/** The compiler refuses to test a function or promise that is always there, and `!!` is how one insists. */
export const mayBeRefusedAsTest = (context: Context, value: Node): boolean =>
  is(value, "Identifier", "MemberExpression", "CallExpression", "LogicalExpression") &&
  !hasPlainType(context.source, value) &&
  isTypeChecked(context);

/** A function that only returns a test of its parameter is inferred to be a type predicate, which narrows for its callers. */
export function wouldBecomePredicate(context: Context, test: Node, returnsReplaced: number): boolean {
  const { source } = context;
  const owner = ancestorOf(test, isFunction);
  if (!owner || owner.returnType || returnsOf(owner).length > returnsReplaced) return false;
  const mayNarrow = (node: Node): boolean => {
    const binding = scopesOf(source).bindingOf(node);
    if (binding?.kind !== "parameter" || binding.scope.node !== owner) return false;
    const type = declaredTypeOf(source, node);
    // A test of one field narrows only a union.
    const isOneShape = is(type, "TSTypeLiteral", "TSInterfaceDeclaration", "ClassDeclaration");
    return (
      !isPlainType(type) &&
      !(isOneShape && is(node.parent, "MemberExpression") && !is(node.parent.parent, "CallExpression"))
    );
  };
  const isOrdering = (node: Node): boolean => is(node, "BinaryExpression") && /^[<>]/.test(node.operator);
  return hasNode(test, mayNarrow, (node) => !isOrdering(node)) && isTypeChecked(context);
}

const TYPE_GUARD = /(^|\.)is[A-Z]\w*$/;

/** A test that is kept in a `const` narrows its subject wherever it is used, which can leave a later use with `never`. */
export function wouldNarrowSubject(
  source: JavaScriptSource,
  { references, declarations: [declarator] }: Binding,
): boolean {
  if (!is(declarator, "VariableDeclarator") || !declarator.init || declarator.id.typeAnnotation) return false;
  const { init } = declarator;
  const narrows = (node: Node): boolean =>
    (is(node, "BinaryExpression") && /^([=!]=|in)/.test(node.operator)) ||
    (is(node, "UnaryExpression") && node.operator === "!") ||
    (is(node, "CallExpression") && TYPE_GUARD.test(dottedName(node.callee) ?? ""));
  if (references.length === 0 || !hasNode(init, narrows, (node) => is(node, "LogicalExpression")))
    return false;
  return scopesOf(source)
    .referencesIn(init)
    .some(
      ({ binding, identifier }) =>
        !isPlainType(declaredTypeOf(source, identifier)) &&
        binding?.references.some((use) => use.identifier.start > init.end),
    );
}

/** A `let` hides its test from the compiler, which would see it in a `const` or a `return`. */
export function hidesPredicate(context: Context, { kind, declarations: [declarator] }: Binding): boolean {
  if (kind === "const" || !is(declarator, "VariableDeclarator") || !declarator.init) return false;
  const { init } = declarator;
  const callsGuard = is(init, "CallExpression") && TYPE_GUARD.test(dottedName(init.callee) ?? "");
  return (callsGuard || isBoolean(context.source, init)) && wouldBecomePredicate(context, init, 1);
}

export const hasPlainType = (source: JavaScriptSource, value: Node): boolean =>
  isPlainType(declaredTypeOf(source, value));
