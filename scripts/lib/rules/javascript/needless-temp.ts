import { isTypedDoc } from "../../languages/directives.ts";
import {
  ancestorOf,
  type FunctionNode,
  hasNode,
  is,
  isAnonymousDefinition,
  isFunction,
  isTypeAssertion,
  keyName,
  type Node,
  type NodeOf,
  neighbourOf,
  returnsOf,
} from "../../languages/javascript/ast.ts";
import { needsAwait } from "../../languages/javascript/awkward.ts";
import { isConstant } from "../../languages/javascript/bindings.ts";
import { terminatorOf } from "../../languages/javascript/habits.ts";
import { scopesOf } from "../../languages/javascript/scopes.ts";
import { skipTrivia } from "../../languages/javascript/seams.ts";
import type { JavaScriptSource } from "../../languages/javascript/source.ts";
import { rewriteStatements } from "../../languages/javascript/statements.ts";
import { commentsIn, indentAt, isOneLine } from "../../languages/layout.ts";
import { spanOf } from "../../languages/text.ts";
import { code } from "../rule.ts";
import { atEach, commentsAbove, fixOf, hasCommentsAround, type JavaScriptRule } from "./support/matching.ts";
import { hidesPredicate, isTypeChecked, mayHaveLiteralType } from "./support/types.ts";

const SAYS_NOTHING =
  /^_?(results?|res|ret|retval|rv|r|v|x|val|value|out|output|tmp|temp|data|response|answer|outcome|returned|obj|arr|str|text|num|return|final|new|the)$/;
/** Enough of a word to pair `greeting` with `greet`. */
const STEM_LENGTH = 4;

const wordsOf = (text: string): string[] =>
  text.match(/[A-Z]?[a-z]+|[A-Z]+(?![a-z])/g)?.map((word) => word.toLowerCase()) ?? [];

function nameOfFunction({ id, parent }: FunctionNode): string {
  if (id) return id.name;
  if (is(parent, "VariableDeclarator")) return keyName(parent.id) ?? "";
  return (parent && "key" in parent && keyName(parent.key)) || "";
}

/** Whether the name says something that neither its function's name, its type nor the call that gives its value does. */
function explains(name: string, init: Node, owner: FunctionNode, type = ""): boolean {
  const call = is(init, "AwaitExpression") ? init.argument : init;
  const callee = is(call, "CallExpression", "NewExpression") ? call.callee : call;
  const origin = is(callee, "MemberExpression") ? keyName(callee.property) : keyName(callee);
  const known = wordsOf(`${nameOfFunction(owner)} ${origin ?? ""} ${type}`).map((word) =>
    word.slice(0, STEM_LENGTH),
  );
  return wordsOf(name).some(
    (word) => !SAYS_NOTHING.test(word) && !known.includes(word.slice(0, STEM_LENGTH)),
  );
}

/** Whether a function is declared to return this very type, which then checks the value as the variable's did. */
function promises(source: JavaScriptSource, owner: FunctionNode, type: string): boolean {
  const declared = owner.returnType && source.textOf(owner.returnType.typeAnnotation);
  return !owner.generator && declared === (owner.async ? `Promise<${type}>` : type);
}

/** Unlike a cast to a named type, these leave a literal open to the check for excess properties. */
const keepsLiteral = (node: Node): boolean =>
  !is(node, "TSAsExpression", "TSTypeAssertion") ||
  (is(node.typeAnnotation, "TSTypeReference") && keyName(node.typeAnnotation.typeName) === "const");

/** A literal that is returned directly is checked against the expected type, and merged with those of other returns. */
function isTypedByPlace({ isTypeScript }: JavaScriptSource, init: Node, owner: FunctionNode): boolean {
  const setsOwnType =
    isTypeScript && is(owner, "FunctionDeclaration") && !owner.returnType && returnsOf(owner).length === 1;
  return (
    !setsOwnType &&
    hasNode(
      init,
      (node) => is(node, "ObjectExpression"),
      (node) =>
        isTypeAssertion(node)
          ? keepsLiteral(node)
          : is(node, "ArrayExpression", "ConditionalExpression", "LogicalExpression"),
    )
  );
}

/** The value's text, with the parentheses around it that the tree does not show, laid out to follow `return`. */
function returnedText(source: JavaScriptSource, { id, start, end }: NodeOf<"VariableDeclarator">): string {
  const { text, lines } = source;
  const value = { start: skipTrivia(text, skipTrivia(text, id.end) + "=".length), end };
  if (!lines.startsLine(value.start) || isOneLine(source, value)) return source.textOf(value);
  const lineBreak = lines.breakAt(start);
  return `(${lineBreak}${indentAt(source, value.start)}${source.textOf(value)}${lineBreak}${indentAt(source, start)})`;
}

export const needlessTemp: JavaScriptRule = {
  name: "needless-temp",
  cat: "tc-23",
  fixes: "code",
  family: "javascript",
  aliases: ["prefer-immediate-return"],
  summary: "A variable that is declared only to be returned",
  explanation: `A name such as \`result\` adds nothing to \`return\`. The variable is kept if its name
    explains the value, it has a comment, or its declared type differs from the function's. So is an awaited
    value outside a \`try\`, where linters reject \`return await\`.`,
  refactoring: "Inline variable",
  examples: [
    {
      file: "total.js",
      before: code`
        export function total(prices) {
          const result = prices.reduce((sum, price) => sum + price, 0);
          return result;
        }`,
      after: code`
        export function total(prices) {
          return prices.reduce((sum, price) => sum + price, 0);
        }`,
    },
  ],
  check: atEach(["ReturnStatement"], (context, exit) => {
    const { source, skipUglyFixes } = context;
    const declaration = is(exit.argument, "Identifier") ? neighbourOf(exit, -1) : undefined;
    if (!exit.argument || !is(declaration, "VariableDeclaration") || declaration.declarations.length > 1)
      return undefined;
    const binding = scopesOf(source).bindingOf(exit.argument);
    const [declarator] = declaration.declarations;
    if (!declarator?.init || declarator.id !== binding?.identifiers[0]) return undefined;
    if (binding.kind === "using" || binding.references.length > 1 || !isConstant(binding)) return undefined;
    const { id, init } = declarator;
    const owner = ancestorOf(exit, isFunction);
    if (!owner || commentsAbove(source, declaration).some(isTypedDoc)) return undefined;
    const type = id.typeAnnotation ? source.textOf(id.typeAnnotation.typeAnnotation) : undefined;
    if (type && !promises(source, owner, type)) return undefined;
    const widens = binding.kind !== "const" && !owner.returnType && mayHaveLiteralType(source, init);
    const shapesType = widens || isTypedByPlace(source, init, owner) || hidesPredicate(context, binding);
    if (isAnonymousDefinition(init) || (shapesType && !type && isTypeChecked(context))) return undefined;

    const span = spanOf(declaration, exit);
    const isCommented = hasCommentsAround(
      source,
      { start: span.start, end: source.lines.around(exit).end },
      init,
    );
    if (isCommented && (skipUglyFixes || commentsIn(source, span).some(isTypedDoc))) return undefined;
    const isBareAwait = is(init, "AwaitExpression") && !needsAwait(exit);
    if (skipUglyFixes && (isBareAwait || explains(binding.name, init, owner, type))) return undefined;
    const text = `return ${returnedText(source, declarator)}${terminatorOf(source, exit)}`;
    return {
      span,
      message: `\`${binding.name}\` is declared only to be returned`,
      advice: "Return the value directly.",
      fix: fixOf(rewriteStatements(source, declaration, exit, [text])),
    };
  }),
};
