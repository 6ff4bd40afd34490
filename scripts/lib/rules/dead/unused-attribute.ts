import { unusedMembersOf } from "../../graph/usage/unused-members.ts";
import { spanOf, touches } from "../../languages/text.ts";
import { code, type ProjectRule } from "../rule.ts";

export const unusedAttribute: ProjectRule = {
  name: "unused-attribute",
  cat: "tc-14",
  summary: "An attribute or a constant of a Python class that nothing reads",
  explanation: `The rule reports an attribute that methods set on \`self\`, or a constant in a class's body, whose name no file
    reads from any object or has in a string. It is never removed, since \`vars\` and \`pickle\` see it.

    Left alone: the classes that \`unused-method\` leaves alone, the members of an enum, the fields of a data class or a
    model, and a class that reads its own \`__dict__\`.`,
  refactoring: "Remove dead code",
  examples: [
    {
      file: "till.py",
      before: code`
        class Till:
            def __init__(self):
                self.amounts = []
                self.last_opened = None


        print(Till().amounts)`,
      beside: { "pyproject.toml": '[project]\nname = "till"\n' },
    },
  ],
  check: ({ graph, file, focus }) =>
    unusedMembersOf(graph, file.path, (member) => member.kind === "attribute" && touches(focus, member)).map(
      ({ owner, member }) => ({
        span: spanOf(member),
        message: `Nothing in the repository reads the attribute \`${member.name}\` of \`${owner.name}\``,
        advice: "Stop setting it, unless code outside the repository reads it.",
      }),
    ),
};
