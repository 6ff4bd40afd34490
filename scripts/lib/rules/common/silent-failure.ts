import { enclosing, ofKind } from "../../languages/outline.ts";
import { describeSwallowing } from "../failures/catches.ts";
import { report, SILENT_FAILURE } from "../failures/report.ts";
import { code, type Rule } from "../rule.ts";

export const silentFailure: Rule = {
  ...SILENT_FAILURE,
  explanation: `A handler that catches every error and drops it also hides unexpected bugs.

    The rule ignores a handler that names the error it expects, or has a comment with a reason ("ignore
    errors" is not one). It also ignores a short \`try\` that falls back on a default, a predicate for which
    failure means no, and a last attempt to close or clean up.`,
  examples: [
    {
      file: "save.js",
      before: code`
        export async function save(order, store) {
          try {
            await store.write(order);
          } catch {}
        }`,
    },
  ],
  check: ({ source }) =>
    ofKind(source.outline(), "catch").flatMap((handler) => {
      const swallowing = handler.catchesAll && describeSwallowing(source, handler);
      if (!swallowing) return [];
      return report(source, {
        handler,
        statement:
          handler.parent?.kind === "try" ? handler.parent : (enclosing(handler, "expression") ?? handler),
        subject: "A handler",
        fault: `takes every error and ${swallowing}`,
        advice: "Catch only the error that you expect, or report it",
      });
    }),
};
