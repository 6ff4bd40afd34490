import { hasStrictMypy } from "../../graph/python/modules.ts";
import { indentAt } from "../../languages/layout.ts";
import {
  is,
  type Node,
  plainAssignment,
  returnedBy,
  statementOf,
  withoutParentheses,
  withParentheses,
} from "../../languages/python/ast.ts";
import { hasOwnLines, innerIndent, isAmongExports, linesAt } from "../../languages/python/block-edits.ts";
import { isMisreadWalrus, textAt } from "../../languages/python/expression-edits.ts";
import type { PythonSource } from "../../languages/python/source.ts";
import {
  isStaticTest,
  mayRejectSplit,
  mayReturnAny,
  outcomesOf,
} from "../../languages/python/type-checks.ts";
import { code, type Fix, type Match } from "../rule.ts";
import { type Context, hasComments, type PythonRule, quoted } from "./shared.ts";

type Choice = [yes: Node, test: Node, no: Node];

function choiceIn(expression: Node): Choice | undefined {
  const node = withoutParentheses(expression);
  return is(node, "conditional_expression") && !isMisreadWalrus(node) ? (node.children as Choice) : undefined;
}

function isNested(node: Node): boolean {
  const [yes, , no] = choiceIn(node) ?? [];
  return [yes, no].some((branch) => branch && choiceIn(branch));
}

/** The lines of statements that give each branch to `lead`. Returns need no `else`. */
function spelledOut(source: PythonSource, node: Node, lead: string, step: string, keyword = "if"): string[] {
  const choice = choiceIn(node);
  if (!choice) return [lead + textAt(source, node, "conditional")];
  const [yes, test, no] = choice;
  const indented = (branch: Node): string[] =>
    spelledOut(source, branch, lead, step).map((line) => step + line);
  const first = [`${keyword} ${textAt(source, test, "walrus")}:`, ...indented(yes)];
  if (lead === "return ") return [...first, ...spelledOut(source, no, lead, step)];
  return [
    ...first,
    ...(choiceIn(no) ? spelledOut(source, no, lead, step, "elif") : ["else:", ...indented(no)]),
  ];
}

function asStatements({ source, skipUglyFixes, ask }: Context, whole: Node): Fix | undefined {
  const statement = statementOf(whole);
  const assignment = plainAssignment(statement);
  if ((assignment?.value ?? returnedBy(statement)) !== whole || !hasOwnLines(source, statement))
    return undefined;
  if (assignment && isAmongExports(statement)) return undefined;
  if (isStaticTest(source, whole)) return undefined;
  if (skipUglyFixes && assignment && mayRejectSplit(source, assignment.target, outcomesOf(whole)))
    return undefined;
  if (
    skipUglyFixes &&
    !assignment &&
    mayReturnAny(source, outcomesOf(whole), () => ask(hasStrictMypy, source.path))
  )
    return undefined;
  const lead = assignment ? `${source.textOf(assignment.target)} = ` : "return ";
  const step = innerIndent(source, statement).slice(indentAt(source, statement.start).length);
  const lines = spelledOut(source, whole, lead, step);
  if (skipUglyFixes && (hasComments(source, statement) || lines.some((line) => line.includes("\n"))))
    return undefined;
  const { start, end } = statement;
  return { replacements: [{ start, end, text: linesAt(source, start, lines) }], footprint: statement };
}

/** Whether a chain is laid out as a table: each case on a line of its own. */
function isTable(source: PythonSource, node: Node): boolean {
  const [yes, test, no] = choiceIn(node) ?? [];
  if (!yes || !test || !no) return true;
  const { lines } = source;
  const line = lines.lineAt(yes.start);
  return (
    !choiceIn(yes) && lines.lastLineOf(test) === line && lines.lineAt(no.start) > line && isTable(source, no)
  );
}

/** `-1 if a < b else 1 if a > b else 0`, in any order, is an idiom. */
function isComparator(source: PythonSource, node: Node): boolean {
  return (
    outcomesOf(node)
      .map((outcome) => source.textOf(outcome))
      .sort()
      .join() === "-1,0,1"
  );
}

function unnest(context: Context, node: Node): Match | undefined {
  const whole = withParentheses(node);
  const isBranch =
    whole.parent && is(whole.parent, "conditional_expression") && whole.parent.children[1] !== whole;
  if (isBranch || !isNested(node)) return undefined;
  if (context.skipUglyFixes && (isTable(context.source, node) || isComparator(context.source, node)))
    return undefined;
  return {
    span: node,
    message: `${quoted(context.source, node)} nests one conditional in another`,
    advice: "Write it as `if` statements, one case to a line.",
    fix: asStatements(context, whole),
  };
}

export const nestedTernary: PythonRule = {
  name: "nested-ternary",
  cat: "tc-21",
  family: "python",
  fixes: "code",
  summary: "A conditional expression inside another",
  explanation: `Python puts each value before its condition, so a chain is hard to read. As statements, each
    case has its own line.

    The chain is fixed if it is the whole value of a \`return\` or an assignment, unless mypy might then
    reject the variable's type. Otherwise it is only reported. The rule ignores a chain that already has a
    line for each case, and a comparator that gives -1, 0 or 1.`,
  refactoring: "Replace nested conditional with if statements",
  examples: [
    {
      file: "grades.py",
      before: code`
        def grade(score):
            return "high" if score > 80 else "fair" if score > 50 else "low"`,
      after: code`
        def grade(score):
            if score > 80:
                return "high"
            if score > 50:
                return "fair"
            return "low"`,
    },
  ],
  check: (context) =>
    context.source.nodes("conditional_expression").flatMap((node) => unnest(context, node) ?? []),
};
