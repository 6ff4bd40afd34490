import { bodyOf, childOfType, fields, is, type Node } from "../../languages/python/ast.ts";
import { headerOf, unwrap } from "../../languages/python/block-edits.ts";
import { handlersOf } from "../../languages/python/flow.ts";
import { caughtBy, readsOfCaught } from "../../languages/python/handlers.ts";
import { namesExceptions } from "../../languages/python/purity.ts";
import { commentsAbove, removeClause } from "../../languages/python/removal.ts";
import type { PythonSource } from "../../languages/python/source.ts";
import type { Replacement } from "../../languages/text.ts";
import { code, type Match } from "../rule.ts";
import { type Context, fixOf, hasComments, type PythonRule, quoted } from "./shared.ts";

const WALKS_TRACEBACK = /\b(tb_next|(extract|walk|format)_tb|TracebackException)\b/;

function onlyRethrows(source: PythonSource, handler: Node): boolean {
  const [statement, other] = bodyOf(handler);
  // `except*` wraps what it raises again in a group.
  if (!statement || other || !is(statement, "raise_statement") || childOfType(handler, "*")) return false;
  const { name } = caughtBy(handler);
  const [raised, cause] = statement.children;
  if (cause || (raised && source.textOf(raised) !== source.textOf(name))) return false;
  // Unlike a bare `raise`, `raise error` adds an entry to the traceback.
  if (raised && WALKS_TRACEBACK.test(source.text)) return false;
  return !name || readsOfCaught(source, name) !== undefined;
}

function withoutHandler(source: PythonSource, statement: Node, handler: Node): Replacement | undefined {
  const [otherwise, cleanup] = [
    childOfType(statement, "else_clause"),
    childOfType(statement, "finally_clause"),
  ];
  if (handlersOf(statement).length > 1 || (cleanup && !otherwise)) return removeClause(source, handler);
  return cleanup ? undefined : unwrap(source, statement, otherwise ? [statement, otherwise] : [statement]);
}

function dropHandler({ source, skipUglyFixes }: Context, statement: Node): Match | undefined {
  // An earlier handler that only raises keeps its exception from the broader ones below.
  const handler = handlersOf(statement).at(-1);
  if (!handler || !onlyRethrows(source, handler)) return undefined;
  const { type } = caughtBy(handler);
  if (fields(handler, "value").length > 1 || (type && !namesExceptions(source, type))) return undefined;
  if (skipUglyFixes && (hasComments(source, handler) || commentsAbove(source, handler).length > 0))
    return undefined;
  const fix = fixOf([withoutHandler(source, statement, handler)]);
  return (
    fix && {
      span: handler,
      message: `${quoted(source, headerOf(handler))} only raises the exception again`,
      advice: "Remove the handler.",
      fix,
    }
  );
}

export const rethrowOnlyCatch: PythonRule = {
  name: "rethrow-only-catch",
  cat: "tc-16",
  family: "python",
  fixes: "code",
  aliases: ["TRY203", "TRY302", "TRY", "W0706", "try-except-raise"],
  summary: "A handler that only raises again",
  explanation: `The exception would propagate anyway. If this is the only handler, the \`try\` is removed too.

    A handler is kept if a later one would catch its exception, if it has a comment, or if it uses
    \`except*\`.`,
  refactoring: "Remove redundant handler",
  examples: [
    {
      file: "version.py",
      before: code`
        def major(text):
            try:
                return int(text.split(".")[0])
            except ValueError:
                raise`,
      after: code`
        def major(text):
            return int(text.split(".")[0])`,
    },
  ],
  check: (context) =>
    context.source.nodes("try_statement").flatMap((statement) => dropHandler(context, statement) ?? []),
};
