import { linesMentioning } from "../../graph/mentions.ts";
import { routineAround } from "../../languages/symbols.ts";
import { listSome } from "../../system/words.ts";
import { wordsOf } from "../comments/vocabulary.ts";
import { code, type Rule, type RuleContext } from "../rule.ts";
import { asWord, type Rename, renamesIn } from "./support/renames.ts";

const TELLS_HISTORY = /\b(renamed|formerly|previously|was called|deprecated)\b/i;
const CHANGELOG = /(^|\/)(change(s|log)|history|news|releases?|migrat\w+|\.changeset)\b/i;

interface Place {
  file: string;
  line: number;
}

/** A plain word such as `total` may be prose or another thing's name, so only a use that now has no definition counts. */
function leftInFile({ source }: RuleContext, { from, head }: Rename): Place[] {
  const { lines, path: file } = source;
  const symbols = source.symbols();
  const dangling = symbols.uses
    .filter(({ root, variable }) => root === from && !variable)
    .map(({ start }) => lines.lineAt(start));
  if (wordsOf(from).length < 2) return dangling.map((line) => ({ file, line }));

  const isLocal = symbols.variables.some((variable) => variable.head === head && !variable.isTopLevel);
  const owner = isLocal ? routineAround(symbols, head) : undefined;
  const [first, last] = owner ? [lines.lineAt(owner.start), lines.lastLineOf(owner)] : [1, lines.count];
  // Beside a local, a key or a member of the same name is another thing.
  const mention = isLocal ? new RegExp(`(?<!\\.)${asWord(from).source}(?!\\s*[:=])`) : asWord(from);
  return Array.from({ length: last - first + 1 }, (_, index) => first + index)
    .filter((line) => mention.test(lines.textOf(line)) && !TELLS_HISTORY.test(lines.textOf(line)))
    .map((line) => ({ file, line }));
}

function leftElsewhere({ source, ask }: RuleContext, { from, isShared }: Rename): Place[] {
  const mentions =
    isShared && wordsOf(from).length > 1 ? (ask(linesMentioning, source.path, from) ?? []) : [];
  const definition = new RegExp(
    `\\b(function|def|class|const|let|var) ${asWord(from).source}|^\\s*(async )?${asWord(from).source}\\(.*\\{$`,
  );
  if (mentions.some(({ text }) => definition.test(text))) return [];
  return mentions
    .filter(({ file, text }) => !CHANGELOG.test(file) && !TELLS_HISTORY.test(text))
    .map(({ file, line }) => ({ file, line }));
}

export const halfDoneRename: Rule = {
  name: "half-done-rename",
  cat: "tc-20",
  summary: "A rename that left the old name behind",
  explanation: `A change renames a variable, function, class or method, but the old name remains in code, a
    comment, a string or the docs. Readers then search for something that no longer exists.

    The rule ignores changelogs, remarks about the rename, and an old name that is still defined elsewhere. It
    needs a diff, so it finds nothing in an audit.`,
  refactoring: "Finish the rename",
  examples: [
    {
      file: "users.js",
      was: code`
        export function fetchUser(id) {
          if (!id) throw new Error("fetchUser needs an id");
          return users.get(id);
        }`,
      before: code`
        export function loadAccount(id) {
          if (!id) throw new Error("fetchUser needs an id");
          return users.get(id);
        }`,
    },
  ],
  check(context) {
    const { source, cite, past } = context;
    const before = past()?.documentOf(source.path);
    return (before ? renamesIn(source, before.text) : []).flatMap((rename) => {
      const left = [...leftInFile(context, rename), ...leftElsewhere(context, rename)];
      if (left.length === 0) return [];
      return {
        span: rename.head,
        related: left.map((place) => ({ ...place, cat: "tc-20" })),
        message: `\`${rename.from}\` became \`${rename.to}\`, but still stands at ${listSome(left.map(({ file, line }) => `${file}:${cite(file, line)}`))}`,
        advice: `Write \`${rename.to}\` there too.`,
      };
    });
  },
};
