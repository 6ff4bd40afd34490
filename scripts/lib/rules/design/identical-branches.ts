import { isTypedDoc } from "../../languages/directives.ts";
import type { ByFamily } from "../../languages/language.ts";
import { constructAround } from "../../languages/outline.ts";
import { forFamilyOf } from "../../languages/registry.ts";
import type { Source } from "../../languages/source.ts";
import type { Choice } from "../../languages/symbols.ts";
import { overlapping, type Span, spanOf } from "../../languages/text.ts";
import { dropJavaScriptTest } from "../javascript/support/pointless-test.ts";
import { dropPythonTest } from "../python/pointless-test.ts";
import { code, type Fix, type Rule, type RuleContext } from "../rule.ts";
import { quoted, textOf } from "./support/routines.ts";

/** The first name in the test of an `if`. */
const SUBJECT = /^if\W+(?:not\W+)?([\w$]+)/;
/** A limit with the same result on both sides names no case. */
const SETS_A_LIMIT = /^[\w$.]+ [<>]=? -?\d[\w.]*$/;
/** TypeScript picks an overload in each branch by such a test. */
const NARROWS_A_TYPE = /\b(typeof|instanceof|in|is[A-Z]\w*)\b/;

interface Fixer {
  dropTest(context: RuleContext, choice: Choice): Fix | undefined;
}

const FIXERS: ByFamily<Fixer> = {
  javascript: { dropTest: dropJavaScriptTest },
  python: { dropTest: dropPythonTest },
};

const mayBeTypeChecked = ({ path, comments }: Source): boolean =>
  /\.[cm]?tsx?$/.test(path) || comments.some(isTypedDoc);

/** Its lines without their common margin, since in Python the rest of the indentation matters. */
function shapeOf(source: Source, span: Span): string {
  const margin = source.lines.indentOf(source.lines.lineAt(span.start));
  return textOf(source, span).replaceAll(`\n${margin}`, "\n").replace(/;$/, "");
}

function isPointless(source: Source, choice: Choice): boolean {
  const { test, branch, otherwise } = choice;
  if (!otherwise || source.text[branch.start] !== source.text[otherwise.start]) return false;
  if (shapeOf(source, branch) !== shapeOf(source, otherwise)) return false;
  if (mayBeTypeChecked(source) && NARROWS_A_TYPE.test(textOf(source, test))) return false;
  if (overlapping(source.comments, source.lines.around(spanOf(choice, otherwise))).length > 0) return false;
  if (SETS_A_LIMIT.test(textOf(source, test))) return true;
  // The last of a row of cases may spell out one that the default happens to cover.
  const construct = constructAround(source.outline(), test);
  const { parent } = construct;
  const previous = parent?.children[parent.children.indexOf(construct) - 1];
  const subjectAt = (start: number): string | undefined =>
    SUBJECT.exec(source.text.slice(start, choice.end))?.[1];
  const followsCases =
    otherwise.start >= choice.end &&
    previous?.kind === "if" &&
    subjectAt(previous.start) === subjectAt(choice.start);
  return (
    !followsCases &&
    !/^(elif|else if)\b|\belse if\b/.test(source.lines.textOf(source.lines.lineAt(choice.start)).trim())
  );
}

export const identicalBranches: Rule = {
  name: "identical-branches",
  cat: "tc-16",
  fixes: "code",
  aliases: ["no-all-duplicated-branches", "RUF034"],
  summary: "A branch that does the same as its `else`",
  explanation: `Either the condition is needless, or one branch was copied and never changed. The rule also
    covers conditional expressions, and an early return that the rest of the block repeats.

    The condition is removed if it only reads variables; in Python, that [relies on an
    assumption](proofs.md#built-in-fixes). The fix is unproven if it reads a property, and there is no fix if
    it has a call.

    The rule ignores branches with comments, the last in a series of cases, and conditions that narrow a
    TypeScript type.`,
  refactoring: "Remove the condition",
  examples: [
    {
      file: "postage.js",
      before: code`
        export function postage(parcel, isExpress) {
          if (isExpress) {
            return parcel.weight * 2;
          }
          return parcel.weight * 2;
        }`,
      after: code`
        export function postage(parcel, isExpress) {
          return parcel.weight * 2;
        }`,
    },
  ],
  check: (context) =>
    context.source
      .symbols()
      .choices.filter((choice) => isPointless(context.source, choice))
      .map((choice) => ({
        span: spanOf(choice, choice.otherwise),
        message: `The same code runs whether or not ${quoted(context.source, choice.test)} holds`,
        advice: "Correct the branch that should differ, or keep one and drop the test.",
        fix: forFamilyOf(context.source.path, FIXERS)?.dropTest(context, choice),
      })),
};
