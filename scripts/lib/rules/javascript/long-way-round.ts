import { type Idiom, matchIdioms } from "../additions/support/idioms.ts";
import { code } from "../rule.ts";
import { impliedCheck } from "./implied-check.ts";
import type { JavaScriptRule } from "./support/matching.ts";
import { allowsNullishOperators } from "./support/syntax.ts";

const IDIOMS: Idiom[] = [
  [/(NAME) >=? ([\w.]+) \? \1 : \2/, "Write `Math.max($1, $2)`."],
  [/(NAME) <=? ([\w.]+) \? \1 : \2/, "Write `Math.min($1, $2)`."],
  [/(NAME)\.indexOf\(([^(),\n]+)\) (?:[!=]==? -1|>= 0|> -1|< 0)/, "Use `$1.includes($2)`."],
  [/\.filter\((?:[^()\n]|\([^()\n]*\))+\)\.length (?:> 0|[!=]== 0)/, "Use `some`."],
  [/\.filter\((?:[^()\n]|\([^()\n]*\))+\)\[0\]/, "Use `find`."],
  [
    /(NAME) === ["'][^"'\n]*["'](?:\s+\|\|\s+\1 === ["'][^"'\n]*["']){2,}/,
    "Put the options in a list, and ask whether it `includes` `$1`.",
  ],
  [/(NAME) !== (?:undefined|null) && \1 !== (?:undefined|null)\s+\? \1\s+:/, "Use `$1 ?? …`."],
  [
    /let (\w+)\b[^\n]*\s+for \(const (\w+) of [^\n]+\{\s+if \((?![^\n]*await)[^\n]+\{\s+\1 = \2;\s+break;/,
    "Get `$1` with `find`.",
  ],
  [
    /typeof (NAME) === ["']string["']\s+\? \1\s+: String\(\1( (?:\|\||\?\?) (?:""|''))?\)/,
    "`String` returns a string as it is, so write `String($1$2)`.",
  ],
  [
    /(?<=^[ \t]*)const \w+ = (?!this\b)(NAME)\.\w+;?(?:\r?\n[ \t]*const \w+ = \1\.\w+;?$){2,}/,
    "Destructure `$1`.",
  ],
  // `needless-ternary` has those whose default fits on a line.
  [/(?<=[=:(] ?|return )(NAME)\s+\? \1\s+: [{[]$/, "Write `$1 || …`."],
  [
    /\[(["'][^"',\n]*["']|NAME)\](?<![\w)\]]\[[^[]*)\.includes\((?:[^()\n]|\(\))+\)/,
    "The list has one item, so compare with `$1`.",
  ],
  [
    /(NAME) && \1 (?:> \d|>= [1-9])[\d.]*/,
    "Only a truthy `$1` passes the comparison, so drop the first test.",
  ],
  [
    /(NAME)\.(includes|startsWith|endsWith)\([^()\n]+\)(?:\s+\|\|\s+\1\.\2\([^()\n]+\)){2,}/,
    "Put the options in a list, and ask whether `some` of them match.",
  ],
  [
    /(?<=^[ \t]*)let (\w+)(?:: [^=;\n]+)?;?\s+(?:const .+\s+)?if \(.{1,50}\) \{(?:\s+\/\/.*)?\s+\1 = [^\n?]{1,50}\s+\} else \{(?:\s+\/\/.*)?\s+\1 = [^\n?]{1,50}\s+\}/,
    "Make `$1` a `const`, with a conditional expression.",
  ],
  [/Object\.assign\(\{\}, (?!\.)/, "Spread the objects into a literal."],
  [/(?<=^\s*)(NAME) = \1 ([-+*]) \w+;/, "Use `$2=`."],
  [
    /(?<=^([ \t]*))process\.exit\(\w*\);?.*\r?\n\1return\b/,
    "Nothing runs after `process.exit`, so drop the `return`.",
  ],
  [
    /\b(null|undefined|true|false) as any\b/,
    "Give the place that takes `$1` a type that allows it, and drop the cast.",
  ],
];

const OPTIONAL_CHAINS: Idiom[] = [
  [/!(NAME) \|\| (?:!\1\.trim\(\)|\1\.trim\(\)(?: === (?:""|'')|\.length === 0))/, "Write `!$1?.trim()`."],
  [/!(NAME) \|\| !\1\.(?!trim\b)([\w.]+)(?=\))/, "Write `!$1?.$2`."],
  [/(?<!!)(NAME) && \1\.length > 0(?=\)| &&| \?)/, "Write `$1?.length`."],
  [
    /(?<!!|typeof )(NAME) && \1\.(?!length\b)([\w.]+(?:\([^()\n]*\))?)(?=\)|;| &&| \|\|| \?|$)/,
    "Write `$1?.$2`.",
  ],
];

export const longWayRound: JavaScriptRule = {
  name: "long-way-round",
  cat: "tc-23",
  family: "javascript",
  onlyInDiff: true,
  summary: "New code that does by hand what the language has built in",
  explanation: `The rule finds handwritten versions of \`Math.max\`, \`Math.min\`, \`includes\`, \`some\`,
    \`find\`, \`??\`, \`?.\`, a spread, destructuring, \`String\` and \`+=\`. It also finds a \`return\` after
    \`process.exit\`, a \`let\` that two short branches assign, a list of one option, a needless test before a
    comparison, and a literal
    that is cast to \`any\`. There is no fix, because the two forms can differ for unusual values.`,
  refactoring: "Use the idiom",
  examples: [
    {
      file: "roles.js",
      was: "export function mayEdit() {}\n",
      before: code`
        export function mayEdit(user) {
          return user.roles.filter((role) => role.canEdit).length > 0;
        }`,
    },
  ],
  check(context) {
    const { source, focus = [] } = context;
    const hasGuard = focus.some((run) => /&&|\|\|/.test(source.textOf(run)));
    return matchIdioms(
      context,
      hasGuard && allowsNullishOperators(context) ? [...IDIOMS, ...OPTIONAL_CHAINS] : IDIOMS,
      [impliedCheck],
    );
  },
};
