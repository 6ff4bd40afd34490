import { mayBeReachedFromOutside } from "../../graph/javascript/hosts.ts";
import { is, type NodeOf, namesIn, neighbourOf } from "../../languages/javascript/ast.ts";
import { type Binding, isConstant, type Reference } from "../../languages/javascript/bindings.ts";
import { isInitialised } from "../../languages/javascript/initialisation.ts";
import { scopesOf } from "../../languages/javascript/scopes.ts";
import type { JavaScriptSource } from "../../languages/javascript/source.ts";
import { routineAround } from "../../languages/javascript/stability.ts";
import { isBoolean } from "../../languages/javascript/values.ts";
import { spanOf } from "../../languages/text.ts";
import { code, type Match } from "../rule.ts";
import { atEach, type Context, fixOf, hasComments, type JavaScriptRule } from "./support/matching.ts";
import {
  hidesPredicate,
  isTypeChecked,
  mayHaveLiteralType,
  noticesLiteralType,
  wouldNarrowSubject,
} from "./support/types.ts";

type Declaration = NodeOf<"VariableDeclaration">;

function isInitialisedOnce(node: Declaration): boolean {
  const { parent, declarations } = node;
  const isLoopVariable = is(parent, "ForInStatement", "ForOfStatement") && parent.left === node;
  return isLoopVariable || declarations.every(({ init }) => init);
}

/** A function sees the declared union of a top-level `let`, but of a `const` only the member that it was given. */
const wouldNarrowInClosure = ({ references, identifiers: [id] }: Binding): boolean =>
  !routineAround(id) &&
  references.some(({ identifier }) =>
    is(routineAround(identifier), "ArrowFunctionExpression", "FunctionExpression"),
  );

/** `let mode = "a"` is a string, and `const mode = "a"` cannot be compared with `"b"`. */
function wouldNarrowType(source: JavaScriptSource, binding: Binding): boolean {
  const [declarator] = binding.declarations;
  if (!is(declarator, "VariableDeclarator") || !declarator.init) return false;
  const type = declarator.id.typeAnnotation?.typeAnnotation;
  if (type) {
    const mayBeUnion =
      is(type, "TSUnionType", "TSBooleanKeyword") || (is(type, "TSTypeReference") && !type.typeArguments);
    return mayBeUnion && wouldNarrowInClosure(binding);
  }
  const isUnion = is(declarator.init, "ConditionalExpression", "LogicalExpression");
  return mayHaveLiteralType(source, declarator.init) && noticesLiteralType(source, binding, isUnion);
}

function neverAssigned(context: Context, node: Declaration): Match | undefined {
  const { source } = context;
  const names = node.declarations.flatMap(({ id }) => namesIn(id));
  const bindings = names.flatMap((name) => scopesOf(source).bindingOf(name) ?? []);
  if (!bindings.every((binding) => isConstant(binding) && !binding.isExported)) return undefined;
  if (context.skipUglyFixes && bindings.every(({ references }) => references.length === 0)) return undefined;
  if (bindings.some((binding) => mayBeReachedFromOutside(context.ask, source, binding))) return undefined;
  if (
    bindings.some((binding) => wouldNarrowType(source, binding) || wouldNarrowSubject(source, binding)) &&
    isTypeChecked(context)
  )
    return undefined;
  if (bindings.some((binding) => hidesPredicate(context, binding))) return undefined;

  const keyword = { start: node.start, end: node.start + "let".length };
  return {
    span: spanOf(node, names.at(-1)),
    message: `\`${names.map(({ name }) => name).join("`, `")}\` ${names.length > 1 ? "are" : "is"} never assigned again`,
    advice: "Use `const`.",
    fix: fixOf({ ...keyword, text: "const" }, { footprint: keyword }),
  };
}

/** `let x; x = value;`, where nothing can read `x` while the value is worked out. */
function assignedStraightAfter(context: Context, node: Declaration): Match | undefined {
  const { source } = context;
  const next = neighbourOf(node, 1);
  const [declarator, another] = node.declarations;
  if (!declarator || another || declarator.definite) return undefined;
  const { id } = declarator;
  const binding = scopesOf(source).bindingOf(id);
  if (!binding || binding.isDynamic || !binding.scope.parent || binding.isExported) return undefined;
  if (!is(next, "ExpressionStatement") || !is(next.expression, "AssignmentExpression")) return undefined;
  const { left, operator, right } = next.expression;
  const [store, ...uses] = binding.references;
  const readsLater = (use: Reference): boolean =>
    !use.isWrite &&
    use.identifier.start >= next.end &&
    routineAround(use.identifier) === routineAround(node) &&
    isInitialised(use);
  if (operator !== "=" || store?.identifier !== left || left.start !== next.start || !uses.every(readsLater))
    return undefined;
  if (!id.typeAnnotation && !isBoolean(source, right) && isTypeChecked(context)) return undefined;
  if (context.skipUglyFixes && (uses.length === 0 || hasComments(source, spanOf(node, left))))
    return undefined;
  const span = spanOf(node, left);
  return {
    span,
    message: `\`${binding.name}\` is assigned once, straight after it is declared`,
    advice: "Use `const`.",
    fix: fixOf({ ...span, text: `const ${source.textOf(id)}` }),
  };
}

export const preferConst: JavaScriptRule = {
  name: "prefer-const",
  cat: "tc-23",
  fixes: "code",
  family: "javascript",
  aliases: ["prefer-const", "useConst"],
  summary: "A `let` that is never assigned again",
  explanation: `\`const\` tells the reader that the value never changes. A declaration that is followed at
    once by its only assignment becomes one statement. The rule ignores exported names, names that another
    script or \`eval\` could assign, and those whose inferred type would become too narrow.`,
  refactoring: "Declare it const",
  examples: [
    {
      file: "words.js",
      before: code`
        export function wordCount(text) {
          let words = text.split(" ");
          return words.length + 1;
        }`,
      after: code`
        export function wordCount(text) {
          const words = text.split(" ");
          return words.length + 1;
        }`,
    },
  ],
  check: atEach(["VariableDeclaration"], (context, node) => {
    if (node.kind !== "let") return undefined;
    return isInitialisedOnce(node) ? neverAssigned(context, node) : assignedStraightAfter(context, node);
  }),
};
