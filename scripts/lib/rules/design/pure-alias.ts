import { constructAround } from "../../languages/outline.ts";
import type { Variable } from "../../languages/symbols.ts";
import { overlapping } from "../../languages/text.ts";
import { isAdded } from "../additions/support/added.ts";
import { code, type Rule, type RuleContext } from "../rule.ts";
import { textOf } from "./support/routines.ts";

const keepsItsValue = (variable: Variable): boolean =>
  !variable.isOpen() &&
  variable.uses.every(({ action, members }) => members.length > 0 || action === "read" || action === "call");

/** The local that a variable is only a second name for. */
function originalOf(context: RuleContext, alias: Variable): Variable | undefined {
  const { source } = context;
  const { kind, isTopLevel, type, initial, head, uses } = alias;
  const { variable: original, members, action } = initial?.use ?? {};
  if (kind !== "variable" || isTopLevel || type || uses.length === 0 || !initial) return undefined;
  // A cast or an `await` makes it another value.
  if (!original || action !== "read" || members?.length || textOf(source, initial) !== original.name)
    return undefined;
  if (original.isTopLevel || !["variable", "parameter"].includes(original.kind)) return undefined;
  if (original.uses.length > 1 && !isAdded(context, head)) return undefined;
  const statement = constructAround(source.outline(), head);
  const around = source.lines.spanOf(
    source.lines.lineAt(statement.start) - 1,
    source.lines.lastLineOf(statement),
  );
  const isChained = /=.*=/.test(textOf(source, statement));
  const isPlain =
    statement.parent?.kind === "function" && !isChained && overlapping(source.comments, around).length === 0;
  return isPlain && keepsItsValue(alias) && keepsItsValue(original) ? original : undefined;
}

export const pureAlias: Rule = {
  name: "pure-alias",
  cat: "tc-15",
  summary: "A variable that is only a second name for another",
  explanation: `One variable is used only to initialise another, and neither ever changes, so one name is
    enough. In a diff, a new alias counts even if the first name is also used elsewhere.

    The rule ignores an alias with a type, a cast or a comment, and a local name for a module-level variable.`,
  refactoring: "Inline variable",
  examples: [
    {
      file: "greet.py",
      before: code`
        def greet(user):
            the_user = user
            print("Hello", the_user.name, the_user.title)`,
    },
  ],
  check: (context) =>
    context.source.symbols().variables.flatMap((alias) => {
      const original = originalOf(context, alias);
      if (!original) return [];
      return {
        span: alias.head,
        message: `\`${alias.name}\` is only another name for \`${original.name}\``,
        advice: "Keep the better of the two names, and use it throughout.",
      };
    }),
};
