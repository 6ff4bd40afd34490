import { is, type Node } from "../../languages/python/ast.ts";
import { canDropUnrun } from "../../languages/python/dead-code.ts";
import { completes, isJump } from "../../languages/python/flow.ts";
import { commentsAbove, removeStatements } from "../../languages/python/removal.ts";
import { spanOf } from "../../languages/text.ts";
import { code, type Match } from "../rule.ts";
import { type Context, fixOf, isKeptOnPurpose, type PythonRule, quoted } from "./shared.ts";

const STATES_THE_IMPOSSIBLE =
  /^(assert\b|raise (AssertionError|RuntimeError|NotImplementedError)|(\w+\.)?assert_never\()/;

function deadTail({ source, skipUglyFixes }: Context, block: Node): Match | undefined {
  const index = block.children.findIndex((statement) => !completes(statement));
  const exit = block.children[index];
  const dead = block.children.slice(index + 1);
  const [first] = dead;
  if (!exit || !first || !canDropUnrun(source, dead)) return undefined;
  const isOnPurpose =
    isKeptOnPurpose(source, first) ||
    isKeptOnPurpose(source, exit, { start: exit.start, end: exit.start + 1 }) ||
    (!isJump(exit) && STATES_THE_IMPOSSIBLE.test(source.textOf(first)));
  if (skipUglyFixes && isOnPurpose) return undefined;
  return {
    span: spanOf(first, dead.at(-1)),
    message: `${quoted(source, first)} can never run`,
    advice: "Remove it, or move it to where it was meant to run.",
    fix: fixOf([removeStatements(source, dead, commentsAbove(source, first)[0]?.start)], {
      deletesComments: true,
    }),
  };
}

export const unreachableCode: PythonRule = {
  name: "unreachable-code",
  cat: "tc-14",
  family: "python",
  fixes: "code",
  aliases: ["W0101", "unreachable", "PLW0101"],
  summary: "Statements that control never reaches",
  explanation: `Nothing runs after a \`return\`, \`raise\`, \`break\` or \`continue\`, an \`if\` that exits in
    every branch, or an endless loop. Code after a \`with\` counts as reachable, because that may swallow an
    exception.

    The rule keeps dead code that changes how Python compiles the function: its only \`yield\`, a \`global\`,
    or the only assignment to a name used elsewhere. It also keeps an assertion that the line is unreachable.`,
  refactoring: "Remove dead code",
  examples: [
    {
      file: "ratings.py",
      before: code`
        def average(ratings):
            return sum(ratings) / len(ratings)
            print("done")`,
      after: code`
        def average(ratings):
            return sum(ratings) / len(ratings)`,
    },
  ],
  check: (context) =>
    context.source
      .nodes("block")
      .flatMap((block) => (is(block.parent, "match_statement") ? [] : (deadTail(context, block) ?? []))),
};
