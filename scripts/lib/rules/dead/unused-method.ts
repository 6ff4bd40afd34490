import { unusedMembersOf } from "../../graph/usage/unused-members.ts";
import { spanOf, touches } from "../../languages/text.ts";
import { code, type ProjectRule } from "../rule.ts";

export const unusedMethod: ProjectRule = {
  name: "unused-method",
  cat: "tc-14",
  summary: "A public method of an internal class that nothing calls",
  explanation: `The rule reports a method or a property whose name no file reads from any object or has in a string. A call in
    a test counts. \`refactor\` can remove it with all that it orphans.

    Left alone: a class that a library offers or hands out; one with a decorator, or with a base or an interface from
    outside the repository; a name that code near the class may compute; and names that a runtime or a framework calls,
    such as \`toJSON\` and \`__enter__\`.`,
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
