import { is, keyName, type Node, type NodeOf } from "../../languages/javascript/ast.ts";
import { patchedMembers } from "../../languages/javascript/patches.ts";
import { scopesOf } from "../../languages/javascript/scopes.ts";
import type { JavaScriptSource } from "../../languages/javascript/source.ts";
import { builtInNameOf, isCollection } from "../../languages/javascript/values.ts";
import { type Replacement, spanOf } from "../../languages/text.ts";
import { code, type Match } from "../rule.ts";
import { atEach, type Context, hasComments, type JavaScriptRule, quoted } from "./support/matching.ts";

function isUnused(source: JavaScriptSource, element: Node | null | undefined): boolean {
  const binding = is(element, "Identifier") ? scopesOf(source).bindingOf(element) : undefined;
  return !element || (binding?.references.length === 0 && !binding.isDynamic);
}

/** The call that gives only one half of each pair, and what speaks against it. */
function halfOf(
  source: JavaScriptSource,
  call: NodeOf<"CallExpression">,
  half: "keys" | "values",
): { replacement: Replacement; doubt: string | undefined } | undefined {
  const { callee } = call;
  if (!is(callee, "MemberExpression") || callee.computed || keyName(callee.property) !== "entries")
    return undefined;
  const replacement = { ...spanOf(callee.property), text: half };
  if (builtInNameOf(source, callee) === "Object.entries")
    return { replacement, doubt: half === "keys" ? "the object's getters would no longer run" : undefined };
  if (call.arguments.length > 0) return undefined;
  if (!isCollection(source, callee.object))
    return { replacement, doubt: `${quoted(source, callee.object)} may have no \`${half}\`` };
  const replaced = ["entries", half].find((method) => patchedMembers(source).keys.has(method));
  return { replacement, doubt: replaced && `the file may replace \`${replaced}\`` };
}

function matchAt({ source }: Context, loop: NodeOf<"ForOfStatement">): Match | undefined {
  // `for await` waits for a value, but not for one inside a pair.
  if (loop.await) return undefined;
  const { left, right } = loop;
  const pattern =
    is(left, "VariableDeclaration") && left.kind !== "var" ? left.declarations[0]?.id : undefined;
  if (!is(pattern, "ArrayPattern") || !is(right, "CallExpression") || pattern.elements.length > 2)
    return undefined;
  const [key, value] = pattern.elements;
  const kept = isUnused(source, key) ? value : key;
  if (
    !is(kept, "Identifier", "ObjectPattern", "ArrayPattern") ||
    !isUnused(source, kept === key ? value : key)
  )
    return undefined;
  const half = kept === key ? "keys" : "values";
  const simpler = halfOf(source, right, half);
  if (!simpler || isUnused(source, kept) || hasComments(source, pattern)) return undefined;
  const gap = (at: number): string => (/\s/.test(source.text.charAt(at)) ? "" : " ");
  const text = gap(pattern.start - 1) + source.textOf(kept) + gap(pattern.end);
  return {
    span: spanOf(left, right),
    message: `The loop uses only the ${half} of ${quoted(source, right)}`,
    advice: `Loop over the \`${half}\`.`,
    fix: { replacements: [{ ...spanOf(pattern), text }, simpler.replacement], doubt: simpler.doubt },
  };
}

export const unusedLoopVariable: JavaScriptRule = {
  name: "unused-loop-variable",
  cat: "tc-23",
  fixes: "code",
  family: "javascript",
  summary: "A loop over pairs that uses only one half",
  explanation: `A loop that needs only half of each entry can use \`values\` or \`keys\`. The fix is proven
    for \`Object.values\`, and for a value that is known to be an array, a \`Map\` or a \`Set\`. It is
    unproven for \`Object.keys\`, which does not run getters.`,
  refactoring: "Loop over what is used",
  examples: [
    {
      file: "accounts.js",
      before: code`
        export function closeAll(accounts) {
          for (const [id, account] of Object.entries(accounts)) account.close();
        }`,
      after: code`
        export function closeAll(accounts) {
          for (const account of Object.values(accounts)) account.close();
        }`,
    },
  ],
  check: atEach(["ForOfStatement"], matchAt),
};
