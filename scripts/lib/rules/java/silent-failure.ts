import { constructAround } from "../../languages/outline.ts";
import { spellingOf } from "../../languages/tree-sitter/fingerprint.ts";
import { childOfType, field } from "../../languages/tree-sitter/node.ts";
import type { AdaptedSource } from "../../languages/tree-sitter/source.ts";
import { describeSwallowing } from "../failures/catches.ts";
import { report, SILENT_FAILURE } from "../failures/report.ts";
import { code, type Rule } from "../rule.ts";

/** The names by which Java's linters know that an exception is dropped on purpose. */
const ON_PURPOSE = /^(_|(ignore|expected|unused|tolerated|ok|cannotHappen|impossible)\w*)$/i;
/** The compiler makes a `catch` name something, and each of these stands for any failure of its kind. */
const BROAD = /\b(Throwable|Error|(Runtime|IO|SQL|Interrupted|Execution)?Exception)\b/;
/** `if (rows != null) rows.close();` */
const CLOSES_IF_OPEN = /^\{ if \( ([\w .]+) != null \) (\{ )?\1 \. close \( \) ; (\} )?\}$/;

export const javaSilentFailure: Rule<AdaptedSource> = {
  ...SILENT_FAILURE,
  family: "java",
  explanation: `The rule covers a \`catch\` of \`Exception\`, \`Throwable\` or a type as broad as
    \`IOException\`, \`SQLException\` or \`InterruptedException\`. It ignores one whose variable is named
    \`ignored\`, \`expected\`, \`unused\` or \`_\`.`,
  examples: [
    {
      file: "Orders.java",
      before: code`
        class Orders {
            void save(Order order, Store store) {
                try {
                    store.write(order);
                } catch (IOException e) {
                }
            }
        }`,
    },
  ],
  check: ({ source }) =>
    source.nodes("catch_clause").flatMap((clause) => {
      if (CLOSES_IF_OPEN.test(spellingOf(source, field(clause.parent, "body") ?? clause))) return [];
      const handler = constructAround(source.outline(), clause);
      const caught = source.textOf(childOfType(childOfType(clause, "catch_formal_parameter"), "catch_type"));
      const swallowing =
        BROAD.test(caught) && !ON_PURPOSE.test(handler.name ?? "") && describeSwallowing(source, handler);
      if (!swallowing) return [];
      return report(source, {
        handler,
        statement: handler.parent ?? handler,
        subject: `\`catch (${caught})\``,
        fault: swallowing,
        advice: caught.includes("Interrupted")
          ? "Restore the flag with `Thread.currentThread().interrupt()`"
          : "Declare, wrap or log the exception",
      });
    }),
};
