import { is, type Node, type NodeOf } from "../../languages/javascript/ast.ts";
import { atLeast, written } from "../../languages/javascript/expressions.ts";
import { builtInNameOf } from "../../languages/javascript/values.ts";
import { spanOf } from "../../languages/text.ts";
import { code, type Match } from "../rule.ts";
import { atEach, type Context, fixOf, hasComments, type JavaScriptRule, quoted } from "./support/matching.ts";
import { isTypeChecked, mayBeUnknown } from "./support/types.ts";

type Fallback = NodeOf<"LogicalExpression">;

/** The place that takes the value, if it treats a missing one as it does the empty fallback. */
function takerOf(context: Context, node: Fallback): string | undefined {
  const { source } = context;
  const { left, operator, right, parent } = node;
  if (is(right, "ArrayExpression") && right.elements.length === 0) {
    // `new Set(0)` throws, so `||` is needed.
    const name =
      is(parent, "NewExpression") && parent.arguments[0] === node ? builtInNameOf(source, parent.callee) : "";
    return operator === "??" && /^(Set|Map)$/.test(name) ? `\`new ${name}\`` : undefined;
  }
  if (!is(right, "ObjectExpression") || right.properties.length > 0) return undefined;
  if (is(parent, "SpreadElement") && is(parent.parent, "ObjectExpression"))
    return mayBeUnknown(source, left) && isTypeChecked(context) ? undefined : "A spread";
  const isCopiedFrom =
    is(parent, "CallExpression") &&
    parent.arguments.indexOf(node) > 0 &&
    !is(parent.arguments[0], "SpreadElement") &&
    builtInNameOf(source, parent.callee) === "Object.assign";
  return isCopiedFrom && !isTypeChecked(context) ? "`Object.assign`" : undefined;
}

function matchAt(context: Context, node: Fallback): Match | undefined {
  const { source } = context;
  const taker = node.operator === "&&" ? undefined : takerOf(context, node);
  const isSpread = is(node.parent, "SpreadElement");
  const place = isSpread ? (node.parent as Node) : node;
  if (!taker || hasComments(source, place)) return undefined;
  const value = written(source, node.left);
  return {
    span: node,
    message: `${taker} ignores a missing value, so ${quoted(source, node.right)} adds nothing`,
    advice: `Use ${quoted(source, node.left)} by itself.`,
    fix: fixOf({
      ...spanOf(place),
      text: isSpread ? `...${atLeast("unary", value)}` : atLeast("assignment", value),
    }),
  };
}

export const needlessFallback: JavaScriptRule = {
  name: "needless-fallback",
  cat: "tc-16",
  fixes: "code",
  family: "javascript",
  aliases: ["no-useless-fallback-in-spread", "no-useless-collection-argument"],
  summary: "A fallback that changes nothing",
  explanation: `Spreading \`undefined\` into an object adds nothing, and \`Object.assign\`, \`new Set\` and
    \`new Map\` treat it as empty. The fallback is kept in a spread into an array or a call, and for a value
    of type \`unknown\`.`,
  refactoring: "Remove the fallback",
  examples: [
    {
      file: "request.js",
      before: code`
        export const headersOf = (options) => ({ accept: "*/*", ...(options.headers || {}) });`,
      after: code`
        export const headersOf = (options) => ({ accept: "*/*", ...options.headers });`,
    },
  ],
  check: atEach(["LogicalExpression"], matchAt),
};
