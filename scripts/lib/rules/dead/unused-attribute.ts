import { unusedMembersOf } from "../../graph/usage/unused-members.ts";
import { spanOf, touches } from "../../languages/text.ts";
import { code, type ProjectRule } from "../rule.ts";

export const unusedAttribute: ProjectRule = {
  name: "unused-attribute",
  cat: "tc-14",
  summary: "An attribute or a constant of a Python class that nothing reads",
  explanation: `The rule reports an attribute set on \`self\`, or a class constant, if no file reads that name
    or has it in a string. There is no fix, because \`vars\` and \`pickle\` can see it.

    It ignores the classes that \`unused-method\` does, enum members, the fields of data classes and models,
    and classes that read their own \`__dict__\`.`,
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
