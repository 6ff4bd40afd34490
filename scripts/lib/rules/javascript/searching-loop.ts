import {
  dottedName,
  is,
  keyName,
  type Node,
  type NodeOf,
  neighbourOf,
} from "../../languages/javascript/ast.ts";
import type { JavaScriptSource } from "../../languages/javascript/source.ts";
import { spanOf } from "../../languages/text.ts";
import { literalPattern } from "../../system/words.ts";
import { code, type Match } from "../rule.ts";
import { stepOf } from "./support/loops.ts";
import { atEach, type JavaScriptRule } from "./support/matching.ts";

const METHODS: Record<string, string> = {
  "true false": "some",
  "false true": "every",
  "item undefined": "find",
  "item null": "find",
};

/** Any other call may give an iterator, which is lazy on purpose and may lack these methods. */
const GIVES_ARRAY = /^(Object\.(keys|values|entries)|Array\.from)$|\.(split|slice|filter|map)$/;

const OTHER_ITERABLE = String.raw`\w*(Set|Map|Iterable|Iterator|Generator)\b`;

/** Whether the file names, declares or uses something of this name as a set, a map or an iterator. */
function mayBeNoArray({ text }: JavaScriptSource, items: Node): boolean {
  const name = is(items, "MemberExpression") ? keyName(items.property, items.computed) : dottedName(items);
  if (name === undefined) return false;
  const word = `(?<![\\w$])${literalPattern(name)}(?![\\w$])`;
  const signs = [
    `${word}(\\??\\.(has\\(|add\\(|size\\b)|\\??: ${OTHER_ITERABLE}| = new ${OTHER_ITERABLE})`,
    `@param \\{${OTHER_ITERABLE}.*\\} ${word}`,
  ];
  return /(Set|Map|Iterable|Iterator|_SET)$/.test(name) || new RegExp(signs.join("|")).test(text);
}

function inLoop(source: JavaScriptSource, loop: NodeOf<"ForOfStatement">): Match | undefined {
  const last = neighbourOf(loop, 1);
  const step = is(last, "ReturnStatement") ? stepOf(source, loop) : undefined;
  if (!step?.test || !is(step.statement, "ReturnStatement") || !is(last, "ReturnStatement")) return undefined;
  if (is(loop.right, "CallExpression") && !GIVES_ARRAY.test(source.textOf(loop.right.callee)))
    return undefined;
  // The last of a series of checks stays like the others.
  if (is(neighbourOf(loop, -1), "ForOfStatement")) return undefined;
  const [found, otherwise] = [step.statement, last].map(({ argument }) =>
    argument ? source.textOf(argument) : "undefined",
  );
  const isItem = source.textOf(loop.left).endsWith(` ${found}`);
  const method = METHODS[`${isItem ? "item" : found} ${otherwise}`];
  return method && !mayBeNoArray(source, loop.right)
    ? {
        span: spanOf(loop, last),
        message: `The loop is a long way to write \`${method}\``,
        advice: `For an array, use \`${method}\`.`,
      }
    : undefined;
}

/** `items.filter(test)[0]` and `items.filter(test).length > 0`. */
function inFilter(source: JavaScriptSource, member: NodeOf<"MemberExpression">): Match | undefined {
  const { object, parent } = member;
  if (!is(object, "CallExpression") || !is(object.callee, "MemberExpression")) return undefined;
  if (keyName(object.callee.property, object.callee.computed) !== "filter") return undefined;
  if (!is(object.arguments[0], "ArrowFunctionExpression", "FunctionExpression")) return undefined;
  const whole: Node = is(parent, "BinaryExpression") && parent.left === member ? parent : member;
  const rest = source.text.slice(object.end, whole.end).replace(/\s/g, "");
  const method = (rest === "[0]" && "find") || (/^\.length(>0|>=1|[=!]==?0)$/.test(rest) && "some");
  if (!method) return undefined;
  return {
    span: whole,
    at: object.callee.property.start,
    message: "`filter` makes a whole array to look for one item",
    advice: `Use \`${method}\`.`,
  };
}

export const searchingLoop: JavaScriptRule = {
  name: "searching-loop",
  cat: "tc-23",
  family: "javascript",
  aliases: ["prefer-array-some", "prefer-array-find", "prefer-find"],
  summary: "A loop that only looks for an item",
  explanation: `\`some\`, \`every\` and \`find\` say what a search is for. The rule reports loops that could
    use them, and a \`filter\` whose result is only counted or indexed. It ignores a loop over what the file
    treats as a set, a map or an iterator. There is no fix, because a loop
    accepts any iterable, and \`filter\` also tests the items after the first match.`,
  refactoring: "Replace loop with pipeline",
  examples: [
    {
      file: "words.js",
      before: code`
        export function hasWord(text, words) {
          for (const word of words) {
            if (text.includes(word)) return true;
          }
          return false;
        }`,
    },
  ],
  check: atEach(["ForOfStatement", "CallExpression"], ({ source }, node) => {
    if (is(node, "ForOfStatement")) return inLoop(source, node);
    return is(node.parent, "MemberExpression") && node.parent.object === node
      ? inFilter(source, node.parent)
      : undefined;
  }),
};
