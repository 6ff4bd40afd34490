// Functions that run away from their file, where none of its other names exist.
import {
  dottedName,
  type FunctionNode,
  is,
  isTypeAssertion,
  keyName,
  type Node,
  type NodeOf,
} from "./ast.ts";
import { scopesOf } from "./scopes.ts";
import type { JavaScriptSource } from "./source.ts";

/** The methods with which Puppeteer, Playwright and WebDriver run a function in the browser. */
const RUNS_IN_BROWSER =
  /^(evaluate(All|Handle|OnNewDocument)?|\$\$?eval|waitForFunction|addInitScript|execute(Async)?Script)$/;
const SENDS_OR_HOISTS =
  /^(browser\.execute(Async)?|(jest|vi)\.mock|vi\.hoisted|(\w*[pP]ool)\.exec|.+\.(mapReduce|createKernel))$/;
const TAKES_TEXT = /^(String|Function\.prototype\.toString\.call)$/;

export function isTurnedToText({ parent }: Node): boolean {
  if (isTypeAssertion(parent)) return isTurnedToText(parent);
  if (is(parent, "MemberExpression"))
    return /^(toString|join)$/.test(keyName(parent.property, parent.computed) ?? "");
  if (is(parent, "BinaryExpression")) return parent.operator === "+";
  if (is(parent, "ArrayExpression"))
    return is(parent.parent, "MemberExpression") && keyName(parent.parent.property) === "join";
  if (is(parent, "TemplateLiteral")) return !is(parent.parent, "TaggedTemplateExpression");
  return is(parent, "CallExpression") && TAKES_TEXT.test(dottedName(parent.callee) ?? "");
}

export function isSentAway({ parent }: Node): boolean {
  if (isTypeAssertion(parent)) return isSentAway(parent);
  // As in `chrome.scripting.executeScript({ func })`.
  if (is(parent, "Property")) return keyName(parent.key) === "func" && isSentAway(parent.parent as Node);
  if (!is(parent, "CallExpression")) return false;
  const { callee } = parent;
  const method = is(callee, "MemberExpression") ? keyName(callee.property, callee.computed) : undefined;
  return RUNS_IN_BROWSER.test(method ?? "") || SENDS_OR_HOISTS.test(dottedName(callee) ?? "");
}

type Definition = FunctionNode | NodeOf<"ClassDeclaration" | "ClassExpression">;

/** A function or a class, and each use of its name. */
function mentionsOf(source: JavaScriptSource, node: Definition): Node[] {
  const name = is(node.parent, "VariableDeclarator") ? node.parent.id : node.id;
  const uses = (name && scopesOf(source).bindingOf(name)?.references) || [];
  return [node, ...uses.map(({ identifier }) => identifier)];
}

export const definitionsTurnedToText = (source: JavaScriptSource): Definition[] =>
  source
    .nodes(
      "FunctionDeclaration",
      "FunctionExpression",
      "ArrowFunctionExpression",
      "ClassDeclaration",
      "ClassExpression",
    )
    .filter((node) => mentionsOf(source, node).some(isTurnedToText));
