import { functionAround } from "../../languages/outline.ts";
import type { Source } from "../../languages/source.ts";
import type { Use, Variable } from "../../languages/symbols.ts";
import { overlapping, type Span } from "../../languages/text.ts";
import { listSome } from "../../system/words.ts";
import { statementAround } from "../clones/siblings.ts";
import { Vocabulary, wordsOf } from "../comments/vocabulary.ts";
import { textOf } from "../design/support/routines.ts";
import { code, type Rule } from "../rule.ts";
import { CATEGORY } from "../traits.ts";
import { citeLines, isAdded, oneMatchFor } from "./support/added.ts";

const SAYS_NOTHING = /^(obj|object|tmp|temp|val|value|res|result|data|instance|\w\w?)$/;
const WIDEST_LINE = 80;

/** Whether a use is in the statement after a declaration, and not in a block of that statement. */
function isInNextStatement(source: Source, head: Span, use: Use): boolean {
  const [own, user] = [statementAround(source, head), statementAround(source, use)];
  const siblings = own.parent?.children ?? [];
  return user.kind !== "loop" && siblings[siblings.indexOf(own) + 1] === user;
}

/** `const root = args.root`, whose name the member already has. */
const copiesMember = ({ name, initial }: Variable, value: string): boolean =>
  initial?.use?.members.at(-1) === name && /^[\w$.]+$/.test(value);

/** `result = save()` and then `if result:`, where the name says less than the call. */
const isOnlyTested = ({ name }: Variable, line: string): boolean =>
  SAYS_NOTHING.test(name) && new RegExp(`^\\s*if \\(?(not |!)?${name}(:|\\) \\{)\\s*$`).test(line);

/** A name that is passed or compared labels its value. One that is only read from labels nothing. */
function isOnlyReadFrom({ lines }: Source, { name, head }: Variable, value: string, use: Use): boolean {
  const usedAt = lines.lineAt(use.start);
  if (use.members.length === 0 || /\bawait\b|\n/.test(value) || usedAt !== lines.lineAt(head.start) + 1)
    return false;
  if (lines.textOf(usedAt).length - name.length + value.length > WIDEST_LINE) return false;
  const said = new Vocabulary([value]);
  return wordsOf(name).every((word) => said.hasExactly(word) || SAYS_NOTHING.test(word));
}

function isNeedless(source: Source, variable: Variable): boolean {
  const { kind, isTopLevel, initial, type, uses, head } = variable;
  const [use, another] = uses;
  const isPlainLocal = kind === "variable" && !isTopLevel && !type;
  if (!isPlainLocal || !initial?.use || !use || another) return false;
  if (use.action === "write" || use.action === "update") return false;
  const { lines } = source;
  const [outline, usedAt, value] = [source.outline(), lines.lineAt(use.start), textOf(source, initial)];
  const next = lines.textOf(usedAt);
  // `needless-temp` has one that is only returned, and `pure-alias` a second name.
  if (/^\s*return \w+;?\s*$/.test(next) || /^\w+$/.test(value)) return false;
  if (overlapping(source.comments, lines.spanOf(lines.lineAt(head.start), usedAt)).length > 0) return false;
  const isRepeated = /\b(for|while)\b/.test(next);
  if (isRepeated || functionAround(outline, use) !== functionAround(outline, head)) return false;
  if (isOnlyReadFrom(source, variable, value, use)) return true;
  // Calling a copied method is not the same as calling it on its object.
  const saysNoMore = (copiesMember(variable, value) && use.action === "read") || isOnlyTested(variable, next);
  return saysNoMore && isInNextStatement(source, head, use);
}

export const singleUseVariable: Rule = {
  name: "single-use-variable",
  cat: CATEGORY.ceremony,
  onlyInDiff: true,
  summary: "New variables that only carry a value to the next line",
  explanation: `A variable is worth its line if it explains a value. The rule finds one that is used once, for
    a member on the next line, and whose name only repeats words from its value. It ignores one that is
    awaited, or would make a line of over ${WIDEST_LINE} characters. It also finds a member that is copied under its own
    name, and a \`result\` that is only tested, if the next statement has the only use.

    A variable with a type or a comment is ignored. A file gets one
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
