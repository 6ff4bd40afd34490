import { is, neighbourOf } from "../../languages/javascript/ast.ts";
import type { Binding } from "../../languages/javascript/bindings.ts";
import { isPure } from "../../languages/javascript/purity.ts";
import type { JavaScriptSource } from "../../languages/javascript/source.ts";
import { spanOf } from "../../languages/text.ts";
import { groupBy } from "../../system/collections.ts";
import { listSome } from "../../system/words.ts";
import { code, type Match } from "../rule.ts";
import { closedGroupsOf, LARGEST_CYCLE } from "./support/cycles.ts";
import type { Context, JavaScriptRule } from "./support/matching.ts";
import { mayBeUsedElsewhere, privateMembersOf, unlessNeeded } from "./support/members.ts";
import { removeDeclarations } from "./support/removal.ts";
import {
  cycleMatch,
  definesFunction,
  removeDeclarator,
  removeTogether,
  UNUSED_ALIASES,
  unlessHostMayUse,
  unusedBindings,
  unusedCycles,
} from "./support/unused.ts";

const ADVICE = "Remove it, or call it if that was the intent.";

function isRemovable(source: JavaScriptSource, { kind, declarations }: Binding): boolean {
  const [first] = declarations;
  if (kind === "using" || !declarations.every(definesFunction)) return false;
  if (declarations.length === 1) return is(first, "VariableDeclarator") || isPure(source, first);
  return declarations
    .slice(0, -1)
    .every(
      (overload, index) =>
        is(overload, "TSDeclareFunction") && neighbourOf(overload, 1) === declarations[index + 1],
    );
}

function unusedDeclarations(context: Context): Match[] {
  const { source, file } = context;
  // A function in a TypeScript test may be there only to be type-checked.
  if (file.kind === "test" && source.isTypeScript) return [];
  const isWanted = (binding: Binding): boolean => isRemovable(source, binding);
  const alone = unusedBindings(context, isWanted).map((binding) => {
    const [first] = binding.declarations;
    const last = binding.declarations.at(-1);
    const fix = is(first, "VariableDeclarator")
      ? removeDeclarator(context, first)
      : removeDeclarations(context, first, last);
    return unlessHostMayUse(context, binding, {
      span: spanOf(first, last),
      message: `\`${binding.name}\` is never ${binding.kind === "class" ? "used" : "called"}`,
      advice: ADVICE,
      fix,
    });
  });
  return [...alone, ...unusedCycles(context, isWanted).map((group) => cycleMatch(context, group, "call"))];
}

function unusedMethods(context: Context): Match[] {
  const methods = privateMembersOf(context.source).filter(({ node }) => is(node, "MethodDefinition"));
  return [...groupBy(methods, ({ owner }) => owner).values()]
    .flatMap((siblings) => closedGroupsOf(siblings.map((method) => ({ parts: [method.node], ...method }))))
    .filter((group) => !group.some((method) => mayBeUsedElsewhere(context, method)))
    .map((group) => {
      const [first] = group as [(typeof group)[number]];
      // Overloads, and a getter with its setter, have one name.
      const names = [...new Set(group.map(({ name }) => `\`${name}\``))];
      const match: Match = {
        span: first.node,
        message:
          names.length > 1
            ? `${listSome(names, LARGEST_CYCLE)} only call each other`
            : `${names[0]} is never called`,
        advice: ADVICE,
        fix: removeTogether(
          context,
          group.map(({ node }) => node),
        ),
      };
      return group.reduce((kept, method) => unlessNeeded(context, method, kept), match);
    });
}

export const unusedFunction: JavaScriptRule = {
  name: "unused-function",
  cat: "tc-14",
  fixes: "code",
  family: "javascript",
  aliases: [...UNUSED_ALIASES, "no-unused-private-class-members", "noUnusedPrivateClassMembers"],
  summary: "A function, class or private method that nothing uses",
  explanation: `The definition is removed with its doc comment, and then so is any code that only it used.
    Calls from itself or from other dead code do not count as uses.

    Exported names are kept, as are names in a string or a JSDoc type, and top-level names that [a page or a
    platform may use](languages.md#javascript-and-typescript).

    TypeScript's \`private\` is not enforced at run time, so such a method is kept if another file reads or
    may compute its name. It is only reported if its class has a base or a decorator, passes \`this\` around,
    or is near code that computes member names.`,
  refactoring: "Remove dead code",
  examples: [
    {
      file: "mask.js",
      before: code`
        function maskPhone(phone) {
          return phone.slice(-4);
        }

        export const maskEmail = (email) => email.replace(/.*@/, "***@");`,
      after: code`
        export const maskEmail = (email) => email.replace(/.*@/, "***@");`,
    },
  ],
  check: (context) => [...unusedDeclarations(context), ...unusedMethods(context)],
};
