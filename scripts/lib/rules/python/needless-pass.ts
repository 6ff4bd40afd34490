import { is, type Node, siblingOf } from "../../languages/python/ast.ts";
import { commentsAbove, neighbourhoodOf, removeStatements } from "../../languages/python/removal.ts";
import { code, type Match } from "../rule.ts";
import { type Context, fixOf, hasComments, type PythonRule } from "./shared.ts";

function dropPass({ source, skipUglyFixes }: Context, statement: Node): Match | undefined {
  const [previous, next] = [siblingOf(statement, -1), siblingOf(statement, 1)];
  if (!previous && (!next || is(next, "pass_statement"))) return undefined;
  const marksPlace = hasComments(source, statement) || (!next && commentsAbove(source, statement).length > 0);
  if (skipUglyFixes && marksPlace) return undefined;
  const fix = fixOf([removeStatements(source, [statement])], { footprint: neighbourhoodOf(statement) });
  return (
    fix && {
      span: statement,
      message: "`pass` is in a block that has other statements",
      advice: "Remove it.",
      fix,
    }
  );
}

export const needlessPass: PythonRule = {
  name: "needless-pass",
  cat: "tc-23",
  family: "python",
  fixes: "code",
  aliases: ["PIE790", "PIE", "W0107", "unnecessary-pass"],
  summary: "A `pass` beside other statements",
  explanation: `\`pass\` is needed only in a block that would be empty, and a docstring already fills one.

    It is kept if it has a comment, or stops the next string from becoming a docstring.`,
  refactoring: "Remove dead code",
  examples: [
    {
      file: "errors.py",
      before: code`
        class Expired(Exception):
            """The lease ran out before it was renewed."""
            pass`,
      after: code`
        class Expired(Exception):
            """The lease ran out before it was renewed."""`,
    },
  ],
  check: (context) =>
    context.source.nodes("pass_statement").flatMap((statement) => dropPass(context, statement) ?? []),
};
