import { commentsIn, indentAt } from "../../languages/layout.ts";
import {
  bodyOf,
  descendants,
  field,
  is,
  type Node,
  returnedBy,
  siblingOf,
  withoutParentheses,
} from "../../languages/python/ast.ts";
import { fitsLine, innerIndent, linesAt } from "../../languages/python/block-edits.ts";
import { negated, textAt } from "../../languages/python/expression-edits.ts";
import { scopesOf } from "../../languages/python/scopes.ts";
import type { PythonSource } from "../../languages/python/source.ts";
import { spanOf } from "../../languages/text.ts";
import { code, type Match } from "../rule.ts";
import { canBeClause, clauseOf, doubtAboutClause } from "./loops.ts";
import { atEach, type Context, fixOf, type PythonRule, readsProperty } from "./shared.ts";

function verdictOf(statement: Node | undefined): boolean | undefined {
  const value = returnedBy(statement);
  return is(value, "true", "false") ? is(value, "true") : undefined;
}

/** The builtin and its item, for a loop that gives this verdict as soon as the test holds. */
function callFor(
  source: PythonSource,
  test: Node,
  verdict: boolean,
): [prefix: string, name: string, item: string] {
  if (verdict) return ["", "any", textAt(source, test, "or")];
  const opposite = negated(source, test);
  return /^not\b/.test(opposite) ? ["not ", "any", textAt(source, test, "or")] : ["", "all", opposite];
}

function doubtAbout(context: Context, test: Node): string | undefined {
  if (descendants(test, "call").length > 0)
    return "in a generator, a `StopIteration` from the call would become a `RuntimeError`";
  if (readsProperty(context, test))
    return "in a generator, a `StopIteration` from the property would become a `RuntimeError`";
  const isRetested = (node: Node): boolean =>
    is(node, "boolean_operator") &&
    node.children
      .map(withoutParentheses)
      .some((side) => !is(side, "comparison_operator", "not_operator", "boolean_operator"));
  return descendants(test, "boolean_operator").some(isRetested)
    ? "an operand's truth would be tested twice"
    : undefined;
}

/** On one line, or with the generator on a line of its own. Anything longer reads worse than the loop. */
function layOut(source: PythonSource, loop: Node, head: string, generator: string): string | undefined {
  if (fitsLine(source, loop.start, `${head}${generator})`)) return `${head}${generator})`;
  const line = innerIndent(source, loop).slice(indentAt(source, loop.start).length) + generator;
  return fitsLine(source, loop.start, line) ? linesAt(source, loop.start, [head, line, ")"]) : undefined;
}

function matchAt(context: Context, loop: Node): Match | undefined {
  const { source } = context;
  const [choice, other] = bodyOf(loop);
  if (!choice || other || !is(choice, "if_statement") || field(choice, "alternative")) return undefined;
  const last = siblingOf(loop, 1);
  const verdict = bodyOf(choice).length === 1 ? verdictOf(bodyOf(choice)[0]) : undefined;
  if (!last || verdict === undefined || verdictOf(last) !== !verdict || !canBeClause(source, loop))
    return undefined;
  // The last of a series of checks stays like the others.
  const previous = siblingOf(loop, -1);
  const isInSeries =
    is(previous, "for_statement") && descendants(previous as Node, "return_statement").length > 0;
  const span = spanOf(loop, last);
  if (isInSeries || commentsIn(source, source.lines.around(span)).length > 0) return undefined;
  const test = field(choice, "condition") as Node;
  const [prefix, name, item] = callFor(source, test, verdict);
  const [head, generator] = [`return ${prefix}${name}(`, `${item} ${clauseOf(source, loop)}`];
  const text = layOut(source, loop, head, generator);
  if (!scopesOf(source).isBuiltin(name, loop) || text === undefined) return undefined;
  return {
    span,
    message: `The loop only asks whether ${verdict ? "any item passes" : "every item passes"} a test`,
    advice: `Write \`${head}${generator})\`.`,
    fix: fixOf([{ ...span, text }], {
      doubt: doubtAbout(context, test) ?? doubtAboutClause(context, loop),
    }),
  };
}

export const searchingLoop: PythonRule = {
  name: "searching-loop",
  cat: "tc-23",
  family: "python",
  fixes: "code",
  aliases: ["SIM110", "SIM111", "SIM", "C0501", "consider-using-any-or-all"],
  summary: "A loop that only looks for an item",
  explanation: `\`any\` and \`all\` say what a search is for. The loop is kept if the result would not fit on
    a line, or it is the last of several such loops. The fix is unproven if the condition has a call or reads a property, because
    a generator turns \`StopIteration\` into another error.`,
  refactoring: "Replace loop with pipeline",
  examples: [
    {
      file: "tags.py",
      before: code`
        def is_kept(tag, patterns):
            for pattern in patterns:
                if pattern in tag:
                    return True
            return False`,
      after: code`
        def is_kept(tag, patterns):
            return any(pattern in tag for pattern in patterns)`,
    },
  ],
  check: atEach(["for_statement"], matchAt),
};
