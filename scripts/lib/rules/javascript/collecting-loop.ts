import { is, keyName, type NodeOf, neighbourOf } from "../../languages/javascript/ast.ts";
import { scopesOf } from "../../languages/javascript/scopes.ts";
import { code, type Match } from "../rule.ts";
import { stepOf } from "./support/loops.ts";
import { atEach, type Context, type JavaScriptRule } from "./support/matching.ts";

function matchAt({ source }: Context, loop: NodeOf<"ForOfStatement">): Match | undefined {
  const previous = neighbourOf(loop, -1);
  const { id, init } = (is(previous, "VariableDeclaration") && previous.declarations.at(-1)) || {};
  if (!is(id, "Identifier") || !is(init, "ArrayExpression") || init.elements.length > 0) return undefined;
  const step = stepOf(source, loop);
  const call = is(step?.statement, "ExpressionStatement") ? step.statement.expression : undefined;
  if (!is(call, "CallExpression") || !is(call.callee, "MemberExpression")) return undefined;
  const { object, property, computed } = call.callee;
  const [item, other] = call.arguments;
  const uses = scopesOf(source).referencesIn(loop, id.name);
  if (keyName(property, computed) !== "push" || uses.length !== 1 || uses[0]?.identifier !== object)
    return undefined;
  if (!item || other || is(item, "SpreadElement")) return undefined;
  const isUnchanged = source.textOf(loop.left).endsWith(` ${source.textOf(item)}`);
  // One pass that both tests and converts is a reason for a loop.
  if (step?.test && !isUnchanged) return undefined;
  const means = step?.test
    ? "`filter`"
    : `${isUnchanged ? "a spread" : "`map`, or `Array.from` for any iterable"}`;
  return { span: loop, message: `The loop only fills \`${id.name}\``, advice: `Use ${means}.` };
}

export const collectingLoop: JavaScriptRule = {
  name: "collecting-loop",
  cat: "tc-23",
  family: "javascript",
  summary: "A loop that only fills a new collection",
  explanation: `\`map\` or \`filter\` shows at once what the array holds. There is no fix, because \`for…of\`
    accepts any iterable and visits the holes in an array, and those methods do not. The rule ignores a loop
    that awaits, has comments, or both filters and converts.`,
  refactoring: "Replace loop with pipeline",
  examples: [
    {
      file: "users.js",
      before: code`
        export function notify(users) {
          const emails = [];
          for (const user of users) emails.push(user.email);
          send(emails);
        }`,
    },
  ],
  check: atEach(["ForOfStatement"], matchAt),
};
