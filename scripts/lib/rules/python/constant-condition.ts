import { descendants, is, type Node } from "../../languages/python/ast.ts";
import { headerComments, headerOf } from "../../languages/python/block-edits.ts";
import { resolveTest, testOf } from "../../languages/python/dead-code.ts";
import type { PythonSource } from "../../languages/python/source.ts";
import { constantTruth } from "../../languages/python/values.ts";
import { code, type Match } from "../rule.ts";
import { type Context, fixOf, isKeptOnPurpose, type PythonRule, quoted } from "./shared.ts";

function isOnPurpose(source: PythonSource, arm: Node, outcome: boolean): boolean {
  // Type checkers and bundlers read the imports under `if False`.
  const isForTools = !outcome && descendants(arm, "import_statement", "import_from_statement").length > 0;
  return isForTools || headerComments(source, arm).length > 0 || isKeptOnPurpose(source, arm, headerOf(arm));
}

function resolve({ source, skipUglyFixes }: Context, choice: Node): Match | undefined {
  const test = testOf(choice);
  const outcome = constantTruth(source, test);
  if (outcome === undefined || (outcome && is(choice, "while_statement"))) return undefined;
  if (skipUglyFixes && isOnPurpose(source, choice, outcome)) return undefined;
  const isStatement = !is(choice, "conditional_expression");
  const fix = fixOf(resolveTest(source, choice, outcome), { deletesComments: isStatement });
  return (
    fix && {
      span: headerOf(choice),
      message: `${quoted(source, test)} is always ${outcome}`,
      advice: "Keep only the code that runs.",
      fix,
    }
  );
}

export const constantCondition: PythonRule = {
  name: "constant-condition",
  cat: "tc-14",
  family: "python",
  fixes: "code",
  aliases: ["W0125", "using-constant-test"],
  summary: "A test whose outcome is written in it",
  explanation: `\`if False\` hides dead code, and \`if True\` only adds indentation.

    The rule ignores \`while True\`, a condition whose comment marks it as a switch, and imports for type
    checkers. It keeps dead code that changes how Python compiles the function: its only \`yield\`, a
    \`global\`, or the only assignment to a name used elsewhere.`,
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
  check: (context) =>
    context.source
      .nodes("if_statement", "elif_clause", "while_statement", "conditional_expression")
      .flatMap((choice) => resolve(context, choice) ?? []),
};
