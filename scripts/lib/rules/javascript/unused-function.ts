import { is, neighbourOf } from "../../languages/javascript/ast.ts";
import type { Binding } from "../../languages/javascript/bindings.ts";
import { isPure } from "../../languages/javascript/purity.ts";
import { scopesOf } from "../../languages/javascript/scopes.ts";
import type { JavaScriptSource } from "../../languages/javascript/source.ts";
import { contains, spanOf } from "../../languages/text.ts";
import { groupBy } from "../../system/collections.ts";
import { code, type Match } from "../rule.ts";
import type { Context, JavaScriptRule } from "./support/matching.ts";
import { removeDeclarations } from "./support/removal.ts";
import {
  cycleMatch,
  definesFunction,
  removeDeclarator,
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

/** Only a `#name` is really private: TypeScript's `private` is erased, and a computed key can reach past it. */
function unusedMethods(context: Context): Match[] {
  const { source } = context;
  const uses = groupBy(source.nodes("PrivateIdentifier"), ({ name }) => name);
  return source.nodes("MethodDefinition").flatMap((method) => {
    const { key } = method;
    if (!is(key, "PrivateIdentifier") || !uses.get(key.name)?.every((use) => contains(method, use)))
      return [];
    if (method.decorators.length > 0 || scopesOf(source).scopeAt(method).isDynamic) return [];
    return {
      span: method,
      message: `\`#${key.name}\` is never called`,
      advice: ADVICE,
      fix: removeDeclarations(context, method),
    };
  });
}

export const unusedFunction: JavaScriptRule = {
  name: "unused-function",
  cat: "tc-14",
  fixes: "code",
  family: "javascript",
  aliases: [...UNUSED_ALIASES, "no-unused-private-class-members", "noUnusedPrivateClassMembers"],
  summary: "A function, class or `#private` method that nothing uses",
  explanation: `It goes with its doc comment, and then so does whatever only it used. Calls from itself, or from functions just as dead, are no use.

    Exported names stay, as do names that a string or a JSDoc type mentions. So do top-level names that a page,
    a template or a host may use, as in a script, or in a file that exports nothing and starts none of its functions.`,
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
