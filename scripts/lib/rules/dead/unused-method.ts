import { unusedMembersOf } from "../../graph/usage/unused-members.ts";
import { spanOf, touches } from "../../languages/text.ts";
import { code, type ProjectRule } from "../rule.ts";

export const unusedMethod: ProjectRule = {
  name: "unused-method",
  cat: "tc-14",
  summary: "A public method of an internal class that nothing calls",
  explanation: `The rule reports a method or property if no file reads that name or has it in a string. A call
    in a test counts as a use. \`refactor\` can remove it, and any code that only it used.

    It ignores classes that a library exposes, or that have a decorator or an external base class or
    interface. It also ignores names that nearby code may compute, and those that a runtime calls, such as
    \`toJSON\` and \`__enter__\`.`,
  refactoring: "Remove dead code",
  examples: [
    {
      file: "till.js",
      before: code`
        class Till {
          amounts = [];

          ring(cents) {
            this.amounts.push(cents);
          }

          voidLast() {
            this.amounts.pop();
          }
        }

        new Till().ring(350);`,
    },
  ],
  check: ({ graph, file, focus }) =>
    unusedMembersOf(graph, file.path, (member) => member.kind !== "attribute" && touches(focus, member)).map(
      ({ member }) => ({
        span: spanOf(member),
        message: `Nothing in the repository ${member.kind === "method" ? "calls" : "reads"} the ${member.kind} \`${member.name}\``,
        advice: "Delete it, unless code outside the repository uses it.",
        facts: { name: member.name },
      }),
    ),
};
