import { commentsIn, indentAt, isOneLine, reindent } from "../../languages/layout.ts";
import { armsOf, bodyOf, field, is, type Node } from "../../languages/python/ast.ts";
import { endOf, headerOf, isIndentedPlainly } from "../../languages/python/block-edits.ts";
import type { PythonSource } from "../../languages/python/source.ts";
import { code, type Match } from "../rule.ts";
import { type Context, type PythonRule, quoted } from "./shared.ts";

/** Where the arm before makes a like choice, the nesting shows a table of cases. */
function mirrorsArmBefore(source: PythonSource, clause: Node, inner: Node): boolean {
  const before = bodyOf(armsOf(clause.parent as Node).at(-2));
  const asksSame = (node: Node): boolean =>
    source.textOf(field(node, "condition")) === source.textOf(field(inner, "condition"));
  const last = before.at(-1) as Node;
  const bothChoose = [last, inner].every((choice) => field(choice, "alternative"));
  return before.some(asksSame) || (is(last, "if_statement") && (bothChoose || before.length === 1));
}

const opensOwnLine = ({ lines }: PythonSource, statement: Node): boolean =>
  /[([{]\s*$/.test(lines.textOf(lines.lineAt(statement.start)));

function toElif({ source, skipUglyFixes }: Context, clause: Node): Match | undefined {
  const [inner, other] = bodyOf(clause);
  if (!is(clause.parent, "if_statement") || !inner || other || !is(inner, "if_statement")) return undefined;
  const [from, to] = [indentAt(source, inner.start), indentAt(source, clause.start)];
  if (!isIndentedPlainly(source, inner, from)) return undefined;
  const text = `el${reindent(source, { start: inner.start, end: endOf(source, clause) }, from, to)}`;
  const isExplained = [
    { start: clause.start, end: inner.start },
    { start: endOf(source, inner), end: endOf(source, clause) },
  ].some((span) => commentsIn(source, span).length > 0);
  // `elif` is wider than `if`, so a test's later lines would no longer line up.
  const isWrapped = !isOneLine(source, headerOf(inner)) && !opensOwnLine(source, inner);
  if (skipUglyFixes && (isExplained || isWrapped || mirrorsArmBefore(source, clause, inner)))
    return undefined;
  return {
    span: { start: clause.start, end: headerOf(inner).end },
    message: `An \`else\` holds only ${quoted(source, headerOf(inner))}`,
    advice: "Write `elif`.",
    fix: {
      replacements: [{ start: clause.start, end: endOf(source, clause), text }],
      footprint: clause.parent as Node,
    },
  };
}

export const lonelyIf: PythonRule = {
  name: "lonely-if",
  cat: "tc-03",
  family: "python",
  fixes: "code",
  aliases: ["PLR5501", "R5501", "else-if-used"],
  summary: "An `else` that holds only an `if`",
  explanation: `\`elif\` says the same with less indentation.

    The rule ignores an \`else\` that has its own comment or mirrors the branch before it, and a condition
    that is aligned over several lines.`,
  refactoring: "Flatten into elif",
  examples: [
    {
      file: "ages.py",
      before: code`
        def greet(age):
            if age < 18:
                print("hi")
            else:
                if age < 65:
                    print("hello")`,
      after: code`
        def greet(age):
            if age < 18:
                print("hi")
            elif age < 65:
                print("hello")`,
    },
  ],
  check: (context) => context.source.nodes("else_clause").flatMap((clause) => toElif(context, clause) ?? []),
};
