import { type Construct, statementsOf } from "../../languages/outline.ts";
import type { Source } from "../../languages/source.ts";
import { type Span, spanOf } from "../../languages/text.ts";
import { hasReason } from "../design/support/reasons.ts";
import { textOf } from "../design/support/routines.ts";
import { code, type Rule, type RuleContext } from "../rule.ts";
import { CATEGORY } from "../traits.ts";
import { citeLines, isAdded, oneMatchFor, openingOf } from "./support/added.ts";
import { armsOf, exits } from "./support/arms.ts";
import { spellingOf } from "./support/copies.ts";

/** Guards that only say `continue` or `return false` are a checklist, which reads well as it is. */
const IS_BARE_EXIT = /^(continue|break|return( (true|false|null|undefined|None|0|""|\[\]|\{\}))?);?$/i;

const ADVICE: Partial<Record<Construct["kind"], string>> = {
  case: "List the cases above one body.",
  else: "Drop the test, and let the `else` cover the case.",
  catch: "Catch the errors in one handler.",
};

function bodyOf(branch: Construct): Span | undefined {
  const statements = statementsOf(branch);
  return statements[0] && spanOf(statements[0], statements.at(-1));
}

const isGuard = (one: Construct): boolean => one.kind === "if" && exits(one) && armsOf(one).length === 1;

/** The branch that is tried when this one does not apply. */
function nextOf(branch: Construct): Construct | undefined {
  const [, arm] = armsOf(branch);
  // `identical-branches` has an `if` that does the same as its `else`.
  if (arm) return arm.kind === "else" && branch.kind === "if" ? undefined : arm;
  const siblings = branch.parent?.children ?? [];
  const next = siblings[siblings.indexOf(branch) + 1];
  if (branch.kind === "else-if" && next?.kind === "else") return next;
  if (next?.kind !== branch.kind) return undefined;
  return branch.kind !== "if" || (isGuard(branch) && isGuard(next)) ? next : undefined;
}

function doTheSame(source: Source, branch: Construct, next: Construct): boolean {
  const [body, other] = [bodyOf(branch), bodyOf(next)];
  if (!body || !other || spellingOf(source, body) !== spellingOf(source, other)) return false;
  if (next.kind === "if" && IS_BARE_EXIT.test(textOf(source, body))) return false;
  // The default case has no label to share.
  const isDefault = /^(default|case _)\b/.test(source.text.slice(next.start, other.start));
  return !isDefault && !(next.kind === "if" && hasReason(source, openingOf(next)));
}

function rowFrom(context: RuleContext, branch: Construct): Construct[] {
  const next = nextOf(branch);
  return next && doTheSame(context.source, branch, next) ? [branch, ...rowFrom(context, next)] : [branch];
}

export const repeatedBranch: Rule = {
  name: "repeated-branch",
  cat: CATEGORY.duplicate,
  onlyInDiff: true,
  aliases: ["SIM114", "no-duplicated-branches"],
  summary: "Neighbouring new branches with the same body",
  explanation: `Two branches that do the same are one case, and a reader has to compare them to see it. The rule covers
    \`else if\`, the cases of a \`switch\` or \`match\`, Python's \`except\`, and guards that follow each other. It ignores a guard with
    a reason of its own, and one as short as \`continue\` or \`return false\`.`,
  refactoring: "Consolidate conditional",
  examples: [
    {
      file: "sections.py",
      was: "def add(line, sections):\n    pass\n",
      before: code`
        def add(line, sections):
            if is_heading(line):
                sections.append([line])
            elif is_bullet(line):
                sections.append([line])
            else:
                sections[-1].append(line)`,
    },
  ],
  check(context) {
    const told = new Set<Construct>();
    return context.source.outline().constructs.flatMap((branch) => {
      if (!["if", "else-if", "case", "catch"].includes(branch.kind) || told.has(branch)) return [];
      const row = isAdded(context, openingOf(branch)) ? rowFrom(context, branch) : [];
      if (row.length < 2) return [];
      for (const one of row) told.add(one);
      return oneMatchFor(context, CATEGORY.duplicate, row, () => ({
        message: `The branches on ${citeLines(context, row)} have the same body`,
        advice: ADVICE[(row.at(-1) as Construct).kind] ?? 'Join their tests with "or", and keep one body.',
      }));
    });
  },
};
