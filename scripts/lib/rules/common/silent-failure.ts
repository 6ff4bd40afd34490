import { enclosing, ofKind } from "../../languages/outline.ts";
import { describeSwallowing } from "../failures/catches.ts";
import { report, SILENT_FAILURE } from "../failures/report.ts";
import { code, type Rule } from "../rule.ts";

export const silentFailure: Rule = {
  ...SILENT_FAILURE,
  explanation: `A handler that takes any error and drops it also hides the bugs that nobody expected.

    A handler is left alone when it names the error that it expects, or has a comment with a reason: "ignore
    errors" is not one. So is a probe, where a short \`try\` returns its answer or falls back on a default,
    a predicate for which failing means no, and one last attempt to close something or to clean up after
    another error.`,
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
