import type { Node } from "../../languages/python/ast.ts";
import { headerOf } from "../../languages/python/block-edits.ts";
import { caughtBy, readsOfCaught } from "../../languages/python/handlers.ts";
import { scopesOf } from "../../languages/python/scopes.ts";
import { code, type Match } from "../rule.ts";
import { type Context, doubtFromAfar, type PythonRule, quoted } from "./shared.ts";

function dropName(context: Context, handler: Node): Match | undefined {
  const { source } = context;
  const { type, name } = caughtBy(handler);
  if (!type || !name || readsOfCaught(source, name) !== 0) return undefined;
  const doubt = doubtFromAfar(context, scopesOf(source).around(handler));
  return {
    span: name,
    message: `The handler never reads ${quoted(source, name)}`,
    advice: `Write \`except ${source.textOf(type)}:\`, or use the exception.`,
    fix: {
      replacements: [{ start: type.end, end: name.end, text: "" }],
      footprint: headerOf(handler),
      doubt,
    },
  };
}

export const unusedCatchBinding: PythonRule = {
  name: "unused-catch-binding",
  cat: "tc-14",
  family: "python",
  fixes: "code",
  aliases: ["F841", "F", "W0612", "unused-variable"],
  summary: "An `except ... as name` whose name is never read",
  explanation: `The name suggests that the handler uses the exception.

    It is kept if it is also an ordinary variable, because Python deletes it when the handler ends. It is also
    kept where \`locals()\` or a template could read it.`,
  refactoring: "Remove unused variable",
  examples: [
    {
      file: "quantity.py",
      before: code`
        def quantity(text):
            try:
                return int(text)
            except ValueError as error:
                return 1`,
      after: code`
        def quantity(text):
            try:
                return int(text)
            except ValueError:
                return 1`,
    },
  ],
  check: (context) =>
    context.source.nodes("except_clause").flatMap((handler) => dropName(context, handler) ?? []),
};
