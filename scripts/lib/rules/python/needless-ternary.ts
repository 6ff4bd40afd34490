import { isOneLine } from "../../languages/layout.ts";
import { is, type Node } from "../../languages/python/ast.ts";
import { isPlainRead } from "../../languages/python/calls.ts";
import { isMisreadWalrus, textAt } from "../../languages/python/expression-edits.ts";
import { code, type Match } from "../rule.ts";
import { atEach, type Context, isOnlyTested, type PythonRule, quoted, rewriteOf } from "./shared.ts";

function matchAt({ source }: Context, node: Node): Match | undefined {
  const [yes, test, no] = node.children as [Node, Node, Node];
  const isNegated = is(test, "not_operator");
  const [tested, value, fallback] = isNegated ? [test.children[0] as Node, no, yes] : [test, yes, no];
  if (source.textOf(tested) !== source.textOf(value) || !isPlainRead(value)) return undefined;
  // The grammar hides an `as` in the last branch, and a chain of choices reads best as it is.
  if (is(fallback, "conditional_expression", "as_pattern") || is(node.parent, "conditional_expression"))
    return undefined;
  if (isMisreadWalrus(node) || isOnlyTested(node) || !isOneLine(source, node)) return undefined;
  const text = `${source.textOf(value)} or ${textAt(source, fallback, "or")}`;
  const doubt = is(value, "identifier") ? undefined : `${quoted(source, value)} would be read only once`;
  return {
    span: node,
    message: `${quoted(source, node)} is a long way to write \`or\``,
    advice: `Write \`${text}\`.`,
    fix: rewriteOf(source, node, text, { doubt, needsProof: !doubt }),
  };
}

export const needlessTernary: PythonRule = {
  name: "needless-ternary",
  cat: "tc-23",
  family: "python",
  fixes: "code",
  aliases: ["FURB110"],
  summary: "A choice that spells out a default",
  explanation: `\`name if name else "guest"\` can be \`name or "guest"\`. The fix is [made only if it is
    proven](proofs.md#built-in-fixes). For an attribute it is unproven, because a property would run once
    instead of twice.`,
  refactoring: "Use the operator",
  examples: [
    {
      file: "greet.py",
      before: code`
        def greet(name):
            print(name if name else "guest")`,
      after: code`
        def greet(name):
            print(name or "guest")`,
    },
  ],
  check: atEach(["conditional_expression"], matchAt),
};
