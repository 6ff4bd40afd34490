import { is, type Node, withParentheses } from "../../languages/python/ast.ts";
import { isPlainString } from "../../languages/python/calls.ts";
import { isSpelledOut } from "../../languages/python/named-in-text.ts";
import type { Replacement } from "../../languages/text.ts";
import { code, type Match } from "../rule.ts";
import { atEach, type Context, fixOf, type PythonRule, quoted } from "./shared.ts";

const F_PREFIX = /^(r?)f(r?)(?=["'])/i;
/** A backslash changes what the brace after it means, and `\N{…}` has braces of its own. */
const ESCAPED_BRACE = /\\N?[{}]/;

function matchAt({ source }: Context, node: Node): Match | undefined {
  if (is(node.parent, "concatenated_string")) return undefined;
  const parts = is(node, "string") ? [node] : node.children;
  const marked = parts.filter((part) => F_PREFIX.test(source.text.slice(part.start, part.start + 3)));
  if (marked.length === 0 || !parts.every(isPlainString) || isSpelledOut(node)) return undefined;
  const text = source.textOf(node);
  if (ESCAPED_BRACE.test(text)) return undefined;
  if (marked.some((part) => /[{}]/.test(source.textOf(part).replace(/\{\{|\}\}/g, "")))) return undefined;
  // Alone in a statement, a plain string may be a docstring.
  if (is(withParentheses(node).parent, "expression_statement")) return undefined;
  const plain = (part: Node): Replacement => ({
    start: part.start,
    end: part.end,
    text: source
      .textOf(part)
      .replace(F_PREFIX, "$1$2")
      .replace(/([{}])\1/g, "$1"),
  });
  // In `""f"a"`, only the prefix keeps three quotes apart.
  if (marked.some(({ start }) => /["']/.test(source.text.charAt(start - 1)))) return undefined;
  return {
    span: node,
    message: `${quoted(source, node)} has no placeholder`,
    advice: "Drop the `f`, or add the placeholder that was meant.",
    fix: fixOf(marked.map(plain), { footprint: node }),
  };
}

export const bareFString: PythonRule = {
  name: "bare-f-string",
  cat: "tc-23",
  family: "python",
  fixes: "code",
  aliases: ["F541", "F", "W1309", "f-string-without-interpolation"],
  summary: "An f-string with no placeholder",
  explanation: `The \`f\` makes the reader look for a placeholder that is not there. The fix also turns
    doubled braces into single ones.

    The prefix is kept if another part of the same string has placeholders, or the string would become a
    docstring.`,
  refactoring: "Use a plain string",
  examples: [
    {
      file: "migrate.py",
      before: code`
        print(f"Migration started")`,
      after: code`
        print("Migration started")`,
    },
  ],
  check: atEach(["string", "concatenated_string"], matchAt),
};
