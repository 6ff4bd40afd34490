import { type Idiom, matchIdioms } from "../additions/support/idioms.ts";
import { code } from "../rule.ts";
import type { PythonRule } from "./shared.ts";

const IDIOMS: Idiom[] = [
  [/(NAME) if \1 >=? ([\w.]+) else \2/, "Write `max($1, $2)`."],
  [/(NAME) if \1 <=? ([\w.]+) else \2/, "Write `min($1, $2)`."],
  [/(NAME)\.(\w+) if hasattr\(\1, ["']\2["']\) else /, 'Use `getattr($1, "$2", default)`.'],
  [/hasattr\((NAME), ["'](\w+)["']\) and \1\.\2(?=:| and | is not None)/, 'Use `getattr($1, "$2", None)`.'],
  [/(NAME)\[([^\]\n]{1,40})\] if \2 in \1 else /, "Use `$1.get($2, default)`."],
  [/if ([\w."']+) in (NAME) and \2\[\1\]:/, "Write `if $2.get($1):`."],
  [
    /(?<=^( *))if ([\w."']+) not in (NAME):\s+\3\[\2\] = (?:\[\]|\{\}|set\(\)|0)(?=\r?\n\1\3\[)/,
    "Use `$3.setdefault`, or a `defaultdict`.",
  ],
  [
    /(?<=^( *))if ([\w."']+) not in (NAME):\s+\3\[\2\] = [\w."']+$(?!\s*\n\1(?: |el))/,
    "Use `$3.setdefault`.",
  ],
  [/\{(\w+): (None|True|False|0) for \1 in (NAME)\}/, "Write `dict.fromkeys($3, $2)`."],
  [/\[(\w+) for \1 in (NAME(?:\(\))?)\]/, "Write `list($2)`."],
  [
    /(\w+) = None\s+for (\w+) in [^\n]+:\s+if [^\n]+:\s+\1 = \2\s+break\b/,
    "Find `$1` with `next` and a generator.",
  ],
  [/for (\w+) in range\(len\((NAME)\)\):\s+\w+ = \2\[\1\]$/, "Loop over `enumerate($2)`."],
  [
    /\b(any|all|sum|min|max|sorted)\(\[[^\][\n]+ for [^\][\n]+\]\)/,
    "`$1` takes a generator, so drop the square brackets.",
  ],
  [/(?<=^ *)(NAME) = \1 ([-+*]) \w+$/, "Use `$2=`, unless `$1` is a list that others share."],
  [/(NAME) if isinstance\(\1, str\) else str\(\1\)/, "`str` returns a string as it is, so write `str($1)`."],
  [
    /(?<=^( *))(\w+) = (?:dict\([^\n=]+\)|NAME\.copy\(\))\r?\n\1\2\.update\([^\n=]+\)$/,
    "Build `$2` in one expression, as `{**first, **second}`.",
  ],
  [
    /(?<=^( *))(\w+) = \{\}(?:\r?\n *(?:#.*)?)*\r?\n\1(?:if (NAME):\s+\2\.update\(\3\)|\2\.update\(NAME\))$(?!\s*\n\1(?: |el))/,
    "Start `$2` as a copy, with `dict`.",
  ],
  [
    /(?<=^( *))if (NAME) != (NAME):\s+\2 = \3$(?!\s*\n\1(?: |el))/,
    "`$2` ends up equal to `$3` either way, so drop the test.",
  ],
  [
    /(?=if isinstance)(?<=^ *except .+ as (\w+):(?:\r?\n *#.*)*\r?\n *)if isinstance\(\1, (NAME)\):\s+raise(?: \1)?$/,
    "Put `except $2: raise` before this handler, and drop the test.",
  ],
  [
    /(?<=\b(?:if|elif|while|and|or) )len\((NAME)\) (?:> 0|== 0|!= 0)(?=:(?!\s+for \w+ in \1:)| and | or | else )/,
    "An empty collection is false, so test `$1` itself.",
  ],
  [
    /["'][^"'\n]+["'] in (NAME(?:\(\))?)(?:\s+or ["'][^"'\n]+["'] in \1){2,}/,
    "Write `any(option in $1 for option in (…))`.",
  ],
  [/try:\s+(NAME)\.relative_to\([\w.]+\)\s+(?:return True\s+)?except ValueError/, "Ask `$1.is_relative_to`."],
  [
    /(?<=^( *))if len\((NAME)\) > 0:\s+for \w+ in \2:(?=(?:\r?\n\1 {5}.*)+(?![^\r\n])(?!\s*\n\1(?: |el)))/,
    "A loop over nothing does nothing, so drop the test.",
  ],
  [/(?<=^( *))sys\.exit\(\w*\)\r?\n\1return\b/, "Nothing runs after `sys.exit`, so drop the `return`."],
];

export const longWayRound: PythonRule = {
  name: "long-way-round",
  cat: "tc-23",
  family: "python",
  onlyInDiff: true,
  summary: "New code that does by hand what the language has built in",
  explanation: `The rule finds handwritten versions of \`max\`, \`min\`, \`getattr\`, \`get\`, \`setdefault\`,
    \`dict.fromkeys\`, \`enumerate\`, \`is_relative_to\`, \`next\`, \`any\` and \`+=\`. It also finds a dictionary that is
    merged in steps, a test that changes nothing, a length that is compared with zero, and an \`isinstance\` that does the work of an \`except\`.
    There is no fix, because the two forms can differ for unusual types.`,
  refactoring: "Use the idiom",
  examples: [
    {
      file: "rows.py",
      was: "def changed(result):\n    pass\n",
      before: code`
        def changed(result):
            return result.rowcount if result.rowcount > 0 else 0`,
    },
  ],
  check: (context) => matchIdioms(context, IDIOMS),
};
