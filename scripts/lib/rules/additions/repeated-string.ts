import { contentOf } from "../../graph/clones/shapes.ts";
import { constructAround } from "../../languages/outline.ts";
import type { Source } from "../../languages/source.ts";
import { type Token, tokensOf } from "../../languages/tokens.ts";
import { groupBy, memoize } from "../../system/collections.ts";
import { clip } from "../../system/words.ts";
import { duplicateData } from "../common/duplicate-data.ts";
import { code, type Rule, type RuleContext } from "../rule.ts";
import { CATEGORY } from "../traits.ts";
import { repeatedExpressions } from "./repeated-expression.ts";
import { isAdded } from "./support/added.ts";
import { changedFilesWith, citePlaces, isNewThere, isToldEarlier, relatedTo } from "./support/change.ts";
import { newCopyFirst } from "./support/copies.ts";
import { Coverage } from "./support/coverage.ts";
import { repeatedRuns } from "./support/runs.ts";

/** `duplicate-data` has the longer ones. */
const LENGTH = { least: 10, ofAPair: 40, most: 99 };
const MOST_COPIES = 8;
const MOST_NOTES = 2;
const SHOWN_LENGTH = 50;
/** A single word is a key or a tag, and is its own best name. */
const IS_PHRASE_OR_PATH = /\p{L}{2}.*[ ./].*\p{L}{2}/u;
/** Utility classes, such as `px-4 py-2 text-sm`, are repeated by design. */
const IS_CLASS_LIST = /^[a-z][^A-Z,]*?\w-\w[^ A-Z]* [^A-Z,]*?\w-\w[^A-Z]*$/;
/** Modules, and attributes of markup. */
const NAMES_NO_VALUE = /(require\(|import\(|\bfrom |\b(class|className|d|viewBox|xmlns)=\{?)$/;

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

function repeatOf(context: RuleContext, content: string, tokens: readonly Token[]) {
  const { source } = context;
  const fresh = tokens.filter((token) => isAdded(context, token));
  if (fresh.length === 0 || content.length < LENGTH.least || content.length > LENGTH.most) return undefined;
  if (content.length < LENGTH.ofAPair && (fresh.length < 3 || !fresh.every(isWhole))) return undefined;
  if (!IS_PHRASE_OR_PATH.test(content) || IS_CLASS_LIST.test(content)) return undefined;
  const [first, ...here] = newCopyFirst(
    context,
    tokens.filter((token) => isValue(source, token)),
  );
  if (content.length < LENGTH.ofAPair && here.length < 2) return undefined;
  const elsewhere = changedFilesWith(context, content)
    .flatMap((other) => (stringsOf(other).get(content) ?? []).map((span) => ({ source: other, span })))
    .filter((copy) => isValue(copy.source, copy.span) && isNewThere(context, copy));
  const others = [...here.map((span) => ({ source, span })), ...elsewhere];
  const isRepeated = first && others.length > 0 && others.length < MOST_COPIES;
  return isRepeated && !isToldEarlier(context, elsewhere) ? { content, first, others } : undefined;
}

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
    const repeats = [...stringsOf(source)].flatMap(
      ([content, tokens]) => repeatOf(context, content, tokens) ?? [],
    );
    if (repeats.length === 0) return [];
    const taken = new Coverage(source.text, [
      ...repeatedRuns(context).covered,
      ...repeatedExpressions(context).flatMap(({ copies }) => copies),
      ...duplicateData.check(context).map(({ span }) => span),
    ]);
    return repeats
      .sort((a, b) => b.content.length * b.others.length - a.content.length * a.others.length)
      .flatMap(({ content, first, others }) => {
        if (!taken.isFree(first)) return [];
        // A long message comes in pieces, and one finding is enough for them all.
        taken.add(
          [constructAround(source.outline(), first)].filter(
            ({ kind }) => kind !== "file" && kind !== "function",
          ),
        );
        return {
          span: first,
          related: relatedTo(others),
          message: `The string \`${clip(content, SHOWN_LENGTH).replaceAll("`", "'")}\` is also at ${citePlaces(context, others)}`,
          advice: "Keep it in one constant, or in one function with the code around it.",
        };
      })
      .slice(0, MOST_NOTES);
  },
};
