import { mayPatchBuiltin } from "../../graph/python/overrides.ts";
import { field, is, type Node } from "../../languages/python/ast.ts";
import { argumentsOf, isPositional, methodCalled } from "../../languages/python/calls.ts";
import { comesFrom } from "../../languages/python/dictionaries.ts";
import { isSpelledOut } from "../../languages/python/named-in-text.ts";
import { removeItem } from "../../languages/python/removal.ts";
import { code, type Match } from "../rule.ts";
import { atEach, type Context, doubtAboutDictionary, fixOf, type PythonRule, quoted } from "./shared.ts";

function matchAt({ source, ask }: Context, call: Node): Match | undefined {
  const given = argumentsOf(call);
  const [key, fallback, extra] = given;
  if (!fallback || !is(fallback, "none") || extra || !isPositional(key) || isSpelledOut(call))
    return undefined;
  const { receiver, method } = methodCalled(source, call) ?? {};
  const isEnvironment = receiver && method === "getenv" && comesFrom(source, receiver, "os");
  if (!receiver || (method !== "get" && !isEnvironment)) return undefined;
  // A test's stand-in for `os.getenv` or `os.environ.get` sees the arguments.
  const patchable = isEnvironment ? ["getenv"] : ["environ", "get"];
  if (comesFrom(source, receiver, "os") && patchable.some((name) => ask(mayPatchBuiltin, name)))
    return undefined;
  return {
    span: call,
    message: `${quoted(source, field(call, "function"))} gives \`None\` for a missing key anyway`,
    advice: "Leave out the `None`.",
    fix: fixOf([removeItem(source, fallback, given)], {
      doubt: isEnvironment ? undefined : doubtAboutDictionary(source, receiver),
    }),
  };
}

export const needlessFallback: PythonRule = {
  name: "needless-fallback",
  cat: "tc-16",
  family: "python",
  fixes: "code",
  aliases: ["SIM910", "SIM"],
  summary: "A fallback that changes nothing",
  explanation: `\`get\` and \`os.getenv\` already default to \`None\`. The fix is unproven unless the object
    is known to be a \`dict\`, because other classes have a \`get\` with other defaults.`,
  refactoring: "Remove the fallback",
  examples: [
    {
      file: "options.py",
      before: code`
        def connect(**options):
            return dial(options.get("proxy", None))`,
      after: code`
        def connect(**options):
            return dial(options.get("proxy"))`,
    },
  ],
  check: atEach(["call"], matchAt),
};
