import { mayPatchBuiltin, mayWatchWrites } from "../../graph/python/overrides.ts";
import { field, is, type Node } from "../../languages/python/ast.ts";
import { argumentsOf, isPositional } from "../../languages/python/calls.ts";
import { isSpelledOut } from "../../languages/python/named-in-text.ts";
import { removeItem } from "../../languages/python/removal.ts";
import type { PythonSource } from "../../languages/python/source.ts";
import { builtinCalled } from "../../languages/python/values.ts";
import { code, type Match } from "../rule.ts";
import { atEach, type Context, fixOf, mayRunOnPython2, type PythonRule, quoted } from "./shared.ts";

interface Default {
  value: RegExp;
  position: number;
  keyword?: string;
  /** With another number of positional arguments, leaving it out would shift the rest. */
  among: number;
}

const DEFAULTS = new Map<string, Default>([
  ["open", { value: /^(["'])(r|rt|tr)\1$/, position: 1, keyword: "mode", among: 2 }],
  ["enumerate", { value: /^0$/, position: 1, keyword: "start", among: 2 }],
  ["range", { value: /^0$/, position: 0, among: 2 }],
  ["print", { value: /^(""|'')$/, position: 0, among: 1 }],
]);

function needlessIn(source: PythonSource, given: Node[], usual: Default): Node | undefined {
  if (given.some((argument) => is(argument, "list_splat", "dictionary_splat"))) return undefined;
  const named = given.find(
    (argument) => !isPositional(argument) && source.textOf(field(argument, "name")) === usual.keyword,
  );
  const argument =
    named ?? (given.filter(isPositional).length === usual.among ? given[usual.position] : undefined);
  return usual.value.test(source.textOf(named ? field(named, "value") : argument)) ? argument : undefined;
}

function matchAt(context: Context, call: Node): Match | undefined {
  const { source, ask } = context;
  const name = source.textOf(field(call, "function"));
  const usual = DEFAULTS.get(name);
  const given = usual ? argumentsOf(call) : [];
  const argument = usual && needlessIn(source, given, usual);
  if (!argument || !builtinCalled(source, call) || isSpelledOut(call)) return undefined;
  // A file, or a class that stands in for `sys.stdout`, sees the empty string as a write of its own.
  if (name === "print" && (given.length > 1 || ask(mayWatchWrites) || mayRunOnPython2(context)))
    return undefined;
  if (ask(mayPatchBuiltin, name)) return undefined;
  const list = field(call, "arguments") as Node;
  return {
    span: call,
    message: `${quoted(source, argument)} is the default of \`${name}\``,
    advice: "Leave the argument out.",
    fix: fixOf(
      [
        given.length > 1
          ? removeItem(source, argument, given)
          : { start: list.start, end: list.end, text: "()" },
      ],
      { footprint: call },
    ),
  };
}

export const defaultArgument: PythonRule = {
  name: "default-argument",
  cat: "tc-23",
  family: "python",
  fixes: "code",
  aliases: ["UP015", "PIE808", "FURB105"],
  summary: "An argument that repeats a builtin's default",
  explanation: `\`open(path, "r")\`, \`range(0, n)\`, \`enumerate(rows, 0)\` and \`print("")\` do the same
    without that argument.

    The argument is kept if a test patches the built-in, because the mock would see the difference.
    \`print("")\` is kept if a class of the project may stand in for \`sys.stdout\`.`,
  refactoring: "Remove the argument",
  examples: [
    {
      file: "notes.py",
      before: code`
        def read_notes(path):
            with open(path, "r", encoding="utf-8") as notes:
                return notes.read()`,
      after: code`
        def read_notes(path):
            with open(path, encoding="utf-8") as notes:
                return notes.read()`,
    },
  ],
  check: atEach(["call"], matchAt),
};
