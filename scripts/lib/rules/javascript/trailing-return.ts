import {
  ancestorOf,
  is,
  isFunction,
  isLoop,
  type NodeOf,
  neighbourOf,
  returnsOf,
} from "../../languages/javascript/ast.ts";
import { canComplete, implicitExitAfter } from "../../languages/javascript/flow.ts";
import type { JavaScriptSource } from "../../languages/javascript/source.ts";
import { removeStatements } from "../../languages/javascript/statements.ts";
import { code } from "../rule.ts";
import { atEach, fixOf, hasComments, type JavaScriptRule, quoted } from "./support/matching.ts";
import { keepsFromNever, returnsAValue } from "./support/types.ts";

type Exit = NodeOf<"ReturnStatement" | "ContinueStatement">;

/** With any other declared type, and in a getter, the compiler wants to see a `return`. */
const NEEDS_NO_RETURN = /^(:\s*(void|Promise<void>))?$/;

function isRedundant(source: JavaScriptSource, node: Exit): boolean {
  if (is(node, "ContinueStatement")) return !node.label && implicitExitAfter(node) === "continue";
  const owner = ancestorOf(node, isFunction);
  if (!owner || node.argument || implicitExitAfter(node) !== "return") return false;
  const isGetter = is(owner.parent, "MethodDefinition", "Property") && owner.parent.kind === "get";
  return (
    !isGetter &&
    !returnsAValue(owner) &&
    NEEDS_NO_RETURN.test(owner.returnType ? source.textOf(owner.returnType) : "")
  );
}

/** In a branch, an exit looks like those of the other branches, or stands ready for code to be added below. */
function mirrorsOthers(node: Exit): boolean {
  const owner = node.parent?.parent;
  if (isFunction(owner) || isLoop(owner)) return false;
  const around = ancestorOf(node, isFunction);
  return is(node, "ContinueStatement") || !around || returnsOf(around).length > 1;
}

export const trailingReturn: JavaScriptRule = {
  name: "trailing-return",
  cat: "tc-23",
  fixes: "code",
  family: "javascript",
  aliases: ["no-useless-return", "noUselessReturn", "noUselessContinue", "no-redundant-jump"],
  summary: "A bare `return` where the function ends anyway",
  explanation: `Such a \`return\` does nothing, and neither does a \`continue\` at the end of a loop. It is
    kept if it matches other returns, has a comment, is alone in its block, or is in a \`finally\`, where it
    cancels an error.`,
  refactoring: "Remove the redundant jump",
  examples: [
    {
      file: "receipt.js",
      before: code`
        export function printTotal(total) {
          console.log(total);
          return;
        }`,
      after: code`
        export function printTotal(total) {
          console.log(total);
        }`,
    },
  ],
  check: atEach(["ReturnStatement", "ContinueStatement"], (context, node) => {
    const { source, skipUglyFixes } = context;
    const previous = neighbourOf(node, -1);
    if (!previous || !isRedundant(source, node) || !canComplete(previous)) return undefined;
    if (keepsFromNever(context, node, previous)) return undefined;
    const isExplained = hasComments(source, {
      start: source.lines.around(previous).end,
      end: source.lines.around(node).end,
    });
    if (skipUglyFixes && (isExplained || mirrorsOthers(node))) return undefined;
    return {
      span: node,
      message: `${quoted(source, node)} does what would happen anyway`,
      advice: "Remove it.",
      fix: fixOf(removeStatements(source, node, node)),
    };
  }),
};
