import { contentOf } from "../../graph/clones/shapes.ts";
import { constructAround } from "../../languages/outline.ts";
import type { Source } from "../../languages/source.ts";
import { type Token, tokensOf } from "../../languages/tokens.ts";
import { groupBy, memoize } from "../../system/collections.ts";
import { clip } from "../../system/words.ts";
import { code, type Rule } from "../rule.ts";
import { CATEGORY } from "../traits.ts";
import { repeatedExpressions } from "./repeated-expression.ts";
import { isAdded } from "./support/added.ts";
import { changedFilesWith, citePlaces, relatedTo } from "./support/change.ts";
import { newCopyFirst } from "./support/copies.ts";
import { Coverage } from "./support/coverage.ts";
import { repeatedRuns } from "./support/runs.ts";

/** `duplicate-data` has the longer ones. */
const LENGTH = { least: 10, ofAPair: 40, most: 99 };
const MOST_COPIES = 8;
const MOST_NOTES = 3;
const SHOWN_LENGTH = 50;
/** A single word is a key or a tag, and is its own best name. */
const IS_PHRASE_OR_PATH = /\p{L}{2}.*[ ./].*\p{L}{2}/u;
/** Utility classes, such as `px-4 py-2 text-sm`, are repeated by design. */
const IS_CLASS_LIST = /^[a-z][^A-Z,]*?\w-\w[^ A-Z]* [^A-Z,]*?\w-\w[^A-Z]*$/;
/** Modules, and attributes of markup. */
const NAMES_NO_VALUE = /(require\(|import\(|\b(class|className|d|viewBox|xmlns)=\{?)$/;

const stringsOf = memoize((source: Source) =>
  groupBy(
    tokensOf(source).filter(
      ({ kind, text }) => kind === "literal" && text.length >= LENGTH.least && /^\w{0,2}["'`}]/.test(text),
    ),
    contentOf,
  ),
);

function isValue(source: Source, token: Token): boolean {
  const before = source.text.slice(source.lines.around(token).start, token.start);
  return (
    !/import|docstring/.test(constructAround(source.outline(), token).kind) && !NAMES_NO_VALUE.test(before)
  );
}

/** A short piece of a template is only a turn of phrase. */
const isWhole = ({ text }: Token): boolean => !text.startsWith("}") && !text.endsWith("${");

export const repeatedString: Rule = {
  name: "repeated-string",
  cat: CATEGORY.duplicate,
  onlyInDiff: true,
  aliases: ["no-duplicate-string"],
  summary: "A new message or path that is spelled out several times",
  explanation: `When one copy of a message or a path is corrected, the others are forgotten. The rule finds a string of ${LENGTH.ofAPair} characters
    that the changed files have twice, and a shorter one that a diff adds to a file three times. It ignores single words, class names in
    markup, and strings in code that is already reported as a copy. A file gets at most ${MOST_NOTES} findings.`,
  refactoring: "Extract constant",
  examples: [
    {
      file: "settings.py",
      was: "def paths(home, project):\n    pass\n",
      before: code`
        def paths(home, project):
            if not project:
                return [home / "notes-config.json"]
            return [home / "notes-config.json", project / "notes-config.json"]`,
    },
  ],
  check(context) {
    const { source } = context;
    const repeats = [...stringsOf(source)].flatMap(([content, tokens]) => {
      const fresh = tokens.filter((token) => isAdded(context, token));
      if (
        fresh.length === 0 ||
        content.length > LENGTH.most ||
        !IS_PHRASE_OR_PATH.test(content) ||
        IS_CLASS_LIST.test(content)
      )
        return [];
      const isLong = content.length >= LENGTH.ofAPair;
      if (!isLong && (fresh.length < 3 || content.length < LENGTH.least || !fresh.every(isWhole))) return [];
      const copies = [source, ...changedFilesWith(context, content)].flatMap((file) =>
        (file === source ? newCopyFirst(context, tokens) : (stringsOf(file).get(content) ?? []))
          .filter((token) => isValue(file, token))
          .map((span) => ({ source: file, span })),
      );
      const [first, ...others] = copies;
      const isRepeated = first?.source === source && others.length > 0 && copies.length <= MOST_COPIES;
      return isRepeated ? { content, first, others } : [];
    });
    if (repeats.length === 0) return [];
    const taken = new Coverage(source.text, [
      ...repeatedRuns(context).covered,
      ...repeatedExpressions(context).flatMap(({ copies }) => copies),
    ]);
    return repeats
      .filter(({ first }) => taken.isFree(first.span))
      .sort((a, b) => b.content.length * b.others.length - a.content.length * a.others.length)
      .slice(0, MOST_NOTES)
      .map(({ content, first, others }) => ({
        span: first.span,
        related: relatedTo(others),
        message: `The string \`${clip(content, SHOWN_LENGTH).replaceAll("`", "'")}\` is also at ${citePlaces(context, others)}`,
        advice: "Keep it in one constant, or in one function with the code around it.",
      }));
  },
};
