import { indentAt } from "../../languages/layout.ts";
import { ancestor, armsOf, bodyOf, field, is, type Node } from "../../languages/python/ast.ts";
import { blockText, clauseSpan, fitsLine } from "../../languages/python/block-edits.ts";
import { textAt } from "../../languages/python/expression-edits.ts";
import { fingerprintOf } from "../../languages/python/fingerprint.ts";
import type { PythonSource } from "../../languages/python/source.ts";
import { isStaticTest } from "../../languages/python/type-checks.ts";
import { code, type Match } from "../rule.ts";
import { atEach, type Context, fixOf, type PythonRule, quoted } from "./shared.ts";

/** The `else` of an `if` that has no `elif`. */
function elseOf(statement: Node | undefined): Node | undefined {
  const [, second] = statement && is(statement, "if_statement") ? armsOf(statement) : [];
  return is(second, "else_clause") ? second : undefined;
}

const shapeOf = (source: PythonSource, clause: Node): string =>
  bodyOf(clause)
    .map((statement) => fingerprintOf(statement, source.text))
    .join("\n");

function matchAt({ source }: Context, outer: Node): Match | undefined {
  const [inner, other] = bodyOf(outer);
  const repeat = other ? undefined : elseOf(inner);
  const kept = repeat && elseOf(outer);
  if (!inner || !repeat || !kept || shapeOf(source, repeat) !== shapeOf(source, kept)) return undefined;
  const tests = [outer, inner].map((arm) => field(arm, "condition") as Node);
  if (tests.some((test) => isStaticTest(source, test)) || !ancestor(outer, "function_definition"))
    return undefined;
  const header = `if ${tests.map((test) => textAt(source, test, "and")).join(" and ")}:`;
  const indent = indentAt(source, inner.start);
  const body = fitsLine(source, outer.start, header) ? blockText(source, inner, indent) : undefined;
  const text = header + source.lines.breakAt(outer.start) + indent + body;
  return {
    span: outer,
    at: repeat.start,
    message: `The same \`else\` follows ${tests.map((test) => quoted(source, test)).join(" and ")}`,
    advice: "Join the two tests with `and`, and keep one `else`.",
    fix:
      body === undefined ? undefined : fixOf([{ ...clauseSpan(source, outer), text }], { needsProof: true }),
  };
}

export const repeatedElse: PythonRule = {
  name: "repeated-else",
  cat: "tc-23",
  family: "python",
  fixes: "code",
  summary: "Two nested `if`s with the same `else`",
  explanation: `The two conditions can be joined, with a single \`else\`. The fix is [made only if it is
    proven](proofs.md#built-in-fixes). There is no fix if the joined line would be long.`,
  refactoring: "Consolidate conditional expression",
  examples: [
    {
      file: "door.py",
      before: code`
        def enter(guest):
            if guest.is_member:
                if guest.has_paid:
                    admit(guest)
                else:
                    refuse(guest)
            else:
                refuse(guest)`,
      after: code`
        def enter(guest):
            if guest.is_member and guest.has_paid:
                admit(guest)
            else:
                refuse(guest)`,
    },
  ],
  check: atEach(["if_statement"], matchAt),
};
