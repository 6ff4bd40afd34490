import { is, type Node } from "../../languages/javascript/ast.ts";
import { canComplete, isJump } from "../../languages/javascript/flow.ts";
import { isOpenEnded } from "../../languages/javascript/seams.ts";
import type { JavaScriptSource } from "../../languages/javascript/source.ts";
import { indentAt } from "../../languages/layout.ts";
import { spanOf } from "../../languages/text.ts";
import { code } from "../rule.ts";
import { atEach, type JavaScriptRule, quoted } from "./support/matching.ts";
import { dropDeadCode, removalOf } from "./support/removal.ts";

/** These do their work wherever they stand. */
const isHoisted = (node: Node): boolean =>
  /^(Function|Import|Export\w+|TS\w+)Declaration$|^(TSDeclareFunction|EmptyStatement)$/.test(node.type) ||
  (is(node, "VariableDeclaration") && node.kind === "var" && node.declarations.every(({ init }) => !init));

/** A lone failure after a `switch`, a loop or the like is there in case a later change lets control through. */
const isSafetyNet = (source: JavaScriptSource, exit: Node, [only, ...others]: Node[]): boolean =>
  only !== undefined &&
  others.length === 0 &&
  !isJump(exit) &&
  !(is(exit, "IfStatement") && !is(exit.alternate, "IfStatement")) &&
  (is(only, "ThrowStatement") || /\b(assert|exhaust|absurd|unreachable\()/i.test(source.textOf(only)));

export const unreachableCode: JavaScriptRule = {
  name: "unreachable-code",
  cat: "tc-14",
  fixes: "code",
  family: "javascript",
  aliases: ["no-unreachable", "noUnreachable"],
  summary: "Statements that can never run",
  explanation: `Nothing runs after a \`return\`, \`throw\`, \`break\` or \`continue\`, or after a statement
    that exits on every path.

    Function declarations are kept, because they are hoisted. So is a variable that other code uses, and a
    final \`throw\` that guards against a missed case.`,
  refactoring: "Remove dead code",
  examples: [
    {
      file: "discount.js",
      before: code`
        export function discounted(price) {
          return price * 0.9;
          console.log("discount applied");
        }`,
      after: code`
        export function discounted(price) {
          return price * 0.9;
        }`,
    },
  ],
  check: atEach(["BlockStatement", "SwitchCase", "StaticBlock"], (context, node) => {
    const { source } = context;
    const statements: Node[] = is(node, "SwitchCase") ? node.consequent : node.body;
    const exitIndex = statements.findIndex((statement) => !canComplete(statement));
    const exit = statements[exitIndex];
    const start = statements.findIndex((statement, index) => index > exitIndex && !isHoisted(statement));
    if (!exit || start < 0) return undefined;
    const end = statements.findIndex((statement, index) => index > start && isHoisted(statement));
    const dead = statements.slice(start, end < 0 ? undefined : end);
    const [first = exit, last = exit] = [dead[0], dead.at(-1)];
    if (context.skipUglyFixes && isSafetyNet(source, exit, dead)) return undefined;

    // A value on the line after `return` was most likely meant to be returned.
    const isCutOff =
      is(exit, "ReturnStatement") &&
      !exit.argument &&
      isOpenEnded(source, exit) &&
      indentAt(source, first.start) > indentAt(source, exit.start);
    return {
      span: spanOf(first, last),
      message: `${quoted(source, first)} can never run`,
      advice: "Remove it, or move it to where it was meant to run.",
      fix: isCutOff ? undefined : dropDeadCode(context, dead, removalOf(source, first, last)),
    };
  }),
};
