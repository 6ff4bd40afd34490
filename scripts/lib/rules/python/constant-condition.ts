import { descendants, field, is, type Node, withParentheses } from "../../languages/python/ast.ts";
import { headerComments, headerOf } from "../../languages/python/block-edits.ts";
import { canDropUnrun, resolveTest } from "../../languages/python/dead-code.ts";
import { isMisreadWalrus, textAt } from "../../languages/python/expression-edits.ts";
import { isSpelledOut } from "../../languages/python/named-in-text.ts";
import { constantTruth } from "../../languages/python/values.ts";
import { code, type Match } from "../rule.ts";
import { type Context, fixOf, isKeptOnPurpose, type PythonRule, quoted } from "./shared.ts";

const described = ({ source }: Context, test: Node, outcome: boolean): Pick<Match, "message" | "advice"> => ({
  message: `${quoted(source, test)} is always ${outcome}`,
  advice: "Keep only the code that runs.",
});

function inStatement(context: Context, arm: Node): Match | undefined {
  const { source, mindsStyle } = context;
  const test = field(arm, "condition") as Node;
  const outcome = constantTruth(source, test);
  if (outcome === undefined || (outcome && is(arm, "while_statement"))) return undefined;
  // Type checkers and bundlers read the imports under `if False`.
  const isForTools = !outcome && descendants(arm, "import_statement", "import_from_statement").length > 0;
  const isSwitch = headerComments(source, arm).length > 0 || isKeptOnPurpose(source, arm, headerOf(arm));
  if (mindsStyle && (isForTools || isSwitch)) return undefined;
  const fix = fixOf(resolveTest(source, arm, outcome), { deletesComments: true });
  return fix && { span: headerOf(arm), ...described(context, test, outcome), fix };
}

function inExpression(context: Context, node: Node): Match | undefined {
  const { source } = context;
  const [yes, test, no] = node.children as [Node, Node, Node];
  const outcome = constantTruth(source, test);
  if (outcome === undefined || isMisreadWalrus(node) || isSpelledOut(node)) return undefined;
  // The grammar hides a `*` or an `as` in a branch, and a string alone in a statement may become a docstring.
  const isMisread = source.text[node.start] === "*" || descendants(no, "as_pattern").length > 0;
  if (isMisread || is(withParentheses(node).parent, "expression_statement")) return undefined;
  if (!canDropUnrun(source, outcome ? [test, no] : [yes, test])) return undefined;
  const text = textAt(source, outcome ? yes : no, "or");
  return {
    span: node,
    ...described(context, test, outcome),
    fix: { replacements: [{ start: node.start, end: node.end, text }] },
  };
}

export const constantCondition: PythonRule = {
  name: "constant-condition",
  cat: "tc-14",
  family: "python",
  fixes: "code",
  aliases: ["W0125", "using-constant-test"],
  summary: "A test whose outcome is written in it",
  explanation: `\`if False\` hides dead code, and \`if True\` only indents live code.

    The rule leaves alone \`while True\`, a test with a comment that marks it as a switch, imports kept for type
    checkers, and dead code that the compiler needs: a function's only \`yield\`, a \`global\`, or the only binding
    of a name that is used elsewhere.`,
  refactoring: "Remove dead code",
  examples: [
    {
      file: "convert.py",
      before: code`
        def convert(arguments):
            if False:
                arguments.append("--verbose")
            print(arguments)`,
      after: code`
        def convert(arguments):
            print(arguments)`,
    },
  ],
  check: (context) => [
    ...context.source
      .nodes("if_statement", "elif_clause", "while_statement")
      .flatMap((arm) => inStatement(context, arm) ?? []),
    ...context.source.nodes("conditional_expression").flatMap((node) => inExpression(context, node) ?? []),
  ],
};
