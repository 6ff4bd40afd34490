import { commentsIn, indentAt } from "../../languages/layout.ts";
import { bodyOf, field, is, type Node, siblingOf } from "../../languages/python/ast.ts";
import { blockText, endOf, fitsLine, headerOf } from "../../languages/python/block-edits.ts";
import { operandsOf, textAt } from "../../languages/python/expression-edits.ts";
import { isStaticTest } from "../../languages/python/type-checks.ts";
import { code, type Match } from "../rule.ts";
import { type Context, type PythonRule, quoted } from "./shared.ts";

const MOST_CONJUNCTS = 3;

const isLastArm = (arm: Node): boolean =>
  is(arm, "elif_clause") ? !siblingOf(arm, 1) : !field(arm, "alternative");

function readsWell({ source }: Context, outer: Node, inner: Node, header: string): boolean {
  const tests = [outer, inner].map((arm) => field(arm, "condition") as Node);
  return (
    fitsLine(source, outer.start, header) &&
    tests.flatMap((test) => operandsOf(test, "and")).length <= MOST_CONJUNCTS &&
    !/\b(__debug__|__name__ ==)/.test(header) &&
    commentsIn(source, { start: outer.start, end: source.lines.around(headerOf(inner)).end }).length === 0
  );
}

function collapse(context: Context, outer: Node): Match | undefined {
  const { source, skipUglyFixes } = context;
  const [inner, other] = bodyOf(outer);
  if (!inner || other || !is(inner, "if_statement") || !isLastArm(outer) || !isLastArm(inner))
    return undefined;
  if ([outer, inner].some((arm) => isStaticTest(source, field(arm, "condition")))) return undefined;
  const tests = [outer, inner].map((arm) => textAt(source, field(arm, "condition") as Node, "and"));
  const header = `${source.textOf(outer.parts[0])} ${tests.join(" and ")}:`;
  if (skipUglyFixes && !readsWell(context, outer, inner, header)) return undefined;
  const indent = indentAt(source, inner.start);
  const body = blockText(source, inner, indent);
  if (body === undefined) return undefined;
  const text = header + source.lines.breakAt(outer.start) + indent + body;
  return {
    span: { start: outer.start, end: headerOf(inner).end },
    message: `${quoted(source, headerOf(outer))} holds only another \`if\``,
    advice: `Join them: \`${header}\``,
    fix: {
      replacements: [{ start: outer.start, end: endOf(source, inner), text }],
      footprint: is(outer, "elif_clause") ? (outer.parent as Node) : outer,
    },
  };
}

export const collapsibleIf: PythonRule = {
  name: "collapsible-if",
  cat: "tc-03",
  family: "python",
  fixes: "code",
  aliases: ["SIM102", "SIM"],
  summary: "An `if` whose whole body is another `if`",
  explanation: `Two nested \`if\`s with no \`else\` can be joined with \`and\`. Parentheses are added where
    they are needed.

    They are kept apart if the result would not fit on a line or would have more than three conditions, or if
    either has a comment.`,
  refactoring: "Consolidate conditional expression",
  examples: [
    {
      file: "fees.py",
      before: code`
        def charge(loan):
            if loan.is_late:
                if not loan.is_waived:
                    loan.add_fee()`,
      after: code`
        def charge(loan):
            if loan.is_late and not loan.is_waived:
                loan.add_fee()`,
    },
  ],
  check: (context) =>
    context.source.nodes("if_statement", "elif_clause").flatMap((arm) => collapse(context, arm) ?? []),
};
