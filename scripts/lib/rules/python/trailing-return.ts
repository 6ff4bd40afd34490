import {
  bodyOf,
  descendants,
  field,
  is,
  isStringStatement,
  type Node,
  returnedBy,
  siblingOf,
  statementOf,
} from "../../languages/python/ast.ts";
import { blocksOf, endedBy, isJump, returnsValue, sizeOf } from "../../languages/python/flow.ts";
import { commentsAbove, removeStatements } from "../../languages/python/removal.ts";
import type { PythonSource } from "../../languages/python/source.ts";
import { code, type Match } from "../rule.ts";
import { type Context, fixOf, hasComments, type PythonRule, quoted } from "./shared.ts";

const LONGEST_OWNER = 8;

/** Deep in a function, or among other ways out, a `return` tells the reader that nothing follows. */
function marksWayOut(statement: Node, definition: Node): boolean {
  const owner = statementOf(statement.parent as Node);
  if (owner === statementOf(definition)) return false;
  return (
    owner.parent?.parent !== definition ||
    sizeOf([owner]) > LONGEST_OWNER ||
    descendants(definition, "return_statement").length > 1 ||
    blocksOf(owner).some(({ children }) => children.at(-1) !== statement && isJump(children.at(-1)))
  );
}

/** Whether `None` is what callers expect to be told: by the type, the name, the docstring or an override. */
function givesAnswer(source: PythonSource, definition: Node): boolean {
  const nameOf = (node: Node): string => source.textOf(field(node, "name"));
  const promised = source.textOf(field(definition, "return_type"));
  if (promised) return promised !== "None";
  const [first] = bodyOf(definition);
  return (
    /^_*(get|find)|^__(?!init)/.test(nameOf(definition)) ||
    (first !== undefined && isStringStatement(first) && /\bNone\b/.test(source.textOf(first))) ||
    source
      .nodes("function_definition")
      .some((other) => nameOf(other) === nameOf(definition) && returnsValue(other))
  );
}

function saysSomething({ source }: Context, statement: Node, definition: Node): boolean {
  const previous = siblingOf(statement, -1);
  return (
    !previous ||
    isStringStatement(previous) ||
    returnsValue(definition) ||
    (returnedBy(statement) !== undefined && givesAnswer(source, definition)) ||
    marksWayOut(statement, definition) ||
    hasComments(source, statement) ||
    commentsAbove(source, statement).length > 0
  );
}

function dropReturn(context: Context, statement: Node): Match | undefined {
  const { source, skipUglyFixes } = context;
  const value = returnedBy(statement);
  const definition = !value || is(value, "none") ? endedBy(statement) : undefined;
  if (!definition || !is(definition, "function_definition")) return undefined;
  if (skipUglyFixes && saysSomething(context, statement, definition)) return undefined;
  const fix = fixOf([removeStatements(source, [statement])]);
  return (
    fix && {
      span: statement,
      message: `${quoted(source, statement)} is where the function ends anyway`,
      advice: "Remove it.",
      fix,
    }
  );
}

export const trailingReturn: PythonRule = {
  name: "trailing-return",
  cat: "tc-23",
  family: "python",
  fixes: "code",
  aliases: ["PLR1711", "R1711", "useless-return"],
  summary: "A `return` with nothing to skip and nothing to give",
  explanation: `A function returns \`None\` anyway when it reaches its end.

    The \`return\` is kept in a \`finally\`, where it cancels an exception, and in a \`try\` with an \`else\`,
    which it skips. It is also kept if it is alone in its block, deeply nested or next to other exits, or if
    the function returns values elsewhere.`,
  refactoring: "Remove dead code",
  examples: [
    {
      file: "agenda.py",
      before: code`
        def show(items):
            print(len(items), "items")
            return`,
      after: code`
        def show(items):
            print(len(items), "items")`,
    },
  ],
  check: (context) =>
    context.source.nodes("return_statement").flatMap((statement) => dropReturn(context, statement) ?? []),
};
