import {
  dottedName,
  is,
  type NodeOf,
  onlyStatementIn,
  withoutTypes,
} from "../../languages/javascript/ast.ts";
import { unwrap } from "../../languages/javascript/statements.ts";
import { code } from "../rule.ts";
import { atEach, fixOf, type JavaScriptRule, quoted } from "./support/matching.ts";

function onlyRethrows({ param, body }: NodeOf<"CatchClause">): boolean {
  const only = onlyStatementIn(body);
  return (
    is(param, "Identifier") &&
    is(only, "ThrowStatement") &&
    dottedName(withoutTypes(only.argument)) === param.name
  );
}

export const rethrowOnlyCatch: JavaScriptRule = {
  name: "rethrow-only-catch",
  cat: "tc-16",
  fixes: "code",
  family: "javascript",
  aliases: ["no-useless-catch", "noUselessCatch"],
  summary: "A `catch` that only throws the error again",
  explanation: `Such a \`catch\` handles nothing, so it is removed, along with the \`try\` unless there is a
    \`finally\`. The \`try\` is kept if its variables would clash outside it, or the \`catch\` has a comment.`,
  refactoring: "Remove the redundant handler",
  examples: [
    {
      file: "manifest.js",
      before: code`
        export function nameIn(text) {
          try {
            return JSON.parse(text).name;
          } catch (error) {
            throw error;
          }
        }`,
      after: code`
        export function nameIn(text) {
          return JSON.parse(text).name;
        }`,
    },
  ],
  check: atEach(["TryStatement"], ({ source }, node) => {
    const { block, handler, finalizer } = node;
    if (!handler || !onlyRethrows(handler)) return undefined;
    return {
      span: node,
      at: handler.start,
      message: `The \`catch\` only does ${quoted(source, handler.body.body[0] ?? handler)}`,
      advice: "Remove it, and let the error pass.",
      fix: fixOf(finalizer ? { start: block.end, end: handler.end, text: "" } : unwrap(source, node, block)),
    };
  }),
};
