import { functionAround } from "../../languages/outline.ts";
import type { Source } from "../../languages/source.ts";
import type { Variable } from "../../languages/symbols.ts";
import { overlapping } from "../../languages/text.ts";
import { listSome } from "../../system/words.ts";
import { Vocabulary, wordsOf } from "../comments/vocabulary.ts";
import { textOf } from "../design/support/routines.ts";
import { code, type Rule } from "../rule.ts";
import { CATEGORY } from "../traits.ts";
import { citeLines, isAdded, oneMatchFor } from "./support/added.ts";

const SAYS_NOTHING = /^(obj|object|tmp|temp|val|value|res|result|data|instance|\w\w?)$/;
const WIDEST_LINE = 80;

function isNeedless(
  source: Source,
  { kind, isTopLevel, initial, type, uses, name, head }: Variable,
): boolean {
  const [use, another] = uses;
  const isPlainLocal = kind === "variable" && !isTopLevel && !type;
  if (!isPlainLocal || !initial?.use || !use || another) return false;
  // A name that is passed or compared labels its value. One that is only read from labels nothing.
  if (use.members.length === 0) return false;
  const { lines } = source;
  const [line, value] = [lines.lineAt(head.start), textOf(source, initial)];
  const [outline, usedAt] = [source.outline(), lines.lineAt(use.start)];
  if (/\bawait\b|\n/.test(value) || usedAt !== line + 1 || use.action === "write" || use.action === "update")
    return false;
  const next = lines.textOf(usedAt);
  // `needless-temp` has one that is only returned, and `pure-alias` a second name.
  if (/^\s*return \w+;?\s*$/.test(next) || /^\w+$/.test(value)) return false;
  if (next.length - name.length + value.length > WIDEST_LINE) return false;
  if (overlapping(source.comments, lines.spanOf(line, usedAt)).length > 0) return false;
  const isRepeated = /\b(for|while)\b/.test(next);
  if (isRepeated || functionAround(outline, use) !== functionAround(outline, head)) return false;
  const said = new Vocabulary([value]);
  return wordsOf(name).every((word) => said.hasExactly(word) || SAYS_NOTHING.test(word));
}

export const singleUseVariable: Rule = {
  name: "single-use-variable",
  cat: CATEGORY.ceremony,
  onlyInDiff: true,
  summary: "New variables that only carry a value to the next line",
  explanation: `A variable is worth its line if it explains a value. The rule finds one that is used once, for
    a member on the next line, and whose name only repeats words from its value. It ignores one that has a
    type or a comment, is awaited, or would make a line of over ${WIDEST_LINE} characters. A file gets one
    finding. There is no fix, because inlining can change the order of evaluation.`,
  refactoring: "Inline variable",
  examples: [
    {
      file: "links.js",
      was: "export function hostOf() {}\n",
      before: code`
        export function hostOf(link) {
          const urlObj = new URL(link);
          return urlObj.hostname;
        }`,
    },
  ],
  check(context) {
    const { source } = context;
    const needless = source
      .symbols()
      .variables.filter((one) => isAdded(context, one.head) && isNeedless(source, one));
    const heads = needless.map(({ head }) => head);
    return oneMatchFor(context, CATEGORY.ceremony, heads, () => {
      const names = [...new Set(needless.map(({ name }) => `\`${name}\``))];
      return {
        message: `${listSome(names)} only ${names.length > 1 ? "carry" : "carries"} a value to the next line, on ${citeLines(context, heads)}`,
        advice: "Write the value where it is used.",
      };
    });
  },
};
